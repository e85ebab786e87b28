"""A world can replace the game's refusals, replies and help pages with its own."""

import pytest

from tests.server.commands.items.vaults import WORLD, reply, vaults

OWN_WORDING = """\
messages:
  kill-what: "Name your quarry."
  look-not-seen: "The scanner finds no {text}."
  aggression-status: "Fury stands at {aggression}."
  item-none-called: "not one {text}"
help:
  death: No one dies here.
help_synonyms:
  respawn: death
"""


@pytest.fixture
async def stage(tmp_path):
    async with vaults(tmp_path, world=WORLD + OWN_WORDING) as stage:
        yield stage


async def test_a_world_rewords_a_refusal(ann):
    assert await reply(ann, "kill") == "Name your quarry."
    assert await reply(ann, "look {actor}") == "The scanner finds no {actor}."
    assert await reply(ann, "drop") == "Drop what?"


async def test_a_world_rewords_a_reply(ann):
    assert await reply(ann, "aggression 35", "aggression") == "Fury stands at 35."


async def test_a_world_rewords_a_message_inside_another(ann):
    assert await reply(ann, "drop gem") == "You have not one gem in your pack."


async def test_a_world_replaces_one_help_page_and_keeps_the_rest(ann):
    assert await reply(ann, "help death") == "death No one dies here."
    assert await reply(ann, "help respawn") == "death No one dies here."
    assert (await reply(ann, "help pvp")).startswith("duels Players fight each other")
