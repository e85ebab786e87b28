"""What is due when. A timer is plain data, known by its kind, its subject and perhaps a detail."""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterator
from heapq import heappop, heappush

from combat.records import Record

Subject = int | str

_FEWEST_SWEPT = 1000


class Timer(Record, frozen=True, gc=False):
    tick: int
    kind: str
    """`world.clock` has a handler for each."""
    subject: Subject
    detail: Subject = ""


def _key(subject: Subject, detail: Subject) -> Hashable:
    """Most timers have no detail, and a bare id is the quickest of keys."""
    return subject if detail == "" else (subject, detail)


class Timers:
    """Those due on the same tick run in the order in which they were set.

    One that was moved or cancelled stays in its queue until it comes up or is swept.
    """

    def __init__(self) -> None:
        self._running: defaultdict[str, dict[Hashable, Timer]] = defaultdict(dict)
        """By kind."""
        self._queues: dict[int, deque[Timer]] = {}
        self._ticks: list[int] = []
        """A heap, of ticks and not of timers: thousands of fights share a few dozen ticks."""
        self._lapses_left = _FEWEST_SWEPT
        """How many more the queues may hold that will never run, before they are swept."""

    def __len__(self) -> int:
        return sum(map(len, self._running.values()))

    def __iter__(self) -> Iterator[Timer]:
        """In the order in which they will run."""
        queued = (timer for tick in sorted(self._ticks) for timer in self._queues[tick])
        return iter([it for it in queued if self._find(it.kind, it.subject, it.detail) is it])

    def set(self, tick: int, kind: str, subject: Subject, detail: Subject = "") -> None:
        """Start the timer or, if it is running, move it."""
        self.cancel(kind, subject, detail)
        self.start(tick, kind, subject, detail)

    def start(self, tick: int, kind: str, subject: Subject, detail: Subject = "") -> None:
        """Start the timer, unless it is running."""
        timer = Timer(tick, kind, subject, detail)
        if self._running[kind].setdefault(_key(subject, detail), timer) is timer:
            queue = self._queues.get(tick)
            if queue is None:
                queue = self._queues[tick] = deque()
                heappush(self._ticks, tick)
            queue.append(timer)

    def cancel(self, kind: str, subject: Subject, detail: Subject = "") -> None:
        if self._running[kind].pop(_key(subject, detail), None):
            self._lapses_left -= 1
            if not self._lapses_left:
                self._sweep()

    def due_at(self, kind: str, subject: Subject, detail: Subject = "") -> int | None:
        timer = self._find(kind, subject, detail)
        return timer.tick if timer else None

    def take_next(self, by: int) -> Timer | None:
        """The first that is due at that tick or before, which is thereby spent."""
        ticks = self._ticks
        while ticks and ticks[0] <= by:
            queue = self._queues[ticks[0]]
            timer = queue.popleft()
            if not queue:
                del self._queues[heappop(ticks)]
            running, key = self._running[timer.kind], _key(timer.subject, timer.detail)
            if running.get(key) is timer:
                del running[key]
                return timer
            self._lapses_left += 1
        return None

    def _find(self, kind: str, subject: Subject, detail: Subject) -> Timer | None:
        return self._running[kind].get(_key(subject, detail))

    def _sweep(self) -> None:
        running, self._queues = list(self), {}
        for timer in running:
            self._queues.setdefault(timer.tick, deque()).append(timer)
        self._ticks = list(self._queues)  # In order, and so a heap.
        self._lapses_left = 4 * len(running) + _FEWEST_SWEPT
