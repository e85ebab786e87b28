"""Converts rooms, with their exits and extra descriptions."""

from collections import defaultdict

from content.schema.values import LONGEST_NAME
from content.tools.circle.doors import NOWHERE, Doors, exits_by_direction
from content.tools.circle.id_index import IdIndex
from content.tools.circle.report import LeftOut
from content.tools.circle.source_records import CircleRoom, RoomFlag
from content.tools.circle.zone_writer import Fields

_ACCOUNTED_FOR = sum(RoomFlag)


def convert_room(room: CircleRoom, id_index: IdIndex, doors: Doors, is_waypoint: bool) -> Fields:
    entry = id_index.rooms[room.vnum]
    cleaner = entry.cleaner
    exits: Fields = {}
    details: defaultdict[str, list[str]] = defaultdict(list)
    for extra in room.extras:
        keywords = " ".join(cleaner.keywords(extra.keywords))
        cleaner.note(LeftOut.CUT, len(keywords) > LONGEST_NAME)
        if keywords and extra.text.strip():
            details[keywords[:LONGEST_NAME].strip()].append(extra.text)
        else:
            cleaner.note(LeftOut.BLANK_DETAIL)
    ways = exits_by_direction(room)
    cleaner.note(LeftOut.ODD_EXIT, len(room.exits) - len(ways))
    for direction, way in ways.items():
        if way.description.strip():
            details[direction].append(way.description)
        if way.target in NOWHERE:
            cleaner.note(LeftOut.BLIND_EXIT)
        elif way.target not in id_index.rooms:
            cleaner.note(LeftOut.MISSING_EXIT, about=f"{direction} to {way.target}")
        else:
            target = id_index.rooms[way.target].id_in_zone(entry.zone)
            exits[direction] = doors.convert(room, way, target)
    cleaner.note(LeftOut.DEATH_TRAP, bool(room.flags & RoomFlag.DEATH))
    cleaner.note(LeftOut.ROOM_FLAGS, bool(room.flags & ~_ACCOUNTED_FOR))
    return {
        "name": entry.name,
        "description": cleaner.prose(room.description),
        "exits": exits,
        "safe": bool(room.flags & RoomFlag.PEACEFUL),
        "shunned": bool(room.flags & (RoomFlag.NO_MOB | RoomFlag.DEATH)),
        "waypoint": is_waypoint,
        "known": is_waypoint,
        "details": {keywords: cleaner.prose(*texts) for keywords, texts in details.items()},
    }
