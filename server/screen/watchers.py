"""Writes that hold only news of other people's fights.

They would be two in five of a big game's writes. Past so many in a tick they wait, and most of
that news then goes out with its reader's own next write. A smaller game never holds one back.
"""

from collections.abc import Callable
from typing import Generic, TypeVar

from content.schema.values import TICKS_PER_SECOND

WRITES_PER_TICK = 100
LONGEST_WAIT = TICKS_PER_SECOND

Reader = TypeVar("Reader")


class Watchers(Generic[Reader]):
    def __init__(self, write_to: Callable[[Reader], None]) -> None:
        self._write_to = write_to
        self.waiting: dict[Reader, int] = {}
        """Oldest first, each with the tick at which it has waited as long as it may."""
        self._tick, self._writes_left = 0, WRITES_PER_TICK

    def add(self, reader: Reader) -> None:
        if self._writes_left > 0:
            self._writes_left -= 1
            self._write_to(reader)
        else:
            self.waiting.setdefault(reader, self._tick + LONGEST_WAIT)

    def begin_tick(self) -> None:
        self._tick += 1
        self._writes_left = WRITES_PER_TICK
        released = []
        for reader, last_tick in self.waiting.items():
            if self._writes_left <= 0 and last_tick > self._tick:
                break
            self._writes_left -= 1
            released.append(reader)
        for reader in released:
            del self.waiting[reader]
            self._write_to(reader)
