"""Rooms, the start room and the way into each zone."""

from collections import defaultdict

from content.circle.atlas import Atlas
from content.circle.layout import Fields, Inline
from content.circle.records import Room, RoomFlag, Source
from content.circle.report import Guessed, LeftOut
from content.circle.text import WIDTH
from content.schema.values import LONGEST_NAME

USUAL_START = 3001
_DIRECTIONS = dict(enumerate((
    "north", "east", "south", "west", "up", "down",
    "northwest", "northeast", "southeast", "southwest",
)))  # fmt: skip
# tbaMUD's editor leaves an unlinked exit at 0, so the game never lets one reach room 0.
_NOWHERE = (-1, 0, 65535)
_ACCOUNTED_FOR = int(RoomFlag.DEATH | RoomFlag.PEACEFUL)


def convert_room(room: Room, atlas: Atlas) -> Fields:
    entry = atlas.rooms[room.vnum]
    scribe = entry.scribe
    exits: Fields = {}
    details: defaultdict[str, list[str]] = defaultdict(list)
    for extra in room.extras:
        keywords = " ".join(scribe.keywords(extra.keywords))
        scribe.note(LeftOut.CUT, len(keywords) > LONGEST_NAME)
        if keywords and extra.text.strip():
            details[keywords[:LONGEST_NAME].strip()].append(extra.text)
        else:
            scribe.note(LeftOut.BLANK_DETAIL)
    ways = {_DIRECTIONS[way.direction]: way for way in room.exits if way.direction in _DIRECTIONS}
    scribe.note(LeftOut.ODD_EXIT, len(room.exits) - len(ways))
    for direction, way in ways.items():
        if way.description.strip():
            details[direction].append(way.description)
        if way.target in _NOWHERE:
            scribe.note(LeftOut.BLIND_EXIT)
        elif way.target not in atlas.rooms:
            scribe.note(LeftOut.MISSING_EXIT, about=f"{direction} to {way.target}")
        else:
            exits[direction] = atlas.rooms[way.target].seen_from(entry.zone)
            scribe.note(LeftOut.DOOR, way.door)
    scribe.note(LeftOut.SCRIPT, room.scripts)
    scribe.note(LeftOut.DEATH_TRAP, bool(room.flags & RoomFlag.DEATH))
    scribe.note(LeftOut.ROOM_FLAGS, bool(room.flags & ~_ACCOUNTED_FOR))
    return {
        "name": entry.name,
        "description": scribe.prose(room.description),
        "exits": Inline(exits) if len(str(exits)) <= WIDTH else exits,
        "safe": bool(room.flags & RoomFlag.PEACEFUL),
        "details": {keywords: scribe.prose(*texts) for keywords, texts in details.items()},
    }


def _neighbours(room: Room, source: Source) -> list[int]:
    targets = (way.target for way in room.exits if way.direction in _DIRECTIONS)
    return [vnum for vnum in targets if vnum in source.rooms and vnum not in _NOWHERE]


def choose_start(source: Source, atlas: Atlas) -> int:
    if USUAL_START in source.rooms:
        return USUAL_START

    def fitness(room: Room) -> tuple[bool, ...]:
        has_way_out = any(vnum != room.vnum for vnum in _neighbours(room, source))
        for_mortals = room.vnum >= 100  # Zone 0 is limbo.
        harmless = not room.flags & RoomFlag.DEATH
        return has_way_out, harmless, for_mortals, bool(room.flags & RoomFlag.PEACEFUL)

    start = max(source.rooms.values(), key=fitness).vnum
    atlas.rooms[start].scribe.note(Guessed.START)
    return start


def find_entrances(source: Source, atlas: Atlas, start: int) -> dict[str, str]:
    """For each zone that can be walked to, its room nearest to the start."""
    entrances: dict[str, str] = {}
    queue, seen = [start], {start}
    for vnum in queue:
        entrances.setdefault(atlas.rooms[vnum].zone, atlas.rooms[vnum].id)
        for neighbour in _neighbours(source.rooms[vnum], source):
            if neighbour not in seen:
                seen.add(neighbour)
                queue.append(neighbour)
    return entrances
