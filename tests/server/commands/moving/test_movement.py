"""Doors, waypoints, chains of steps and walked routes, as a player types them."""

import re

import pytest

from content.loading.loader import load_texts
from server.commands.framework.registry import PRIORITY, command_table
from server.commands.framework.table import CommandTable
from server.game.account import ROLES
from tests.server.harness import running

WORLD = {
    "world.yaml": "name: W\nstart: keep/hall\n",
    "zones/keep.yaml": """
levels: 5-9
rooms:
  hall:
    name: The Hall
    waypoint: yes
    exits: {north: {to: vault, door: an iron door, key: iron-key}, east: lane}
  vault: {name: The Vault, exits: {south: hall}}
  lane: {name: The Lane, exits: {west: hall, east: bend}}
  bend: {name: The Bend, exits: {west: lane, east: {to: moor/ford, door: a gate}, up: bend}}
creatures:
  rat: {name: a rat, level: 1}
items:
  iron-key: {name: an iron key}
  chest: {name: an oak chest, fixed: yes, container: {holds: 100, starts: closed}}
spawns:
  - {item: iron-key, room: hall}
  - {item: chest, room: hall}
  - {creature: rat, room: vault}
  - {creature: rat, room: bend, count: 2}
""",
    "zones/lost.yaml": "levels: 1-2\nrooms: {void: {name: The Void}}",
    "zones/moor.yaml": """
name: The Moor
levels: 2-3
rooms: {ford: {name: The Ford, waypoint: yes, exits: {west: keep/bend}}}
""",
}


@pytest.fixture
async def stage(tmp_path):
    async with running(tmp_path / "data", load_texts(WORLD)) as stage:
        yield stage


@pytest.fixture
async def ann(stage):
    return await stage.sign_up("Ann", gmcp=True)


def names_mudlet_takes(text):
    """Return the room names that Mudlet's mapper would read from this output.

    It takes the first line after the last prompt before `Exits:`.
    """
    blocks = re.split(r"HP: .*> ", text)
    return [block.strip().split("\n")[0] for block in blocks if "Exits:" in block]


async def test_doors_and_chests_answer_to_the_same_commands(ann):
    for line, reply in [
        ("look", "To the north: an iron door, locked."),
        ("look north", "To the north: an iron door, locked."),
        ("exits", "North: an iron door, locked\nEast: The Lane"),
        ("map", " +\n[@]-"),
        ("help keys", "Walking opens a door"),
        ("north", "You can't go north: the iron door is locked."),
        ("open east", "There is no door that way."),
        ("open key", "You can't open the iron key."),
        ("open chest", "You open the oak chest."),
        ("lock chest", "You find no keyhole in the oak chest."),
        ("get key;unlock door with key", "You unlock the iron door with the iron key."),
        ("open n", "You open the iron door."),
        ("close iron", "You close the iron door."),
        ("lock north door", "You lock the iron door with the iron key."),
    ]:
        assert reply in await ann.type(line)
    states = [info["doors"]["n"] for info in ann.gmcp("Room.Info")]
    assert states[-5:] == ["locked", "closed", "open", "closed", "locked"]


async def test_mudlet_finds_each_rooms_name_whatever_else_a_move_says(stage, ann, bob):
    await ann.type("get key", "sit")
    await bob.type("follow ann")
    ann.read()
    reply = await ann.type("north")
    assert reply.startswith("The Vault\n") and "You stand up.\nYou unlock" in reply
    assert names_mudlet_takes(bob.read()) == ["The Vault"]
    await bob.type("follow")
    ann.read()
    assert names_mudlet_takes(await ann.type("recall")) == ["The Hall"]
    assert names_mudlet_takes(await ann.type("e", "sit", "w")) == ["The Lane", "The Hall"]


@pytest.mark.parametrize(
    ("line", "room", "reply"),
    [
        ("3e", "moor/ford", "You open the gate."),
        ("2E1w", "keep/lane", "The Bend"),
        ("e; e;;2 west", "keep/hall", "The Bend"),
        ("e;n;e", "keep/lane", "You can't go that way."),
        ("e;say up;w", "keep/lane", "up;w"),
        ("say e;e", "keep/hall", "e;e"),
        ("'2e;e", "keep/hall", "2e;e"),
        ("21e", "keep/hall", "at most 20 steps"),
        ("e;" * 21, "keep/hall", "at most 20 steps"),
        ("0e", "keep/hall", "no command"),
    ],
)
async def test_a_line_of_steps(ann, line, room, reply):
    assert reply in await ann.type(line)
    assert ann.character.room.id == room


async def test_steps_are_paid_for(stage, ann):
    await ann.type("alias spin 20u", "2e")
    replies = await ann.type(*["spin"] * 10)
    assert replies.count("The Bend") < 80 and "stop for breath" in replies


async def test_guide_offers_only_what_can_be_reached_and_walk_goes_there(stage, ann):
    advice = await ann.type("guide")
    assert "The way: 3 east (The Ford)." in advice and "lost" not in advice
    assert re.search(r"keep.*here\nmoor.*3 steps\nNo way .* 1 other", await ann.type("guide all"))
    await ann.type("guide", "walk")
    await stage.pass_time(1)
    assert ann.character.room.id == "moor/ford"
    await ann.type(f"walk {ann.gmcp('Room.Info')[-1]['exits']['w']}")
    assert ann.character.room.id == "keep/bend"


async def test_waypoints_outlast_a_logout(stage, ann):
    assert "travel-no-such-waypoint" in await ann.replies("travel ford")
    await ann.type("3e", "recall", "quit")
    ann = await stage.log_in("Ann")
    assert "The Ford" in await ann.type("travel")
    await ann.type("travel to the moor")
    assert ann.character.room.id == "moor/ford"


async def test_scan_stops_at_a_shut_door_and_brings_nothing_to_life(stage, ann):
    world = stage.game.world
    before = set(world.rooms), world.last_id, len(world.timers)
    assert (await ann.type("scan")).splitlines()[:3] == [
        "North: an iron door, locked.",
        "2 east, The Bend: a rat (x2).",
        "3 east: a gate, closed.",
    ]
    assert (set(world.rooms), world.last_id, len(world.timers)) == before


def test_a_new_command_takes_over_no_released_abbreviation():
    table = command_table()
    released = CommandTable(command for command in table.commands if command.name in PRIORITY)
    for role in ROLES:
        assert released.words[role].items() <= table.words[role].items()


async def test_a_door_named_exactly_is_meant_even_if_another_would_open(tmp_path):
    ways = "{west: {to: a, door: some double doors, starts: open}, down: {to: b, door: a hatch}}"
    zone = f"rooms: {{hall: {{name: H, exits: {ways}}}, a: {{name: A}}, b: {{name: B}}}}"
    texts = {"world.yaml": WORLD["world.yaml"], "zones/keep.yaml": zone}
    async with running(tmp_path / "data", load_texts(texts)) as stage:
        ann = await stage.sign_up("Ann")
        assert "the double doors already open" in await ann.type("open doors")
        assert "You open the hatch." in await ann.type("open door")


async def test_a_protected_creature_with_no_description_can_be_looked_at(tmp_path):
    zone = """
rooms: {cell: {name: Cell}}
creatures: {monk: {name: a monk, level: 1, protected: yes}}
spawns: [{creature: monk, room: cell}]
"""
    texts = {"world.yaml": "name: Abbey\nstart: cell\n", "zones/abbey.yaml": zone}
    async with running(tmp_path, load_texts(texts)) as stage:
        ann = await stage.sign_up("Ann")
        assert "You see a monk." in await ann.type("look monk")
