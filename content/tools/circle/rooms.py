"""Rooms, with their exits and details."""

from collections import defaultdict

from content.schema.values import LONGEST_NAME
from content.tools.circle.doors import NOWHERE, Doors, ways_of
from content.tools.circle.id_index import IdIndex
from content.tools.circle.report import LeftOut
from content.tools.circle.source_records import CircleRoom, RoomFlag
from content.tools.circle.zone_writer import Fields

_ACCOUNTED_FOR = sum(RoomFlag)


def convert_room(room: CircleRoom, atlas: IdIndex, doors: Doors, is_waypoint: bool) -> Fields:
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
    ways = ways_of(room)
    scribe.note(LeftOut.ODD_EXIT, len(room.exits) - len(ways))
    for direction, way in ways.items():
        if way.description.strip():
            details[direction].append(way.description)
        if way.target in NOWHERE:
            scribe.note(LeftOut.BLIND_EXIT)
        elif way.target not in atlas.rooms:
            scribe.note(LeftOut.MISSING_EXIT, about=f"{direction} to {way.target}")
        else:
            target = atlas.rooms[way.target].seen_from(entry.zone)
            exits[direction] = doors.convert(room, way, target)
    scribe.note(LeftOut.DEATH_TRAP, bool(room.flags & RoomFlag.DEATH))
    scribe.note(LeftOut.ROOM_FLAGS, bool(room.flags & ~_ACCOUNTED_FOR))
    return {
        "name": entry.name,
        "description": scribe.prose(room.description),
        "exits": exits,
        "safe": bool(room.flags & RoomFlag.PEACEFUL),
        "shunned": bool(room.flags & (RoomFlag.NO_MOB | RoomFlag.DEATH)),
        "waypoint": is_waypoint,
        "known": is_waypoint,
        "details": {keywords: scribe.prose(*texts) for keywords, texts in details.items()},
    }
