"""Gives each room the number by which clients' mappers know it.

A number is a hash of the room's stored id, so a client's map survives restarts, edits and renames.
If two ids hash alike, the alphabetically first keeps the number and the other gets a free one. A
room in a draft never takes the number of a room in an open zone.
"""

from collections.abc import Callable, Iterable
from itertools import count
from zlib import crc32


def _hashed(text: str) -> int:
    return crc32(text.encode()) & 0x7FFFFFFF or 1


class RoomNumbers:
    """Maps room ids to the numbers sent to clients, and back."""

    def __init__(
        self,
        room_ids: Iterable[str],
        is_draft: Callable[[str], bool] = lambda _: False,
        stored_id: Callable[[str], str] = str,
        parts: Iterable["RoomNumbers"] = (),
    ) -> None:
        """Number these rooms, and those of the parts, whose hashes need not be worked out again."""

        def precedence(room_id: str) -> tuple[bool, str]:
            return is_draft(room_id), stored_id(room_id)

        self._stored_id = stored_id
        self._rooms: dict[int, str] = {}
        room_ids, clashing = list(room_ids), []
        for part in parts:
            if part._moved or not self._rooms.keys().isdisjoint(part._rooms):
                room_ids += part._rooms.values()
            else:
                self._rooms |= part._rooms
        for room_id in room_ids:
            number = _hashed(stored_id(room_id))
            if (holder := self._rooms.setdefault(number, room_id)) != room_id:
                keeper, other = sorted((holder, room_id), key=precedence)
                self._rooms[number] = keeper
                clashing.append(other)
        self._moved: dict[str, int] = {}
        for room_id in sorted(clashing, key=precedence):
            others = (_hashed(f"{stored_id(room_id)} {attempt}") for attempt in count())
            self._moved[room_id] = next(other for other in others if other not in self._rooms)
            self._rooms[self._moved[room_id]] = room_id

    def of(self, room_id: str) -> int:
        """Return the number of the room with this id."""
        return self._moved.get(room_id) or _hashed(self._stored_id(room_id))

    def room(self, number: int) -> str | None:
        """Return the id of the room with this number, or None."""
        return self._rooms.get(number)
