"""Small helpers that tests of every layer share."""

import asyncio
from contextlib import contextmanager

import pytest
from hypothesis import settings

from world.model.refusal import Refusal

PASSWORD = "open sesame"
PATIENCE_SECONDS = 30


def examples(usual):
    """Return how many examples a fuzzer tries: `usual`, or more under the exploring profile."""
    return usual * settings().max_examples // settings.get_profile("seeded").max_examples


def write_world(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
    return folder


async def until(condition):
    """Wait until a condition holds, which another thread or a socket will bring about."""
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not condition():
            await asyncio.sleep(0.001)


def flowed(text):
    """Undo line wrapping, so that a sentence can be found in the text."""
    return " ".join(text.split())


@contextmanager
def refused(message_id, **words):
    """Expect the block to raise a Refusal with this message id and, if given, these words."""
    with pytest.raises(Refusal) as raised:
        yield
    message = raised.value.message
    assert message.id == message_id
    assert {field: message.words[field] for field in words} == words
