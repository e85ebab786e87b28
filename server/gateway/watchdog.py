"""Kills a game's process that hangs, while sparing one that is only busy.

Seconds are counted one check at a time and never read from a clock. So time in which the gateway
did not run either, as on a suspended machine, is not counted against the game.
"""

import math
from collections.abc import Callable
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from server.gateway.scheduling import Clock

HUNG_SECONDS = 20


class TimeLimits(Struct, frozen=True):
    """How many seconds a process is given before it is killed."""

    idle: float = HUNG_SECONDS
    """The limit for a process that sends nothing and uses no CPU."""
    busy: float = HUNG_SECONDS
    """The limit for a process that sends nothing, however much CPU it uses."""
    total: float = math.inf
    """The limit for finishing an order, even if the process answers pings meanwhile."""


class WatchedProcess(Protocol):
    """What the watchdog needs from the process that it watches."""

    def reads(self) -> int:
        """Return a count that grows whenever the process sends anything."""

    def cpu_seconds(self) -> float: ...

    def ping(self) -> None: ...

    def ask_for_stack(self) -> None: ...

    def kill(self) -> None: ...


class Watchdog:
    """Checks a process once a second, pings it when it is silent, and kills it at a limit."""

    def __init__(self, process: WatchedProcess, clock: Clock, on_check: Callable[[], None]) -> None:
        """`on_check` is called once a second, after `silent_seconds` has been updated."""
        self._process = process
        self._clock = clock
        self._on_check = on_check
        self.silent_seconds = 0
        self.killed_after = 0
        """How many seconds the watchdog waited before killing the process, or 0."""
        self._reads = 0
        self._cpu_seconds = 0.0
        self._limits = TimeLimits()
        self._idle_seconds = self._waited_seconds = 0
        self._timer = clock.call_later(1, self._check)

    def set_limits(self, limits: TimeLimits) -> None:
        """Begin a new wait with these limits. Seconds of silence so far still count."""
        self._limits, self._waited_seconds = limits, 0

    def shorten_wait(self, seconds: float) -> None:
        """Make the present wait end no later than `seconds` from now."""
        total = min(self._limits.total, self._waited_seconds + seconds)
        self._limits = replace(self._limits, total=total)

    def note_answer(self) -> None:
        self.silent_seconds = self._idle_seconds = 0

    def stop(self) -> None:
        self._timer.cancel()

    def _check(self) -> None:
        self._count_a_second()
        limits = self._limits
        seconds_left, seconds_waited = min(
            (limits.idle - self._idle_seconds, self._idle_seconds),
            (limits.busy - self.silent_seconds, self.silent_seconds),
            (limits.total - self._waited_seconds, self._waited_seconds),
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
