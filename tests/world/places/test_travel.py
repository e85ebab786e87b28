"""Waypoints, routes and walking them."""

import pytest

from server.screen.descriptions.routes import describe_route
from tests.helpers import refused
from tests.world.helpers import notice_ids
from tests.worlds import Stage, small_catalog
from world.characters import groups
from world.fighting import actions
from world.fighting.death import defeat
from world.places import movement, route_walking
from world.places.wayfinding import find_route

KEEP = """
rooms:
  yard: {waypoint: yes, exits: {north: cell, up: {to: loft, door: a hatch, key: knife}}}
  cell: {exits: {south: yard, east: {to: tower, door: a gate, key: knife}, up: stair}}
  stair: {name: Stair, exits: {down: cell, east: tower}}
  tower: {name: Tower, waypoint: yes, exits: {west: cell}}
  loft: {name: Loft, exits: {down: yard}}
  isle: {name: Isle, waypoint: yes, known: yes, exits: {west: cove}}
  cove: {name: Cove, exits: {east: isle}}
"""


@pytest.fixture
def stage():
    return Stage(small_catalog(keep=KEEP))


def route(stage, player, room):
    return find_route(stage.world, player, lambda room_id: room_id == f"keep/{room}")


def test_travel_joins_the_waypoints_that_one_knows(stage):
    world, ann, bob = stage.world, stage.player(room="tower"), stage.player("Bob", "yard")
    movement.walk(world, stage.player("Cat", "cell"), "south")
    movement.recall(world, ann)
    with refused("travel-needs-waypoint"):
        movement.travel(world, ann, "keep/tower")
    movement.transport(world, ann, bob.room, "teleport")
    with refused("travel-unknown-waypoint"):
        movement.travel(world, bob, "keep/tower")
    groups.follow(world, bob, ann)
    movement.travel(world, ann, "keep/isle")
    movement.travel(world, ann, "keep/tower")
    assert (ann.room.id, bob.room.id) == ("keep/tower", "keep/isle")
    actions.attack(world, ann, stage.creature("tower"))
    with refused("walk-in-fight"):
        movement.travel(world, ann, "keep/isle")


@pytest.mark.parametrize(
    ("gear", "goal", "way"),
    [
        (["knife"], "tower", "2 north, east"),
        ([], "tower", "2 north, up, east"),
        ([], "loft", "north, up, past the hatch, which is locked"),
        ([], "cove", "north, travel to Isle, west"),
    ],
)
def test_a_route_suits_the_keys_and_waypoints_that_one_has(stage, gear, goal, way):
    assert describe_route(stage.world.catalog, route(stage, stage.player(gear=gear), goal)) == way


def test_a_route_is_walked_a_leg_at_a_time(stage):
    ann = stage.player()
    route_walking.start_route(stage.world, ann, route(stage, ann, "cove"))
    assert ann.room.id == "keep/yard"
    stage.wait(1)
    assert (ann.room.id, ann.room_visit.route) == ("keep/cove", ())


@pytest.mark.parametrize("cause", ["fight", "step", "sitting", "stop", "lock"])
def test_a_walk_ends_early(stage, cause):
    world, ann = stage.world, stage.player()
    route_walking.start_route(world, ann, route(stage, ann, "loft" if cause == "lock" else "tower"))
    match cause:
        case "fight":
            actions.attack(world, stage.creature("yard"), ann)
        case "step":
            movement.walk(world, ann, "south")
        case "sitting":
            movement.set_posture(world, ann, "sitting")
        case "stop":
            route_walking.stop_route(ann)
    stage.wait(2)
    assert (ann.room.id, ann.room_visit.route) == (
        "keep/hall" if cause == "step" else "keep/yard",
        (),
    )
    assert ("halted" in notice_ids(stage, ann)) == (cause in ("fight", "lock"))


@pytest.mark.parametrize(
    ("visited", "danger", "refuge"),
    [
        ((), "loft", "shrine"),
        (("keep/yard", "keep/tower"), "loft", "tower"),
        (("keep/yard", "keep/tower"), "tower", "yard"),
        (("keep/gone",), "loft", "shrine"),
    ],
)
def test_the_dead_wake_at_the_nearest_harmless_waypoint_visited(stage, visited, danger, refuge):
    ann = stage.player(room="stair")
    ann.progress.waypoints = visited
    stage.creature(danger, behavior="aggressive")
    defeat(stage.world, ann, stage.creature("stair"))
    assert ann.room.id == f"keep/{refuge}"
