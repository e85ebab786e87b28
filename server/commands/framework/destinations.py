"""The places that `guide` and `walk` can be asked for, and what a search for one costs."""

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
"""A search through so many rooms is paid for like one more command."""

Goal = Callable[[str], bool]
"""Says whether a room, by its id, is the place."""


def place_called(catalog: Catalog, text: str) -> str:
    """A service or a zone's id, or else words of a zone's title, which is what players see."""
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
    spawns = catalog.spawns.get(room_id, ())
    return [catalog.creatures[spawn.creature] for spawn in spawns if spawn.creature]


def goal_of(player: Player, place: str) -> Goal:
    catalog = player.world.catalog
    if place in ("trainer", "shop"):
        return lambda room: (
            room in catalog.spawns and any(getattr(who, place) for who in residents(catalog, room))
        )
    if place not in catalog.zones:
        return lambda room: knows_waypoint(catalog, player.character, room)
    if entrance := catalog.zones[place].entrance:
        return entrance.__eq__
    return lambda room: zone_of(room) == place


def goal_called(player: Player, text: str) -> Goal:
    """A number is a room's, as GMCP gives it."""
    catalog = player.world.catalog
    if (number := whole_number(text)) is not None and (room := catalog.room_numbers.room(number)):
        return room.__eq__
    if number is not None and text not in catalog.zones:
        raise Refusal(f"No room has the number {number}.")
    return goal_of(player, place_called(catalog, text))


def routes_for(player: Player, goal: Goal) -> Iterator[Route]:
    """Nearest first. A long search is paid for as it goes."""
    check_able(player.character, "seeing")
    if not player.afford(0):
        raise Refusal("That is too much searching at once. Wait a moment, and ask again.")
    search = RouteSearch(player.world, player.character, MOST_ROOMS_SEARCHED)
    for searched, room_id in enumerate(search.rooms(), 1):
        if searched % ROOMS_A_COMMAND == 0:
            player.pay(1)
        if goal(room_id):
            yield search.route_to(room_id)


def route_for(player: Player, goal: Goal) -> Route | None:
    return next(routes_for(player, goal), None)
