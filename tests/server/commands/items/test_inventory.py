"""Items, shops and training."""

import re

from tests.helpers import flowed
from tests.server import playground
from tests.server.playground import hand

stage = playground.stage


async def test_getting_wielding_and_dropping(ann):
    await ann.type("north")
    assert "You see no 'axe' to pick up." in await ann.type("get axe")
    assert "You take a notched cleaver." in await ann.type("get all")
    assert "You see nothing to pick up." in await ann.type("get all")
    assert re.match("You put away .*\nYou wield a notched", await ann.type("wield cleaver"))
    assert "equip-already-in-use" in await ann.replies("wield cleaver")
    assert "item-is-equipped" in await ann.replies("drop cleaver")
    assert "weapon a notched cleaver" in flowed(await ann.type("equipment"))
    assert "You drop a notched cleaver." in await ann.type("remove cleaver", "drop cleaver")
    assert "You have no 'pin' in your pack." in await ann.type("drop all.pin")
    assert "drop-coins" in await ann.replies("drop 5 coins")


async def test_all_can_be_taken_off_and_put_on_again(ann):
    worn = await ann.type("equipment")
    assert "equipment-none" in await ann.replies("remove all", "equipment")
    await ann.type("wear all", "wield all")
    assert await ann.type("equipment") == worn
    assert "You have nothing to wield." in await ann.type("wield all")
    hand(ann, "pin")
    assert "equip-no-slot" in await ann.replies("wear pin")
    assert "can't drink the brass pin" in await ann.type("quaff pin")


async def test_corpses_are_emptied_one_after_another(stage, ann):
    assert "`loot` takes it" in await ann.type("north", "kill rat")
    await stage.pass_time(5)
    await ann.type("kill rat")
    assert "holds a red tonic and 7 coins" in await ann.type("look in corpse")
    assert "take-fixed" in await ann.replies("get corpse")
    assert "You take 7 coins" in await ann.type("get all corpse")
    assert "You take a red tonic" in await ann.type("get tonic from 2.corpse")
    assert "You take 7 coins" in await ann.type("get all corpse")
    assert "You find nothing to take." in await ann.type("loot")
    assert "Coins: 114." in await ann.type("inventory")


async def test_giving(ann, bob):
    hand(ann, "pin", 2)
    await ann.type("give pin bob", "give pin TO Bob", "give 30 coins to bob")
    assert bob.read().count("Ann gives") == 3
    assert (ann.character.progress.coins, bob.character.progress.coins) == (70, 130)
    assert "70 coins to give" in await ann.type("give 71 coins bob")
    assert "give-what" in await ann.replies("give bob")
    assert "has no use for" in await bob.type("north", "give pin rat")


async def test_a_full_pack_moves_in_one_write_and_reads_as_one_line(ann):
    await ann.type("remove all", "drop all", "up")
    hand(ann, "pin", 100)
    assert "a brass pin (x100)" in await ann.type("inventory")
    writes = len(ann.outputs)
    assert (await ann.type("drop all")).count("You drop") == 100
    assert len(ann.outputs) == writes + 1
    hand(ann, "tonic", 5)
    assert (await ann.type("get all")).count("can't carry more than 100") == 1


async def test_shops(ann):
    assert "shop-none-here" in await ann.replies("list")
    assert "1 a notched cleaver 10" in flowed(await ann.type("up", "list"))
    assert "worth 10 coins" in await ann.type("list 1")
    assert "You buy a notched cleaver for 10 coins." in await ann.type("buy cleaver")
    assert (await ann.type("buy 3 tonic")).count("You buy") == 3
    assert "would fetch 5 coins" in await ann.type("value cleaver")
    assert (await ann.type("sell all")).count("You sell") == 1
    assert "shop-sell-by-name" in await ann.replies("sell all")
    assert ann.character.progress.coins == 77
    assert "from 1 to 20" in await ann.type("buy 0 tonic")
    assert "no 'moon' for sale" in await ann.type("buy moon")
    assert "costs 6 coins, and you have 5" in await ann.type("buy 20 tonic")


async def test_buying_several_by_number_never_buys_something_else(ann):
    hand(ann, "pin")
    hand(ann, "sling")
    await ann.type("up", "sell pin", "sell sling")
    reply = await ann.type("buy 2 3")
    assert "You buy a brass pin for 2 coins.\nThat was the last one." in reply


async def test_training(ann):
    assert "trainer" in await ann.type("train axes")
    assert "You train axes to rank 2" in await ann.type("up", "train ax 2")
    assert "You train short-blades" in await ann.type("train short blades")
    assert "train-at-cap" in await ann.replies("train axes 99")
    assert "one rank or more" in await ann.type("train axes 0")
    assert "Did you mean `dodge`?" in await ann.type("train doge")


async def test_looking_and_finding_the_way(ann):
    assert "worn hollow" in await ann.type("look at steps")
    assert "You see no" in await ann.type("look \u0301")
    assert "That way lies The Den.\nA cave ogre is there." in await ann.type("look e")
    assert "Up: The Shop" in await ann.type("exits")
    assert "[ ]-[@]-[ ]-[ ]" in await ann.type("map")
    assert "up (The Shop)" in await ann.type("guide trainer")
    assert "Split sacks" not in await ann.type("brief on", "north")
    assert "Split sacks" in await ann.type("look")


async def test_looting_says_whether_there_is_any_corpse(ann):
    assert "loot-no-corpse" in await ann.replies("loot")
    assert "loot-no-such-corpse" in await ann.replies("north", "kill rat", "loot ogre")
