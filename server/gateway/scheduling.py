"""Time as the socket side sees it: a clock that tests can step, and fair turns."""

import asyncio
import gc
import time
from collections.abc import Callable
from typing import NamedTuple, Protocol

BACKLOG_SECONDS_PER_TURN = 0.002


class TimerHandle(Protocol):
    def cancel(self) -> object: ...


def _call_later(seconds: float, callback: Callable[[], object]) -> TimerHandle:
    return asyncio.get_running_loop().call_later(seconds, callback)


class Clock(NamedTuple):
    now: Callable[[], float] = time.monotonic
    call_later: Callable[[float, Callable[[], object]], TimerHandle] = _call_later


REAL_CLOCK = Clock()


def pace_collector(connections: int) -> None:
    """A full collection pauses a crowd for 0.2 s, so the larger the crowd, the rarer they are.

    The interval stays in proportion to the connections, and so does what waits to be collected.
    """
    young, middle, _ = gc.get_threshold()
    gc.set_threshold(young, middle, 10 + connections // 50)


class BacklogTask(Protocol):
    def work(self) -> None:
        """Do one small step."""


class Backlog:
    """Serves those with work left over in rotation, for a bounded part of each loop turn."""

    def __init__(self, clock: Clock) -> None:
        self._now = clock.now
        self._waiting: dict[BacklogTask, None] = {}
        self._scheduled = False

    def add(self, worker: BacklogTask) -> None:
        self._waiting[worker] = None
        self._schedule()

    def _schedule(self) -> None:
        if self._waiting and not self._scheduled:
            self._scheduled = True
            asyncio.get_running_loop().call_soon(self._serve)

    def _serve(self) -> None:
        deadline = self._now() + BACKLOG_SECONDS_PER_TURN
        try:
            for worker in list(self._waiting):
                del self._waiting[worker]
                worker.work()
                if self._now() > deadline:
                    break
        finally:
            self._scheduled = False
            self._schedule()
