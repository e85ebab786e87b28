"""Doors, lids and keys."""

import pytest

from content.catalog.doors import door_at
from tests.helpers import refused
from tests.worlds import Stage, small_catalog
from world.characters import groups
from world.fighting import actions, fleeing, shooting
from world.items import inventory, locks
from world.places import movement
from world.rules.noun_phrases import find

KEEP = """
rooms:
  yard: {exits: {north: {to: cell, door: an iron door, key: key, resets: 30s}}}
  cell: {exits: {south: yard}}
items:
  key: {name: a brass key, weight: 0}
  box: {name: a box, container: {holds: 5, key: key, resets: 30s}}
"""


@pytest.fixture
def stage():
    return Stage(small_catalog(keep=KEEP))


@pytest.fixture
def door(stage):
    return door_at(stage.world.catalog, "keep/yard", "north")


def test_a_locked_door_bars_both_sides_to_those_without_its_key(stage):
    for room, way in (("yard", "north"), ("cell", "south")):
        with refused("walk-door-locked", direction=way, door="the iron door"):
            movement.walk(stage.world, stage.player(room=room), way)


def test_walking_unlocks_it_for_the_whole_party_and_it_locks_again(stage, door):
    ann, bob = stage.player(room="yard", gear=["key"]), stage.player("Bob", "yard")
    cat = stage.player("Cat", "cell")
    groups.follow(stage.world, bob, ann)
    movement.walk(stage.world, ann, "north")
    assert ann.room is bob.room is cat.room
    assert "You unlock the iron door with the brass key, and open it." in stage.seen_by(ann)
    assert stage.seen_by(cat).startswith("You see the iron door swing open.")
    stage.wait(29)
    assert locks.state_of(stage.world, door) == "open"
    stage.wait(1)
    assert stage.seen_by(cat) == "You hear the iron door shut fast, and lock."
    assert not stage.world.places.doors


def test_no_one_is_locked_in_but_the_latch_lets_no_one_back_in(stage, door):
    ann = stage.player(room="yard", gear=["key"])
    movement.walk(stage.world, ann, "north")
    inventory.drop(stage.world, ann, find("key", ann.items.values()))
    stage.wait(30)
    movement.walk(stage.world, ann, "south")
    assert (ann.room.id, locks.state_of(stage.world, door)) == ("keep/yard", "locked")
    with refused("walk-door-locked"):
        movement.walk(stage.world, ann, "north")


def test_a_shut_door_stops_shots_flight_and_wandering(stage, door):
    world, ann = stage.world, stage.player(room="cell", gear=["bow", "key"])
    stage.creature("yard")
    with refused("shoot-door-shut", door="the iron door"):
        shooting.shoot(world, ann, "rat", "south")
    wanderer = stage.creature("cell", behavior="wandering")
    stage.wait(600)
    assert wanderer.room is ann.room
    actions.attack(world, ann, wanderer)
    with refused("flee-all-doors-shut"):
        fleeing.flee(world, ann)
    locks.open_thing(world, ann, door)
    stage.wait(45)
    assert ann.combat.target and movement.open_exits(world, ann) == ["south"]
    for deed in (locks.close, locks.lock):
        with refused("door-needed-in-fight"):
            deed(world, stage.player("Bob", "yard", gear=["key"]), door)


@pytest.mark.parametrize("is_box", [False, True])
def test_doors_and_containers_work_alike(stage, door, is_box):
    world, ann, bob = stage.world, stage.player(room="yard", gear=["key"]), stage.player("Bob")
    thing = next(iter(stage.spawner("yard", item="box").living.values())) if is_box else door
    for who, deed, result in [
        (bob, locks.open_thing, "open-locked"),
        (bob, locks.unlock, "lock-no-key"),
        (ann, locks.lock, "already-locked"),
        (ann, locks.unlock, "closed"),
        (ann, locks.close, "already-closed"),
        (bob, locks.open_thing, "open"),
        (ann, locks.lock, "locked"),
        (ann, locks.open_thing, "open"),
    ]:
        if result not in ("open", "closed", "locked"):
            with refused(result):
                deed(world, who, thing)
        else:
            deed(world, who, thing)
            assert locks.state_of(world, thing) == result
    stage.wait(30)
    assert locks.state_of(world, thing) == "locked"


def test_a_box_that_is_carried_off_stays_as_it_is_left(stage):
    ann = stage.player(gear=["key"])
    box = next(iter(stage.spawner(item="box").living.values()))
    locks.open_thing(stage.world, ann, box)
    inventory.take(stage.world, ann, box)
    stage.wait(60)
    assert locks.state_of(stage.world, box) == "open"


def test_a_key_counts_in_an_open_bag_but_is_never_locked_in_its_own_box(stage, door):
    ann = stage.player(room="yard", gear=["box"])
    box = find("box", ann.items.values())
    stage.item("key", box)
    assert not locks.can_open(stage.world, ann, door)
    locks.set_state(stage.world, box, "open")
    assert locks.can_open(stage.world, ann, door)
    with refused("lock-no-key"):
        locks.lock(stage.world, ann, box)


def test_a_door_that_a_builder_removes_is_forgotten(stage, door):
    locks.set_state(stage.world, door, "open")
    stage.world.use_catalog(small_catalog())
    stage.wait(30)
    assert not stage.world.places.doors
