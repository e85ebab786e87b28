"""Small steps that tests of every layer share."""

import asyncio

from hypothesis import settings

PASSWORD = "open sesame"
PATIENCE_SECONDS = 30


def examples(usual):
    """How many a fuzzer tries: more, in proportion, under the profile for exploring."""
    return usual * settings().max_examples // settings.get_profile("seeded").max_examples


def write_world(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
    return folder


async def until(condition):
    """For work on another thread, or on a socket."""
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not condition():
            await asyncio.sleep(0.001)


def flowed(text):
    """As if it had never been wrapped."""
    return " ".join(text.split())
