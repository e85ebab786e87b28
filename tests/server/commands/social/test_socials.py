"""Socials, suggestions for mistyped commands, and what a sleeping character can do."""

from content.loading.loader import load_base
from server.commands.framework.registry import command_table
from tests.server.commands.items.vaults import reply, spawn_creature, unread_lines
from tests.server.commands.items.vaults import stage as stage
from world.fight_state.effects import apply_effects


async def test_socials_read_right_to_each_and_respect_ignores_and_mutes(ann, bob, root):
    assert await reply(ann, "bow to bob") == "You bow to Bob."
    assert (unread_lines(bob)[-1], unread_lines(root)[-1]) == (
        "Ann bows to you.",
        "Ann bows to Bob.",
    )
    assert await reply(ann, "moo") == "You moo."
    await bob.type("ignore ann")
    assert "not listening" in await reply(ann, "smile", "hug bob")
    assert unread_lines(bob) == []
    await root.type("mute ann 1h")
    assert "You are muted" in await reply(ann, "smile")


def test_no_command_hides_a_social_of_the_base():
    assert not load_base().socials.keys() & command_table().words["admin"].keys()


async def test_only_a_likely_command_is_suggested(ann):
    assert "Did you mean `look`?" in await reply(ann, "loko")
    assert "Did you mean `say`?" in await reply(ann, "sya hello")
    for word in ("slope", "bake", "steal", "pull", "xyzzy"):
        assert "Did you mean" not in await reply(ann, word), word
    spawn_creature(ann, "vole")
    assert "Against the vole" in await reply(ann, "con vole")
    assert "You stand up" in await reply(ann, "sleep", "wake")


async def test_a_sleeper_neither_speaks_nor_sees_but_its_player_can_still_tell(stage, ann, bob):
    apply_effects(stage.game.world, ann.character, {"asleep": 100})
    for line in ("say open sesame", "emote dances", "look", "exits", "map"):
        assert "You can't while you are asleep." in await ann.type(line)
    await ann.type("tell bob help")
    assert bob.read().count("Ann") == 2  # She falls asleep, and tells him.
