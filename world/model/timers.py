"""The schedule of everything that will happen later. A timer is plain data, with no callback."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from itertools import chain

Id = int | str
Subject = Id | tuple[Id, Id]
"""What a timer is about: an id, or a pair of ids such as an actor's and one of its effects'."""
Timer = tuple[int, str, Subject]
"""The tick at which a timer is due, its kind (which picks its handler), and its subject."""

_FEWEST_CANCELS_PER_SWEEP = 1000


class Timers:
    """The running timers, at most one for each kind and subject.

    Timers that are due on the same tick run in the order in which they were set. A timer that is
    moved or cancelled leaves a stale entry in its queue, until that entry comes up or is swept
    away.
    """

    def __init__(self) -> None:
        self._running: defaultdict[str, dict[Subject, Timer]] = defaultdict(dict)
        """The running timers, by kind and then by subject."""
        self._due: deque[Timer] = deque()
        """The rest of the queue for the tick that is being run."""
        self._queues: dict[int, list[Timer]] = {}
        self._ticks: list[int] = []
        """A heap of the ticks that have a queue. Thousands of fights share a few dozen ticks."""
        self._cancels_until_sweep = _FEWEST_CANCELS_PER_SWEEP
        """How many more stale entries the queues may hold before they are swept."""

    def __len__(self) -> int:
        return sum(map(len, self._running.values()))

    def __iter__(self) -> Iterator[Timer]:
        """Iterate over the running timers, in the order in which they will run."""
        queued = chain(self._due, *(self._queues[tick] for tick in sorted(self._ticks)))
        return iter([timer for timer in queued if self._find(*timer[1:]) is timer])

    def set(self, tick: int, kind: str, subject: Subject) -> None:
        """Start a timer for the tick, or move it there if it is already running."""
        if subject in self._running[kind]:
            self.cancel(kind, subject)
        self.start(tick, kind, subject)

    def start(self, tick: int, kind: str, subject: Subject) -> None:
        """Start a timer for the tick, unless it is already running."""
        running = self._running[kind]
        if subject in running:
            return
        running[subject] = timer = tick, kind, subject
        if tick in self._queues:
            self._queues[tick].append(timer)
        else:
            self._queues[tick] = [timer]
            heappush(self._ticks, tick)

    def cancel(self, kind: str, subject: Subject) -> None:
        if self._running[kind].pop(subject, None):
            self._cancels_until_sweep -= 1
            if not self._cancels_until_sweep:
                self._sweep()

    def change_subjects(self, change: Callable[[Subject], Subject]) -> None:
        """Give each running timer the subject that a function returns, keeping their order."""
        running = list(self)
        self._running.clear()
        self._sweep()
        for tick, kind, subject in running:
            self.start(tick, kind, change(subject))

    def due_at(self, kind: str, subject: Subject) -> int | None:
        """Return the tick at which a timer is due, or None if it is not running."""
        timer = self._find(kind, subject)
        return timer[0] if timer else None

    def take_next(self, by: int) -> Timer | None:
        """Remove and return the first timer that is due by a tick. `by` must never go backwards."""
        due = self._due
        while True:
            if not due:
                ticks = self._ticks
                if not ticks or ticks[0] > by:
                    return None
                due += self._queues.pop(heappop(ticks))
            _, kind, subject = timer = due.popleft()
            running = self._running[kind]
            if running.get(subject) is timer:
                del running[subject]
                return timer
            self._cancels_until_sweep += 1

    def _find(self, kind: str, subject: Subject) -> Timer | None:
        return self._running[kind].get(subject)

    def _sweep(self) -> None:
        """Rebuild the queues without their stale entries."""
        running, self._queues = list(self), {}
        self._due.clear()
        for timer in running:
            self._queues.setdefault(timer[0], []).append(timer)
        self._ticks = sorted(self._queues)
        self._cancels_until_sweep = 4 * len(running) + _FEWEST_CANCELS_PER_SWEEP
