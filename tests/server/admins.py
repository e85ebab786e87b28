"""Steps that the admin and fault tests share."""

import asyncio

from tests.store.conftest import impatient  # noqa: F401


async def until(condition):
    """For work on the store's or the hasher's thread."""
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.001)


async def until_waiting(stage):
    """Until something waits on the game's ticks."""
    await until(lambda: stage.game._alarms)


def flowing(text):
    """Without the line breaks that wrapping put in."""
    return " ".join(text.split())
