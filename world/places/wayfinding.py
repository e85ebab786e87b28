"""The shortest way from here to there, for one character with the keys and waypoints it has."""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import groupby, islice
from typing import NamedTuple

from content.catalog import Catalog
from content.doors import Door
from world.entities import Character, Leg, Travel
from world.places.doorways import barring_door
from world.places.waypoints import known_waypoints
from world.state import World

MOST_ROOMS_SEARCHED = 3000
"""Bounds the time that one question can take in a huge world."""
STEPS_WORTH_A_TRAVEL = 10


class Route(NamedTuple):
    room: str
    legs: tuple[Leg, ...]
    barred_by: Door | None
    """The first door on it that the character cannot open, where there is no way round."""


class _Link(NamedTuple):
    origin: str
    leg: Leg
    room: str
    barred_by: Door | None


class Search:
    """Rooms in the order of their distance. Those behind a lock come after all the others."""

    def __init__(
        self, world: World, character: Character, most_rooms: int = MOST_ROOMS_SEARCHED
    ) -> None:
        self._world, self._character, self._most_rooms = world, character, most_rooms
        self._links: dict[str, _Link | None] = {character.room.id: None}

    @property
    def rooms_searched(self) -> int:
        return len(self._links)

    def route_to(self, room_id: str) -> Route:
        """For a room that the search has come to."""
        legs: list[Leg] = []
        last = link = self._links[room_id]
        while link:
            legs.append(link.leg)
            link = self._links[link.origin]
        return Route(room_id, tuple(legs[::-1]), last and last.barred_by)

    def rooms(self) -> Iterator[str]:
        return islice(self._nearest_first(), self._most_rooms)

    def _nearest_first(self) -> Iterator[str]:
        world, character, links = self._world, self._character, self._links
        rooms, waypoints = world.catalog.rooms, known_waypoints(world.catalog, character)
        frontier, distance = [character.room.id], 0
        travels: list[_Link] = []
        travels_at = 0
        locked: deque[_Link] = deque()
        while frontier:
            further: list[str] = []
            for room_id in frontier:
                yield room_id
                room, link = rooms[room_id], links[room_id]
                barred_by = link and link.barred_by
                if room.waypoint and waypoints:
                    travels = [_Link(room_id, Travel(far), far, barred_by) for far in waypoints]
                    travels_at, waypoints = distance + STEPS_WORTH_A_TRAVEL, []
                for direction, beyond in room.exits.items():
                    if beyond in links:
                        continue
                    if not barred_by and (
                        door := barring_door(world, character, room_id, direction)
                    ):
                        locked.append(_Link(room_id, direction, beyond, door))
                    else:
                        links[beyond] = _Link(room_id, direction, beyond, barred_by)
                        further.append(beyond)
            distance += 1
            if travels and (distance >= travels_at or not further):
                further += self._follow(travels)
                travels = []
            while locked and not further:
                further = self._follow([locked.popleft()])
            frontier = further

    def _follow(self, links: list[_Link]) -> list[str]:
        return [link.room for link in links if self._links.setdefault(link.room, link) is link]


def find_routes(
    world: World, character: Character, is_goal: Callable[[str], bool]
) -> Iterator[Route]:
    """The way to each room that is a goal, nearest first."""
    search = Search(world, character)
    return (search.route_to(room_id) for room_id in search.rooms() if is_goal(room_id))


def find_route(world: World, character: Character, is_goal: Callable[[str], bool]) -> Route | None:
    return next(find_routes(world, character, is_goal), None)


def spell_route(catalog: Catalog, route: Route) -> str:
    """As in `north, 3 east, travel to The Ford, down`; empty for a route that goes nowhere."""
    parts = []
    for leg, run in groupby(route.legs):
        count = len(list(run))
        if isinstance(leg, Travel):
            parts.append(f"travel to {catalog.rooms[leg.waypoint].name}")
        else:
            parts.append(leg if count == 1 else f"{count} {leg}")
    lock = f", past {route.barred_by.definite_name}, which is locked" if route.barred_by else ""
    return ", ".join(parts) + lock
