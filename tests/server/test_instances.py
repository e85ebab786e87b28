"""Private places as players and staff use them, and across restarts and crashes."""

import pytest

from content.loading.loader import load_texts
from tests.server.harness import running
from world.rules.item_holders import everything_in

CAVE = """\
rooms:
  mouth: {name: The Mouth, exits: {north: tunnel}}
  tunnel: {name: The Tunnel, private: yes, exits: {south: mouth, north: den}}
  den:
    name: The Den
    private: yes
    exits: {south: tunnel, east: {to: hoard, door: a grate, key: key}}
  hoard: {name: The Hoard, private: yes, exits: {west: den}}
creatures:
  ogre: {name: an ogre, level: 1, build: boss, health: 1, weapon: {damage: 1}, loot: {item: tusk}}
items:
  tusk: {name: a tusk}
  key: {name: a key}
quests:
  delve: {name: Dig, giver: {room: mouth}, goals: [{visit: den}, {kill: ogre}], reward: {coins: 7}}
spawns:
  - {creature: ogre, room: den, respawn: 20m}
  - {item: key, room: tunnel}
"""


def cave(text=CAVE):
    world = "name: Test\nstart: cave/mouth\nhouse_rules: []\n"
    return load_texts({"world.yaml": world, "zones/cave.yaml": text})


@pytest.fixture
async def stage(tmp_path):
    async with running(tmp_path, cave()) as stage:
        yield stage


def kinds_in(holder):
    return [item.type.id for item in everything_in(holder) if item.type.id.startswith("cave/")]


async def kill_the_ogre(stage, player):
    await player.type("north", "get key", "north", "kill ogre")
    while player.character.combat.target:
        await stage.pass_time(2)
    await player.type("loot")


async def test_walk_maps_quests_and_room_numbers_work_inside(stage, ann):
    bob = await stage.sign_up("Bob", gmcp=True)
    await kill_the_ogre(stage, ann)
    await ann.type("open east")
    assert "[@]+[ ]" in await ann.type("map")
    bob.read()
    assert "an ogre" in (seen := await bob.type("scan")) and "Ann" not in seen
    number = stage.game.world.catalog.room_numbers.of("cave/den")
    await bob.type(f"walk {number}")
    await stage.pass_time(1)
    assert bob.character.room.id == "cave/den" and "[@]+[" not in await bob.type("map")
    info = bob.gmcp("Room.Info")[-1]
    assert info["num"] == number
    assert info["doors"] == {"e": "locked"}
    await ann.type("south", "south")
    assert ann.character.progress.quests["cave/delve"].times_done == 1


async def test_a_dropped_link_and_a_restart_keep_the_same_copy(stage, ann, bob):
    await ann.type("group bob")
    await bob.type("follow ann")
    await kill_the_ogre(stage, ann)
    ann.hang_up()
    await stage.pass_time(5)
    assert not stage.game.roster.online("Ann")
    assert not await stage.restart()
    ann = await stage.log_in("Ann")
    assert ann.character.room is bob.character.room and len(bob.character.room.occupants) == 2
    assert sorted(kinds_in(ann.character)) == ["cave/key", "cave/tusk"]


async def test_a_crash_leaves_all_that_is_owned_at_the_entrance_and_the_boss_dead(stage, ann, bob):
    await ann.type("group bob")
    await bob.type("follow ann")
    await kill_the_ogre(stage, ann)
    await bob.type("quit")
    await ann.type("remove cap", "drop cap", "save")
    await stage.restart(crash=True)
    assert ann.character.room.key == "cave/mouth" and kinds_in(ann.character) == ["cave/tusk"]
    assert "cap" in await ann.type("get cap") and not ann.character.room.items
    bob = await stage.log_in("Bob")
    assert "will be back here in 20 minutes" in await bob.type("north", "north")


async def test_a_rename_keeps_the_copy_its_doors_and_its_lockouts(stage, ann):
    await kill_the_ogre(stage, ann)
    await ann.type("open east")
    renamed = "renamed:\n  - {kind: room, from: den, to: pit}\n"
    renamed += "  - {kind: creature, from: ogre, to: troll}\n"
    renamed += CAVE.replace("den", "pit").replace("ogre", "troll")
    assert not await stage.restart(cave(renamed))
    assert ann.character.room.key == "cave/pit #1" and "open" in await ann.type("look grate")
    await ann.type("save")
    await stage.restart(crash=True)
    assert "The troll will be back" in await ann.type("north", "north")


async def test_a_deleted_characters_name_inherits_no_copy_and_no_lockout(stage, ann):
    await kill_the_ogre(stage, ann)
    await ann.type("south", "south")
    stage.game.roster.delete(ann.player)
    await stage.game.roster.save()
    heir = await stage.sign_up("Ann")
    assert "An ogre" in await heir.type("north", "north")


async def test_staff_list_and_visit_copies_without_joining_them(stage, ann, bob, root):
    assert await root.replies("instances") == ["instances-none"]
    await ann.type("north", "north")
    await bob.type("north", "south")
    rows = [line.split() for line in (await root.type("instances")).splitlines()]
    assert ["1", "cave/den", "Ann"] in rows
    assert ["2", "cave/tunnel", "no", "one;", "ends", "in", "5", "minutes", "Bob"] in rows
    assert "Ann" not in await root.type("instances bob")
    await root.type("instances 1")
    assert root.character.room is ann.character.room
    await root.type("goto mouth", "goto den")
    assert root.character.room.key == "cave/den #3"
    await root.type("goto ann")
    assert root.character.room is ann.character.room
    await bob.type("quit")
    await root.type("summon bob")
    assert (await stage.log_in("Bob")).character.room.key == "cave/mouth"
