"""Finds the shortest route for a character, given its keys and the waypoints that it knows."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from combat.record import Record
from content.catalog.catalog import Catalog
from content.catalog.doors import Door
from world.model.entities import Character, Leg, WaypointLeg
from world.model.world import World
from world.places.doors import blocking_door

MOST_ROOMS_SEARCHED = 3000
"""Limits the time that one search can take in a huge world."""
STEPS_PER_TRAVEL = 10
"""How many steps on foot one `travel` counts as, when routes are compared."""


class Route(Record, frozen=True):
    """The legs that lead to a room. Each is a step in a direction, or a travel to a waypoint."""

    room: str
    legs: tuple[Leg, ...]
    locked_door: Door | None
    """The first door on the route that the character cannot open, if there is no way round."""


_Link = tuple[str, Leg, Door | None]
"""How the search reached a room: the room before, the leg taken, and any locked door passed."""


class RouteSearch:
    """A breadth-first search outward from a character's room.

    Rooms behind a door that the character cannot open come after all the others.
    """

    def __init__(
        self, world: World, character: Character, most_rooms: int = MOST_ROOMS_SEARCHED
    ) -> None:
        self._world, self._character, self._most_rooms = world, character, most_rooms
        self._links: dict[str, _Link | None] = {character.room.id: None}
        self._locked: deque[tuple[str, _Link]] = deque()

    def route_to(self, room_id: str) -> Route:
        """Return the route to a room that the search has already reached."""
        legs: list[Leg] = []
        last = link = self._links[room_id]
        while link:
            origin, leg, _ = link
            legs.append(leg)
            link = self._links[origin]
        return Route(room_id, tuple(legs[::-1]), last and last[-1])

    def rooms(self) -> Iterator[str]:
        """Yield the ids of rooms, the nearest first."""
        return islice(self._nearest_first(), self._most_rooms)

    def _nearest_first(self) -> Iterator[str]:
        catalog = self._world.catalog
        waypoints = known_waypoints(catalog, self._character)
        frontier, steps_to_travel = [self._character.room.id], STEPS_PER_TRAVEL
        travels: list[tuple[str, _Link]] = []
        while frontier:
            yield from frontier
            reached = (room_id for room_id in frontier if room_id in catalog.waypoints)
            if waypoints and (first := next(reached, None)):
                barred_by = self.route_to(first).locked_door
                travels = [(far, (first, WaypointLeg(far), barred_by)) for far in waypoints]
                waypoints = []
            frontier = self._one_step_from(frontier)
            if travels:
                steps_to_travel -= 1
                if not (steps_to_travel and frontier):
                    frontier += self._follow(travels)
                    travels = []
            while self._locked and not frontier:
                frontier = self._follow([self._locked.popleft()])

    def _one_step_from(self, frontier: list[str]) -> list[str]:
        world, links = self._world, self._links
        rooms = world.catalog_in(self._character.room.instance).rooms
        further = []
        for room_id in frontier:
            room, link = rooms[room_id], links[room_id]
            barred_by = link and link[-1]
            for direction, beyond in room.exits.items():
                if beyond in links:
                    continue
                # Most rooms have no door, and not asking about them halves a long search.
                may_be_locked = not barred_by and (room.doors or rooms[beyond].doors)
                if may_be_locked and (
                    door := blocking_door(world, self._character, room_id, direction)
                ):
                    self._locked.append((beyond, (room_id, direction, door)))
                else:
                    links[beyond] = room_id, direction, barred_by
                    further.append(beyond)
        return further

    def _follow(self, links: Iterable[tuple[str, _Link]]) -> list[str]:
        """Record the links to rooms that are not yet reached, and return those rooms."""
        return [room for room, link in links if self._links.setdefault(room, link) is link]


def find_routes(
    world: World, character: Character, is_goal: Callable[[str], bool]
) -> Iterator[Route]:
    """Yield a route to each room that `is_goal` accepts, the nearest first."""
    search = RouteSearch(world, character)
    return (search.route_to(room_id) for room_id in search.rooms() if is_goal(room_id))


def find_route(world: World, character: Character, is_goal: Callable[[str], bool]) -> Route | None:
    """Return the route to the nearest room that `is_goal` accepts, or None."""
    return next(find_routes(world, character, is_goal), None)


def knows_waypoint(catalog: Catalog, character: Character, room_id: str) -> bool:
    """Return whether the room is a waypoint that is public, or that the character has visited."""
    room = catalog.waypoints.get(room_id)
    return room is not None and (room.known or room_id in character.progress.waypoints)


def known_waypoints(catalog: Catalog, character: Character) -> list[str]:
    """Return the waypoints that the character has visited, in order, then the public ones."""
    visited = (room_id for room_id in character.progress.waypoints if room_id in catalog.waypoints)
    public = (room_id for room_id, room in catalog.waypoints.items() if room.known)
    return list(dict.fromkeys((*visited, *public)))
