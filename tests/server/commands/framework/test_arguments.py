"""A command acts on whoever or whatever was named, and reports what really happened."""

import pytest

from tests.server import playground
from tests.server.playground import hand

stage = playground.stage


@pytest.mark.parametrize("line", ["give pin ann", "give ann pin", "group ann", "duel ann"])
async def test_ones_own_name_never_means_someone_with_a_longer_one(stage, ann, line):
    anna = await stage.sign_up("Anna")
    hand(ann, "pin")
    assert "needs-someone-else" in await ann.replies(line)
    assert anna.read() == ""


async def test_a_gift_for_a_creature_never_goes_to_a_player_whose_name_starts_alike(stage, ann):
    keepers = await stage.sign_up("Keeperton")
    await keepers.type("up")
    hand(ann, "pin")
    assert "Keeperton" not in (await ann.type("up", "give pin keeper")).rpartition("is here")[2]
    assert "to Keeperton" in await ann.type("give pin keepert")


async def test_the_name_of_what_is_worn_never_means_a_longer_one_in_the_pack(ann):
    hand(ann, "cape")
    assert "You are using that." in await ann.type("drop cap")
    assert "equip-already-in-use" in await ann.replies("wear cap")
    assert "You drop a cape." in await ann.type("drop cape")


@pytest.mark.parametrize("name", ["Stop", "Everything", "Every", "Some", "One", "First", "With"])
async def test_a_player_whose_name_is_a_word_of_the_commands_can_be_named(stage, ann, name):
    await stage.sign_up(name)
    hand(ann, "pin")
    assert f"follow {name}" in await ann.type(f"follow {name}")
    assert f"pin to {name}" in await ann.type(f"give pin {name}")
    assert f"{name}, a level 1" in await ann.type(f"look {name}")
    await ann.type("follow stop")
    assert ann.character.party.leader is None


async def test_no_one_is_told_of_a_share_of_nothing(stage, ann, bob):
    await ann.type("group bob")
    await bob.type("group ann", "follow ann")
    await ann.type("north", "kill rat")
    *_, corpse = ann.character.room.items.values()
    corpse.coins = 1
    assert "Your share is 1 coin." in await ann.type("loot")
    assert "share" not in bob.read()


@pytest.mark.parametrize(("lost", "healed"), [(0, 0), (2, 2), (500, 15)])
async def test_healing_reports_the_health_restored(stage, lost, healed):
    cal = await stage.sign_up("Cal", calling="priest", gmcp=True)
    cal.character.health -= lost
    before = cal.character.health
    reply = await cal.type("cast mend", "why")
    assert cal.character.health - before == healed
    assert f"yourself for {healed} health." in reply and f"heals {healed}" in reply
    assert cal.gmcp("Combat.Swing")[-1]["amount"] == healed
