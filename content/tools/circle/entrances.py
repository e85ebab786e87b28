"""Chooses the start room and each zone's entrance, adding waypoints where walking cannot reach."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

from combat.record import Record
from content.tools.circle.doors import NOWHERE, Doors, exits_by_direction
from content.tools.circle.id_index import IdIndex
from content.tools.circle.report import Guessed
from content.tools.circle.source_records import (
    HOUSE,
    STAFF_ROOM,
    CircleExit,
    CircleRoom,
    CircleWorld,
    RoomFlag,
)

USUAL_START = 3001
_UNFIT_FOR_ENTRANCE = RoomFlag.DEATH | STAFF_ROOM | HOUSE
_MOST_ROOTS_TRIED = 200

Links = Mapping[int, list[int]]


class Entrances(Record, frozen=True):
    by_zone: dict[str, int]
    waypoints: set[int]
    reached: set[int]
    """The rooms that a player can get to, locks aside."""


def _links(source: CircleWorld, is_open: Callable[[CircleRoom, CircleExit], bool]) -> Links:
    return {
        vnum: [
            way.target
            for way in exits_by_direction(room).values()
            if way.target in source.rooms and way.target not in NOWHERE and is_open(room, way)
        ]
        for vnum, room in source.rooms.items()
    }


def _reach(links: Links, starts: Iterable[int]) -> dict[int, None]:
    """Return the rooms that can be reached from the starting rooms, nearest first."""
    queue = list(starts)
    seen = dict.fromkeys(queue)
    for vnum in queue:
        for neighbour in links[vnum]:
            if neighbour not in seen:
                seen[neighbour] = None
                queue.append(neighbour)
    return seen


def _among(links: Links, rooms: Iterable[int]) -> Links:
    kept = dict.fromkeys(rooms)
    return {vnum: [other for other in links[vnum] if other in kept] for vnum in kept}


def _best_rooms(links: Links, is_fit: Callable[[int], bool]) -> list[int]:
    """Return the suitable rooms from which the most other rooms can be reached."""
    roots: list[int] = []
    covered: set[int] = set()
    for vnum in filter(is_fit, links):
        if vnum not in covered and (links[vnum] or not roots) and len(roots) < _MOST_ROOTS_TRIED:
            roots.append(vnum)
            covered.update(_reach(links, [vnum]))
    if not roots:
        return []
    reach = max((_reach(links, [root]) for root in roots), key=len)
    back: dict[int, list[int]] = {vnum: [] for vnum in reach}
    for vnum in reach:
        for neighbour in links[vnum]:
            back[neighbour].append(vnum)
    root = next(iter(reach))
    # A zone often opens with a room of builders' notes, which leads in and has no way back.
    if not back[root] and len(set(links[root])) == 1 and is_fit(links[root][0]):
        root = links[root][0]
    return [vnum for vnum in _reach(back, [root]) if is_fit(vnum) and (back[vnum] or vnum == root)]


def choose_start(source: CircleWorld, id_index: IdIndex) -> int:
    if USUAL_START in source.rooms:
        return USUAL_START

    def fitness(room: CircleRoom) -> tuple[bool, ...]:
        targets = {way.target for way in exits_by_direction(room).values()} - {room.vnum, *NOWHERE}
        has_way_out = any(vnum in source.rooms for vnum in targets)
        for_mortals = room.vnum >= 100  # Zone 0 is limbo.
        harmless = not room.flags & RoomFlag.DEATH
        return has_way_out, harmless, for_mortals, bool(room.flags & RoomFlag.PEACEFUL)

    start = max(source.rooms.values(), key=fitness).vnum
    id_index.rooms[start].cleaner.note(Guessed.START)
    return start


def find_entrances(
    source: CircleWorld, id_index: IdIndex, doors: Doors, start: int, dangerous: set[int]
) -> Entrances:
    """Choose each zone's entrance, and the waypoints.

    A zone gets a waypoint unless walking reaches at least half as much of it as a waypoint would.
    """
    links = _links(source, lambda room, way: True)
    unlocked = _links(source, lambda room, way: not doors.is_locked(room, way))
    walked = _reach(links, [start])
    by_zone: dict[str, int] = {}
    for vnum in walked:
        by_zone.setdefault(id_index.rooms[vnum].zone, vnum)
    zones: defaultdict[str, list[int]] = defaultdict(list)
    for vnum, entry in id_index.rooms.items():
        zones[entry.zone].append(vnum)
    waypoints = set()
    for zone, rooms in zones.items():
        inner = _among(links, rooms)
        best = _best_rooms(inner, lambda vnum: not source.rooms[vnum].flags & _UNFIT_FOR_ENTRANCE)
        if not best or 2 * len(walked.keys() & rooms) >= len(_reach(inner, best[:1])):
            continue
        # No one should arrive inside a locked vault, or under attack.
        outside = set(_best_rooms(_among(unlocked, best), lambda vnum: True))
        by_zone[zone] = entrance = min(
            best,
            key=lambda vnum: (
                vnum not in outside,
                vnum in dangerous,
                not _leads_to_other_zone(source.rooms[vnum], id_index),
                vnum,
            ),
        )
        waypoints.add(entrance)
        id_index.rooms[entrance].cleaner.note(Guessed.WAYPOINT)
    if waypoints:
        waypoints.add(start)
    return Entrances(by_zone, waypoints, set(_reach(links, [start, *waypoints])))


def _leads_to_other_zone(room: CircleRoom, id_index: IdIndex) -> bool:
    """Return whether a room has an exit out of its zone, which suggests an entrance."""
    zone = id_index.rooms[room.vnum].zone
    targets = (way.target for way in room.exits if way.target not in NOWHERE)
    return any(vnum not in id_index.rooms or id_index.rooms[vnum].zone != zone for vnum in targets)
