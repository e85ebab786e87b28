"""Counts what each address has done recently, in bounded memory, for rate limits."""

from collections import Counter, deque

from content.schema.values import TICKS_PER_SECOND
from server.addresses import address_group

MOST_REMEMBERED = 100_000


class RecentCounts:
    """Counts one kind of event for each address group, over a sliding window of ticks."""

    def __init__(self, window_ticks: int) -> None:
        self._window = window_ticks
        self.events: deque[tuple[int, str]] = deque()
        self._counts: Counter[str] = Counter()

    def add(self, address: str, tick: int) -> None:
        self.events.append((tick, address_group(address)))
        self._counts[address_group(address)] += 1

    def count(self, address: str, tick: int) -> int:
        events = self.events
        while events and (events[0][0] <= tick - self._window or len(events) > MOST_REMEMBERED):
            _, source = events.popleft()
            self._counts[source] -= 1
            if not self._counts[source]:
                del self._counts[source]
        return self._counts[address_group(address)]


class Throttles:
    """The recent sign-ups, wrong passwords, password checks and name look-ups of each address."""

    def __init__(self) -> None:
        self.signups = RecentCounts(3600 * TICKS_PER_SECOND)
        self.mistakes = RecentCounts(900 * TICKS_PER_SECOND)
        self.checks = RecentCounts(30 * TICKS_PER_SECOND)
        self.look_ups = RecentCounts(30 * TICKS_PER_SECOND)
        self.crowding = RecentCounts(300 * TICKS_PER_SECOND)
        """Connections that were closed to make room in a full game."""
