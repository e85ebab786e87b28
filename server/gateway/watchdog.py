"""Tells a game's process that hangs from one that is only busy.

Seconds are counted one check at a time and never read from a clock. So time in which the gateway
did not run either, as on a suspended machine, is not held against the game.
"""

import math
from collections.abc import Callable
from typing import NamedTuple, Protocol

from server.gateway.scheduling import Clock

HUNG_SECONDS = 20


class TimeLimits(NamedTuple):
    """How many seconds a process is given before it is killed."""

    idle: float = HUNG_SECONDS
    """While it sends nothing and uses no CPU."""
    busy: float = HUNG_SECONDS
    """While it sends nothing, however hard it works."""
    total: float = math.inf
    """To do what it was asked, even if it answers pings meanwhile."""


class WatchedProcess(Protocol):
    def reads(self) -> int:
        """A count that grows whenever the process sends anything."""

    def cpu_seconds(self) -> float: ...

    def ping(self) -> None: ...

    def ask_for_stack(self) -> None: ...

    def kill(self) -> None: ...


class Watchdog:
    def __init__(self, process: WatchedProcess, clock: Clock, checked: Callable[[], None]) -> None:
        """`checked` is called once a second, when `silent_seconds` is up to date."""
        self._process = process
        self._clock = clock
        self._on_check = checked
        self.silent_seconds = 0
        self.killed_after = 0
        """The seconds that the process was waited for, if it has been killed for that."""
        self._reads = 0
        self._cpu_seconds = 0.0
        self._limits = TimeLimits()
        self._idle_seconds = self._waited_seconds = 0
        self._timer = clock.call_later(1, self._check)

    def set_limits(self, patience: TimeLimits) -> None:
        """Begin a new wait. A process that is silent already gains no time by it."""
        self._limits, self._waited_seconds = patience, 0

    def shorten_wait(self, seconds: float) -> None:
        """End the present wait within `seconds` from now."""
        in_all = min(self._limits.total, self._waited_seconds + seconds)
        self._limits = self._limits._replace(total=in_all)

    def note_answer(self) -> None:
        self.silent_seconds = self._idle_seconds = 0

    def stop(self) -> None:
        self._timer.cancel()

    def _check(self) -> None:
        self._count_a_second()
        patience = self._limits
        seconds_left, seconds_waited = min(
            (patience.idle - self._idle_seconds, self._idle_seconds),
            (patience.busy - self.silent_seconds, self.silent_seconds),
            (patience.total - self._waited_seconds, self._waited_seconds),
        )
        if seconds_left <= 0:
            self.killed_after = seconds_waited
            self._process.kill()
            return
        self._timer = self._clock.call_later(1, self._check)
        if self.silent_seconds == 1:
            self._process.ping()
        elif self.silent_seconds and seconds_left <= 1:
            self._process.ask_for_stack()
        self._on_check()

    def _count_a_second(self) -> None:
        self._waited_seconds += 1
        if (reads := self._process.reads()) != self._reads:
            self._reads = reads
            self.note_answer()
            return
        self.silent_seconds += 1
        cpu_seconds = self._process.cpu_seconds()
        # In its last second the process logs its stack, and that is not progress.
        has_worked = cpu_seconds != self._cpu_seconds and self._idle_seconds + 1 < self._limits.idle
        self._idle_seconds = 0 if has_worked else self._idle_seconds + 1
        self._cpu_seconds = cpu_seconds
