"""Simulated fighters pay costs, and suffer the drains of the room that they fight in."""

from tests.world.simulation.den import WatchedFights, world_of
from world.model.facts import fighting as facts
from world.simulation.setup.sandbox import FIRST_TICK

METER = "meters: {air: {max: 10, empty: {damage: 100%}}}"
ZONE = """
rooms:
  gate: {name: The Gate}
  void: {name: The Void, drains: {air: 5}}
creatures:
  wall: {name: a wall, level: 1, health: 100000, weapon: {damage: 0}}
  eel: {name: an eel, level: 5, health: 300, moves: zap, tactics: use zap}
moves:
  zap: {cost: {air: 4}}
spawns: [{creature: wall, room: void}]
"""


def fights(foe):
    return WatchedFights("warrior:5", foe, world_of(ZONE, METER, "rules: lycadican"))


def test_every_fight_in_a_draining_room_ends_when_the_air_does():
    watched = fights("void")
    watched.run(3)
    ticks = [tick for tick, fact in watched.log if isinstance(fact, facts.Harmed)]
    assert ticks == [FIRST_TICK + 60] * 3


def test_a_creature_makes_a_move_only_as_often_as_it_can_pay():
    watched = fights("eel")
    watched.run(3)
    assert len(watched.facts(facts.MadeMove)) == 3 * 2
