"""The gateway's clock, which tests can replace, and the backlog that shares out its time."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol

from msgspec import Struct

BACKLOG_SECONDS_PER_TURN = 0.002


class TimerHandle(Protocol):
    """A scheduled call that can be cancelled."""

    def cancel(self) -> object: ...


def _call_later(seconds: float, callback: Callable[[], object]) -> TimerHandle:
    return asyncio.get_running_loop().call_later(seconds, callback)


class Clock(Struct, frozen=True):
    """The functions by which the gateway reads the time and schedules calls."""

    now: Callable[[], float] = time.monotonic
    call_later: Callable[[float, Callable[[], object]], TimerHandle] = _call_later


REAL_CLOCK = Clock()


class BacklogTask(Protocol):
    """Something with work left over, which the backlog calls a step at a time."""

    def work(self) -> None:
        """Do one small step."""


class Backlog:
    """Runs tasks with leftover work in rotation, for a bounded part of each turn of the loop."""

    def __init__(self, clock: Clock) -> None:
        self._now = clock.now
        self._waiting: dict[BacklogTask, None] = {}
        self._scheduled = False

    def add(self, task: BacklogTask) -> None:
        """Have the task's `work` called once, soon."""
        self._waiting[task] = None
        self._schedule()

    def _schedule(self) -> None:
        if self._waiting and not self._scheduled:
            self._scheduled = True
            asyncio.get_running_loop().call_soon(self._serve)

    def _serve(self) -> None:
        deadline = self._now() + BACKLOG_SECONDS_PER_TURN
        try:
            for task in list(self._waiting):
                del self._waiting[task]
                task.work()
                if self._now() > deadline:
                    break
        finally:
            self._scheduled = False
            self._schedule()
