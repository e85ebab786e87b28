"""Checks the invariants of doors, waypoints and routes, between any two actions."""

from content.catalog.doors import door_by_id, doors_of, far_side
from world.items.locks import state_of
from world.model.entities import Creature
from world.model.facts.places import Arrived


def check_doors_and_routes(play, timers):
    world, catalog = play.world, play.world.catalog
    for door_id, state in world.places.doors.items():
        assert state != door_by_id(catalog, door_id).lock.initial_state and timers["door", door_id]
    for room in world.rooms.values():
        for door in doors_of(catalog, room.id).values():
            assert state_of(world, door) == state_of(world, far_side(catalog, door) or door)
        if room.definition.waypoint:
            assert all(room.id in player.progress.waypoints for player in room.characters.values())
    for player in play.players:
        assert set(player.progress.waypoints) <= catalog.waypoints.keys()
        assert not player.room_visit.route or (
            world.is_present(player) and timers["journey", player.id]
        )
    for fact in play.facts:
        if isinstance(fact, Arrived) and isinstance(fact.actor, Creature):
            assert fact.passage != "walking" or not fact.actor.room.definition.shunned
