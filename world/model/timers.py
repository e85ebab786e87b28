"""What is due when. A timer is plain data, known by its kind and its subject."""

from collections import defaultdict, deque
from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import chain

Id = int | str
Subject = Id | tuple[Id, Id]
"""A pair, where one thing has several timers of a kind: an actor, and each of its effects."""
Timer = tuple[int, str, Subject]
"""The tick at which it is due, a kind that the clock has a handler for, and the subject."""

_FEWEST_CANCELS_PER_SWEEP = 1000


class Timers:
    """Those due on the same tick run in the order in which they were set.

    One that was moved or cancelled stays in its queue until it comes up or is swept.
    """

    def __init__(self) -> None:
        self._running: defaultdict[str, dict[Subject, Timer]] = defaultdict(dict)
        """By kind."""
        self._due: deque[Timer] = deque()
        """What is left of the queue that has come up."""
        self._queues: dict[int, list[Timer]] = {}
        self._ticks: list[int] = []
        """A heap, of ticks and not of timers: thousands of fights share a few dozen ticks."""
        self._cancels_until_sweep = _FEWEST_CANCELS_PER_SWEEP
        """How many more the queues may hold that will never run, before they are swept."""

    def __len__(self) -> int:
        return sum(map(len, self._running.values()))

    def __iter__(self) -> Iterator[Timer]:
        """In the order in which they will run."""
        queued = chain(self._due, *map(self._queues.__getitem__, sorted(self._ticks)))
        return iter([timer for timer in queued if self._find(*timer[1:]) is timer])

    def set(self, tick: int, kind: str, subject: Subject) -> None:
        """Start the timer or, if it is running, move it."""
        if subject in self._running[kind]:
            self.cancel(kind, subject)
        self.start(tick, kind, subject)

    def start(self, tick: int, kind: str, subject: Subject) -> None:
        """Start the timer, unless it is running."""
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

    def due_at(self, kind: str, subject: Subject) -> int | None:
        timer = self._find(kind, subject)
        return timer[0] if timer else None

    def take_next(self, by: int) -> Timer | None:
        """The first that is due by that tick, which is thereby spent. Time never goes back."""
        due, ticks = self._due, self._ticks
        while due or (ticks and ticks[0] <= by):
            if not due:
                due += self._queues.pop(heappop(ticks))
            _, kind, subject = timer = due.popleft()
            running = self._running[kind]
            if running.get(subject) is timer:
                del running[subject]
                return timer
            self._cancels_until_sweep += 1
        return None

    def _find(self, kind: str, subject: Subject) -> Timer | None:
        return self._running[kind].get(subject)

    def _sweep(self) -> None:
        running, self._queues = list(self), {}
        self._due.clear()
        for timer in running:
            self._queues.setdefault(timer[0], []).append(timer)
        self._ticks = sorted(self._queues)
        self._cancels_until_sweep = 4 * len(running) + _FEWEST_CANCELS_PER_SWEEP
