"""The commands that the panels of the room and the pack give for each thing."""

import pytest

from content.loading.loader import load_texts
from tests.server.harness import WORLD, running
from world.items.placement import make_item

ZONE = "zones/cellar.yaml"
ITEMS = """
items:
  satchel: {name: a satchel, value: 4, container: {holds: 50}}
  box: {name: a tin box, container: {holds: 50, starts: closed}}
  letter: {name: a letter, value: 0}
"""
MORE = """\
quests:
  post: {name: The Post, giver: {item: letter}, receiver: keeper, offer: Go., goals: {visit: shop}}
"""
KEEPER = "trainer: true, talk: {rats: They bite.},"


@pytest.fixture
async def ann(tmp_path):
    zone = WORLD[ZONE].replace("\nitems:\n", ITEMS).replace("trainer: true,", KEEPER) + MORE
    zone = zone.replace("safe: true,", "safe: true, waypoint: true,")
    zone = zone.replace("name: The Storeroom", "name: The Shop Store\n    waypoint: true")
    async with running(tmp_path, load_texts({**WORLD, ZONE: zone})) as stage:
        yield await stage.sign_up("Ann", gmcp=True, modules=("panel", "reflow"))


async def give(terminal, name, holder=None):
    world = terminal.stage.game.world
    item = make_item(world, f"cellar/{name}", holder or terminal.character, "staff")
    terminal.player.view.refresh()
    await terminal.type("")
    return item


def commands(terminal, item):
    """The commands for an item, by their words without any ids."""
    things = terminal.gmcp("Panel.Here")[-1]["things"] + terminal.gmcp("Panel.Pack")[-1]["items"]
    things += [inner for thing in things for inner in thing.get("contents", ())]
    lines = next(thing["commands"] for thing in things if thing["id"] == item.id)
    return {line.partition("#")[0].rpartition(" ")[0]: line for line in lines}


async def test_a_command_acts_on_its_own_thing_and_never_on_a_namesake(ann):
    mine, other = await give(ann, "satchel"), await give(ann, "satchel", ann.character.room)
    kept, found = await give(ann, "tonic", mine), await give(ann, "cleaver", other)
    await ann.type(commands(ann, other)["get all from"])
    assert (kept.holder, found.holder) == (mine, ann.character)
    assert "get all from" not in commands(ann, other)
    dropping = commands(ann, found)["drop"]
    await give(ann, "cleaver")
    await ann.type(dropping)
    assert "You have no 'cleaver'" in await ann.type(dropping)


async def test_potions_in_a_bag_are_listed_and_can_be_drunk(ann):
    await give(ann, "satchel")
    tonic = await give(ann, "tonic")
    await ann.type(commands(ann, tonic)["put"])
    assert list(commands(ann, tonic)) == ["quaff", "get", "look"]
    ann.character.health = 1
    await ann.type(commands(ann, tonic)["quaff"])
    assert ann.character.health == 21


@pytest.mark.parametrize("is_carried", [True, False])
async def test_a_shut_container_keeps_its_secrets_until_it_is_opened(ann, is_carried):
    box = await give(ann, "box", None if is_carried else ann.character.room)
    tonic = await give(ann, "tonic", box)
    assert "tonic" not in str(ann.outputs)
    await ann.type(commands(ann, box)["open"])
    assert "open" not in commands(ann, box)
    await ann.type(commands(ann, box)["look in"])
    await ann.type(ann.gmcp("Panel.Offer")[-1]["choices"][1]["command"])
    assert tonic.holder is ann.character


async def test_a_letter_can_be_read_and_only_what_a_shop_takes_can_be_sold(ann):
    letter, satchel = await give(ann, "letter"), await give(ann, "satchel")
    await ann.type(commands(ann, letter)["read"], "up")
    assert "cellar/post" in ann.character.progress.quests
    assert "sell" in commands(ann, satchel)
    await give(ann, "tonic", satchel)
    assert "sell" not in commands(ann, letter) | commands(ann, satchel)


async def test_a_creatures_topics_can_be_asked_by_choice(ann):
    await ann.type("up", "talk keeper")
    assert "They bite." in await ann.type(ann.gmcp("Panel.Offer")[-1]["choices"][0]["command"])


async def test_a_waypoint_can_be_chosen_though_its_name_is_part_of_anothers(ann):
    await ann.type("up", "down", "north", "travel")
    await ann.type(ann.gmcp("Panel.Offer")[-1]["choices"][0]["command"])
    assert ann.character.room.id == "cellar/shop"


async def test_a_client_that_sets_its_own_text_reads_a_move_in_order(ann):
    reply = await ann.type("sit", "north")
    assert reply.index("You stand") < reply.index("The Shop Store")


async def test_a_name_that_a_builder_wrote_never_adds_a_command_to_a_choice(tmp_path):
    zone = WORLD[ZONE].replace("safe: true,", "safe: true, waypoint: true,")
    zone = zone.replace("name: The Storeroom", "name: The Storeroom;drop all\n    waypoint: true")
    async with running(tmp_path, load_texts({**WORLD, ZONE: zone})) as stage:
        ann = await stage.sign_up("Ann", gmcp=True, modules=("panel",))
        tonic = await give(ann, "tonic")
        await ann.type("north", "south", "up", "travel")
        await ann.type(ann.gmcp("Panel.Offer")[-1]["choices"][0]["command"])
        assert "Storeroom" in ann.character.room.definition.name and tonic.holder is ann.character
