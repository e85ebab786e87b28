"""What is due when. A timer is plain data, known by its kind, its subject and perhaps a detail."""

from collections import deque
from collections.abc import Iterator
from heapq import heapify, heappop, heappush

Subject = int | str
Timer = tuple[str, Subject, Subject]
"""The kind, which `world.clock` has a handler for; the subject's id; and the detail."""
Booking = tuple[int, Timer]
"""A timer with its tick."""

_FEWEST_SWEPT = 1000


class Timers:
    """Those due on the same tick run in the order in which they were set.

    A booking that was moved or cancelled stays in its queue until it comes up or is swept.
    """

    def __init__(self) -> None:
        self._due: dict[Timer, Booking] = {}
        self._queues: dict[int, deque[Booking]] = {}
        self._ticks: list[int] = []
        """A heap, of ticks and not of timers: thousands of fights share a few dozen ticks."""
        self._lapsed = 0
        """Since the last sweep."""

    def __len__(self) -> int:
        return len(self._due)

    def __iter__(self) -> Iterator[Booking]:
        """In the order in which they will run."""
        return iter(sorted(self._due.values(), key=lambda booking: booking[0]))

    def set(self, tick: int, kind: str, subject: Subject, detail: Subject = "") -> None:
        """Start the timer or, if it is running, move it."""
        self.cancel(kind, subject, detail)
        self.start(tick, kind, subject, detail)

    def start(self, tick: int, kind: str, subject: Subject, detail: Subject = "") -> None:
        """Start the timer, unless it is running."""
        timer = kind, subject, detail
        booking = tick, timer
        if self._due.setdefault(timer, booking) is booking:
            queue = self._queues.get(tick)
            if queue is None:
                queue = self._queues[tick] = deque()
                heappush(self._ticks, tick)
            queue.append(booking)

    def cancel(self, kind: str, subject: Subject, detail: Subject = "") -> None:
        if self._due.pop((kind, subject, detail), None):
            self._lapsed += 1
            if self._lapsed > 4 * len(self._due) + _FEWEST_SWEPT:
                self._sweep()

    def due_at(self, kind: str, subject: Subject, detail: Subject = "") -> int | None:
        booking = self._due.get((kind, subject, detail))
        return booking[0] if booking else None

    def take_next(self, by: int) -> Booking | None:
        """The first that is due at that tick or before, which is thereby spent."""
        ticks, due = self._ticks, self._due
        while ticks and ticks[0] <= by:
            queue = self._queues[ticks[0]]
            booking = queue.popleft()
            if not queue:
                del self._queues[heappop(ticks)]
            timer = booking[1]
            if due.get(timer) is booking:
                del due[timer]
                return booking
        return None

    def _sweep(self) -> None:
        self._queues, self._lapsed = {}, 0
        for booking in self._due.values():
            self._queues.setdefault(booking[0], deque()).append(booking)
        self._ticks = list(self._queues)
        heapify(self._ticks)
