"""A limit on the writes that hold only news of other people's fights.

Past a number of such writes in a tick, the rest wait, and most of that news then goes out with its
reader's own next write. A small game never reaches the limit.
"""

from collections.abc import Callable
from typing import Generic, TypeVar

from content.schema.values import TICKS_PER_SECOND

# Without this limit the game takes 40% more CPU and makes 4.6 times the writes with 600 players on
# one creature, and 5% more CPU and half as many writes again with 3,000 fighting two to a room.
WRITES_PER_TICK = 100
MAX_WAIT_TICKS = TICKS_PER_SECOND

Reader = TypeVar("Reader")


class WatcherThrottle(Generic[Reader]):
    """Passes readers on to `write_to`, delaying those that exceed a tick's allowance of writes."""

    def __init__(self, write_to: Callable[[Reader], None]) -> None:
        self._write_to = write_to
        self.waiting: dict[Reader, int] = {}
        """The delayed readers, oldest first, each with the tick by which it must be written to."""
        self._tick, self._writes_left = 0, WRITES_PER_TICK

    def add(self, reader: Reader) -> None:
        """Write to a reader now if the tick's allowance permits, or else within a second."""
        if self._writes_left > 0:
            self._writes_left -= 1
            self._write_to(reader)
        else:
            self.waiting.setdefault(reader, self._tick + MAX_WAIT_TICKS)

    def begin_tick(self) -> None:
        """Renew the allowance and spend it on the delayed readers. Overdue ones go regardless."""
        self._tick += 1
        self._writes_left = WRITES_PER_TICK
        released = []
        for reader, deadline in self.waiting.items():
            if self._writes_left <= 0 and deadline > self._tick:
                break
            self._writes_left -= 1
            released.append(reader)
        for reader in released:
            del self.waiting[reader]
            self._write_to(reader)
