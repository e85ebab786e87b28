"""Walks a character along a route one leg at a time, slowly enough for its player to stop it."""

from content.text.messages import Message
from world.model.entities import Actor, Character, Leg, WaypointLeg
from world.model.facts import Notice
from world.model.refusal import Refusal
from world.model.world import World
from world.places.movement import travel, walk
from world.places.wayfinding import Route

TICKS_PER_LEG = 3


def start_route(world: World, character: Character, route: Route) -> None:
    """Start the character along a route, and take the first leg at once.

    Any other move, a fight or sitting down cancels the rest.
    """
    if not route.legs:
        raise Refusal("already-there")
    _take_leg(world, character, route.legs)


def stop_route(character: Character) -> None:
    if not character.room_visit.route:
        raise Refusal("stop-no-route")
    character.room_visit.route = ()


def _take_leg(world: World, character: Character, legs: tuple[Leg, ...]) -> None:
    leg = legs[0]
    if isinstance(leg, WaypointLeg):
        goal: str | None = leg.waypoint
        travel(world, character, leg.waypoint)
    else:
        goal = character.room.definition.exits.get(leg)
        walk(world, character, leg)
    # While its followers came, a reaction may have sent it somewhere else.
    if legs[1:] and character.room.id == goal:
        character.room_visit.route = legs[1:]
        world.after(TICKS_PER_LEG, "journey", character.id)


def continue_route(world: World, character: Actor) -> None:
    """Take the next leg of the character's route, or tell it why it cannot."""
    assert isinstance(character, Character)
    legs, character.room_visit.route = character.room_visit.route, ()
    if legs and character.posture == "standing":
        try:
            _take_leg(world, character, legs)
        except Refusal as refusal:
            world.emit(Notice(character, Message("halted", reason=refusal.message), "notice"))
