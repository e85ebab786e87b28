"""What is due when. Entries are plain tuples; a handler checks that its subject is still there."""

from heapq import heappop, heappush
from typing import Literal

Timer = Literal["turn", "react", "pulse", "effect", "notice", "wander", "respawn", "decay"]


class Schedule:
    def __init__(self) -> None:
        self._heap: list[tuple[int, int, Timer, int]] = []
        self._sequence = 0

    def __len__(self) -> int:
        return len(self._heap)

    def add(self, tick: int, timer: Timer, subject: int) -> None:
        self._sequence += 1
        heappush(self._heap, (tick, self._sequence, timer, subject))

    def next_tick(self) -> int | None:
        return self._heap[0][0] if self._heap else None

    def pop_due(self, tick: int) -> tuple[int, int, Timer, int] | None:
        heap = self._heap
        return heappop(heap) if heap and heap[0][0] <= tick else None
