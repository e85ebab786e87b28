"""What is due when. A timer is plain data, known by its kind, its subject and perhaps a detail."""

from collections.abc import Iterator
from heapq import heapify, heappop, heappush

Subject = int | str
Timer = tuple[str, Subject, Subject]
"""The kind, which `world.clock` has a handler for; the subject's id; and the detail."""
_Entry = tuple[int, int, Timer]

_FEWEST_SWEPT = 1000


class Timers:
    """Those due on the same tick run in the order in which they were set."""

    def __init__(self) -> None:
        self._running: dict[Timer, _Entry] = {}
        self._heap: list[_Entry] = []
        """It keeps the entries of moved and cancelled timers until they come up or are swept."""
        self._sequence = 0

    def __len__(self) -> int:
        return len(self._running)

    def __iter__(self) -> Iterator[tuple[int, Timer]]:
        """Each with its tick, in the order in which they will run."""
        return ((tick, timer) for tick, _, timer in sorted(self._running.values()))

    def set(self, tick: int, kind: str, subject: Subject, detail: Subject = "") -> None:
        """Start the timer or, if it is running, move it."""
        self._sequence += 1
        timer = kind, subject, detail
        entry = self._running[timer] = tick, self._sequence, timer
        heappush(self._heap, entry)
        if len(self._heap) > 2 * len(self._running) + _FEWEST_SWEPT:
            self._heap = list(self._running.values())
            heapify(self._heap)

    def start(self, tick: int, kind: str, subject: Subject, detail: Subject = "") -> None:
        """Start the timer, unless it is running."""
        if (kind, subject, detail) not in self._running:
            self.set(tick, kind, subject, detail)

    def cancel(self, kind: str, subject: Subject, detail: Subject = "") -> None:
        self._running.pop((kind, subject, detail), None)

    def due_at(self, kind: str, subject: Subject, detail: Subject = "") -> int | None:
        entry = self._running.get((kind, subject, detail))
        return entry[0] if entry else None

    def next_tick(self) -> int | None:
        heap = self._heap
        while heap:
            first = heap[0]
            if self._running.get(first[2]) is first:
                return first[0]
            heappop(heap)
        return None

    def pop_due(self, tick: int) -> Timer | None:
        heap = self._heap
        while heap and heap[0][0] <= tick:
            entry = heappop(heap)
            if self._running.get(timer := entry[2]) is entry:
                del self._running[timer]
                return timer
        return None
