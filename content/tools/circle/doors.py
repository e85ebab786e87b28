"""Converts doors. CircleMUD has two separate sides; these become one door, the stricter winning."""

from typing import get_args

from content.schema.directions import OPPOSITES, SHORT_DIRECTIONS, DirectionName
from content.schema.locks import LockState
from content.tools.circle.id_index import IdIndex
from content.tools.circle.report import Guessed
from content.tools.circle.resets import ResetResults, lifespan
from content.tools.circle.source_records import CircleExit, CircleRoom, CircleWorld
from content.tools.circle.word_hints import DOOR_WORDS
from content.tools.circle.zone_writer import Fields

DIRECTIONS: dict[int, DirectionName] = dict(enumerate((
    "north", "east", "south", "west", "up", "down",
    "northwest", "northeast", "southeast", "southwest",
)))  # fmt: skip
# tbaMUD's editor leaves an unlinked exit at 0, so the game never lets one reach room 0.
NOWHERE = (-1, 0, 65535)

_STRICTNESS = get_args(LockState)
_DIRECTION_WORDS = {*SHORT_DIRECTIONS, *SHORT_DIRECTIONS.values()}
_USUAL_MINUTES = 15


def exits_by_direction(room: CircleRoom) -> dict[DirectionName, CircleExit]:
    return {DIRECTIONS[way.direction]: way for way in room.exits if way.direction in DIRECTIONS}


def door_name(keywords: list[str]) -> str:
    """Return a door's name from its keywords: `the wooden door` from `door wooden`."""
    words = [word for word in keywords if word not in _DIRECTION_WORDS]
    adjectives = [word for word in words if DOOR_WORDS.get(word) == "adjective"]
    others = [word for word in words if word not in adjectives]
    singular = (word.removesuffix("s") for word in others)
    nouns = [word for word in singular if DOOR_WORDS.get(word) == "noun"]
    noun, *_ = *nouns, *others, "door"
    return " ".join(["the", *adjectives[:1], noun])


class Doors:
    """Converts the exits that have doors, and counts the sides converted."""

    def __init__(
        self, source: CircleWorld, id_index: IdIndex, resets: ResetResults, obtainable: set[int]
    ) -> None:
        self._source, self._id_index, self._resets, self._obtainable = (
            source,
            id_index,
            resets,
            obtainable,
        )
        self.sides_converted = 0

    def _sides(self, room: CircleRoom, way: CircleExit) -> list[tuple[CircleRoom, CircleExit]]:
        """Return this side and any door on the far side, paired as `content.catalog.doors` will."""
        far = self._source.rooms[way.target]
        back = {
            name: one for name, one in exits_by_direction(far).items() if one.target == room.vnum
        }
        other = back.get(OPPOSITES[DIRECTIONS[way.direction]])
        forth = [one for one in exits_by_direction(room).values() if one.target == far.vnum]
        if other is None and len(back) == len(forth) == 1 and far is not room:
            (other,) = back.values()
        return [(room, way), *([(far, other)] if other and other.door else [])]

    def _lock(self, room: CircleRoom, way: CircleExit) -> tuple[LockState, int | None, int, bool]:
        """Return a door's state, key and minutes to reset, and whether its lock was dropped."""
        sides = sorted(self._sides(room, way), key=lambda side: (side[0].vnum, side[1].direction))
        zone = self._source.zones.get(sides[0][0].vnum // 100)
        unset: tuple[LockState, int] = "open", lifespan(zone) if zone else _USUAL_MINUTES
        side_resets = [self._resets.doors.get((at.vnum, one.direction), unset) for at, one in sides]
        state, minutes = max(side_resets, key=lambda reset: _STRICTNESS.index(reset[0]))
        keys = [one.key for _, one in sides if one.key > 0 and one.key in self._source.objects]
        key = max(keys, key=lambda vnum: vnum in self._obtainable, default=None)
        # In CircleMUD a thief could pick this lock. Here no one could ever pass it.
        can_be_picked = any(one.door % 2 for _, one in sides)
        if state == "locked" and key not in self._obtainable and can_be_picked:
            return "closed", key, minutes, True
        return state, key, minutes, False

    def is_locked(self, room: CircleRoom, way: CircleExit) -> bool:
        """Return whether an exit starts with a locked door on either side."""
        doors = [(at, one) for at, one in self._sides(room, way) if one.door]
        return bool(doors) and self._lock(*doors[0])[0] == "locked"

    def convert(self, room: CircleRoom, way: CircleExit, target: str) -> Fields | str:
        """Return an exit's fields, or just its target if this side need not define a door.

        The room with the lower vnum defines the door. The other does too if its keywords differ.
        """
        if not way.door:
            return target
        self.sides_converted += 1
        entry, sides = self._id_index.rooms[room.vnum], self._sides(room, way)
        far, other = sides[-1]
        if (far.vnum, other.direction) < (room.vnum, way.direction) and (
            set(other.keywords.split()) - _DIRECTION_WORDS
            == set(way.keywords.split()) - _DIRECTION_WORDS
        ):
            return target
        state, key, minutes, lock_dropped = self._lock(room, way)
        entry.cleaner.note(Guessed.UNLOCKED, lock_dropped)
        keywords = entry.cleaner.keywords(way.keywords)
        name = door_name(keywords)
        said = {*name.split(), *_DIRECTION_WORDS, "door"}
        return {
            "to": target,
            "door": name,
            "keywords": [word for word in keywords if word not in said],
            "key": key and self._id_index.items[key].id_in_zone(entry.zone),
            "starts": None if state == ("locked" if key else "closed") else state,
            "resets": f"{minutes}m",
        }
