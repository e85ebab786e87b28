"""What is due when. A timer is plain data, known by its kind, its subject and perhaps a detail."""

from collections import OrderedDict
from collections.abc import Iterator
from heapq import heapify, heappop, heappush

Subject = int | str
Timer = tuple[str, Subject, Subject]
"""The kind, which `world.clock` has a handler for; the subject's id; and the detail."""

_FEWEST_SWEPT = 1000


class Timers:
    """Those due on the same tick run in the order in which they were set."""

    def __init__(self) -> None:
        self._due: dict[Timer, int] = {}
        self._by_tick: dict[int, OrderedDict[Timer, None]] = {}
        self._ticks: list[int] = []
        """A heap, of ticks and not of timers: thousands of fights share a few dozen ticks. One that
        has no timer left stays until it comes up or is swept."""

    def __len__(self) -> int:
        return len(self._due)

    def __iter__(self) -> Iterator[tuple[int, Timer]]:
        """Each with its tick, in the order in which they will run."""
        by_tick = self._by_tick
        return iter([(tick, timer) for tick in sorted(by_tick) for timer in by_tick[tick]])

    def set(self, tick: int, kind: str, subject: Subject, detail: Subject = "") -> None:
        """Start the timer or, if it is running, move it."""
        self.cancel(kind, subject, detail)
        self.start(tick, kind, subject, detail)

    def start(self, tick: int, kind: str, subject: Subject, detail: Subject = "") -> None:
        """Start the timer, unless it is running."""
        timer = kind, subject, detail
        if timer in self._due:
            return
        self._due[timer] = tick
        timers = self._by_tick.get(tick)
        if timers is None:
            if len(self._ticks) > 2 * len(self._due) + _FEWEST_SWEPT:
                self._sweep()
            timers = self._by_tick[tick] = OrderedDict()
            heappush(self._ticks, tick)
        timers[timer] = None

    def cancel(self, kind: str, subject: Subject, detail: Subject = "") -> None:
        timer = kind, subject, detail
        if (tick := self._due.pop(timer, None)) is not None:
            del self._by_tick[tick][timer]

    def due_at(self, kind: str, subject: Subject, detail: Subject = "") -> int | None:
        return self._due.get((kind, subject, detail))

    def next_tick(self) -> int | None:
        ticks = self._ticks
        while ticks and not self._by_tick[ticks[0]]:
            del self._by_tick[heappop(ticks)]
        return ticks[0] if ticks else None

    def pop_due(self, tick: int) -> Timer | None:
        ticks = self._ticks
        while ticks and ticks[0] <= tick:
            if timers := self._by_tick[ticks[0]]:
                timer, _ = timers.popitem(False)
                del self._due[timer]
                return timer
            del self._by_tick[heappop(ticks)]
        return None

    def _sweep(self) -> None:
        self._by_tick = {tick: timers for tick, timers in self._by_tick.items() if timers}
        self._ticks = list(self._by_tick)
        heapify(self._ticks)
