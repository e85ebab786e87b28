"""Rooms, with their exits and details."""

from collections import defaultdict

from content.circle.atlas import Atlas
from content.circle.doors import NOWHERE, Doors, ways_of
from content.circle.layout import Fields
from content.circle.records import Room, RoomFlag
from content.circle.report import LeftOut
from content.schema.values import LONGEST_NAME

_ACCOUNTED_FOR = sum(RoomFlag)


def convert_room(room: Room, atlas: Atlas, doors: Doors, is_waypoint: bool) -> Fields:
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
