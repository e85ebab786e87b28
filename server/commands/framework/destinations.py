"""Works out which place a player asks `guide` or `walk` for, and searches for routes to it."""

import re
from collections.abc import Callable, Iterator

from content.catalog.catalog import Catalog, zone_of
from content.schema.creatures import CreatureDef
from content.schema.values import fold
from server.game.player import Player
from server.game.word_matching import choose, single_match, whole_number
from world.model.refusal import Refusal
from world.places.wayfinding import Route, RouteSearch, knows_waypoint
from world.rules.restrictions import check_able

MOST_ROOMS_SEARCHED = 20_000
ROOMS_A_COMMAND = 500
"""Searching this many rooms counts as one more command against the rate limit."""

Goal = Callable[[str], bool]
"""A function that takes a room's id, and returns whether the room is a destination."""


def place_called(catalog: Catalog, text: str) -> str:
    """Return "trainer", "shop", "waypoint" or the id of the zone that the text names.

    A zone can be named by its id, or by words of its title, which is what players see.
    """
    word = fold(text)
    if word in ("trainers", "shops", "waypoint", "waypoints") and word not in catalog.zones:
        return word.removesuffix("s")
    zones = [zone for zone in catalog.zones if zone not in catalog.drafts]
    places = ["trainer", "shop", *zones]
    words = set(re.findall(r"\w+", word))
    titled = [
        zone
        for zone in zones
        if words and words <= set(re.findall(r"\w+", fold(catalog.zone_name(zone))))
    ]
    if word in places or not titled:
        return choose(text, places, "place")
    return single_match(titled, "place")


def residents(catalog: Catalog, room_id: str) -> list[CreatureDef]:
    """Return the definitions of the creatures that spawn in a room."""
    spawns = catalog.spawns.get(room_id, ())
    return [catalog.creatures[spawn.creature] for spawn in spawns if spawn.creature]


def room_goal(room_id: str) -> Goal:
    """Return a goal that only this room meets."""
    return lambda room: room == room_id


def goal_of(player: Player, place: str) -> Goal:
    """Return the goal for a place that `place_called` returned."""
    catalog = player.world.catalog
    if place in ("trainer", "shop"):
        return lambda room: (
            room in catalog.spawns and any(getattr(who, place) for who in residents(catalog, room))
        )
    if place not in catalog.zones:
        return lambda room: knows_waypoint(catalog, player.character, room)
    if entrance := catalog.zones[place].entrance:
        return room_goal(entrance)
    return lambda room: zone_of(room) == place


def goal_called(player: Player, text: str) -> Goal:
    """Return the goal that the text names: a place, or a room's number as GMCP gives it."""
    catalog = player.world.catalog
    number = whole_number(text)
    if number is not None and (room := catalog.room_numbers.room(number)):
        return room_goal(room)
    if number is not None and text not in catalog.zones:
        raise Refusal("room-number-unknown", number=number)
    return goal_of(player, place_called(catalog, text))


def routes_for(player: Player, goal: Goal) -> Iterator[Route]:
    """Yield a route to each room that meets the goal, nearest first.

    A long search counts against the player's rate limit as it goes.
    """
    check_able(player.character, "seeing")
    if not player.try_spend_commands(0):
        raise Refusal("search-too-fast")
    search = RouteSearch(player.world, player.character, MOST_ROOMS_SEARCHED)
    for searched, room_id in enumerate(search.rooms(), 1):
        if searched % ROOMS_A_COMMAND == 0:
            player.pay(1)
        if goal(room_id):
            yield search.route_to(room_id)


def route_for(player: Player, goal: Goal) -> Route | None:
    """Return the route to the nearest room that meets the goal, or None."""
    return next(routes_for(player, goal), None)
