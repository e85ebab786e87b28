"""Steps that the admin and fault tests share."""

from tests.helpers import until
from tests.server.store.conftest import impatient  # noqa: F401


async def until_waiting(stage):
    """Until something waits on the game's ticks."""
    await until(lambda: stage.game.time.alarms)
