"""Passes one connection's input to the game, no faster than its rate limits allow.

Each step of work is small: one slice of bytes and a few lines. Whatever is left waits its turn in
the backlog, with reading paused.
"""

from typing import Protocol

from server.gateway.line_assembler import LineAssembler
from server.gateway.scheduling import Backlog, Clock, TimerHandle
from server.rate_limit import RateLimit
from server.settings import Settings
from server.wire import InputEnded, Line, ToGame

SLICE_BYTES = 512
LINES_PER_STEP = 10

# The byte rate is there to bound CPU, so it charges more for what costs more.
PROTOCOL_BYTE_COST = 8
IDLE_READ_COST = 32


class GameLink(Protocol):
    """What a connection needs from the relay: a way to message the game, and shared services."""

    settings: Settings
    clock: Clock
    backlog: Backlog
    holding: bool

    def post(self, message: ToGame) -> None: ...

    def forget(self, number: int) -> None: ...


class InputSource(Protocol):
    """The connection that an input queue reads from."""

    def decode(self, data: bytes) -> bytes:
        """Handle the protocol bytes in `data`, and return the bytes that the player typed."""

    def pause(self, paused: bool) -> None: ...

    def warn(self, reason: str) -> None: ...


class InputQueue:
    """The bytes and lines of one connection that have not yet been sent to the game."""

    __slots__ = (
        "_byte_rate",
        "_end_told",
        "_line_rate",
        "_lines",
        "_link",
        "_now",
        "_number",
        "_paused",
        "_source",
        "_timer",
        "_unread",
        "_waiting",
        "ended",
    )

    def __init__(self, link: GameLink, number: int, source: InputSource) -> None:
        self._link = link
        self._number = number
        self._source: InputSource | None = source
        self._now = link.clock.now
        self._unread = b""
        self._lines = LineAssembler(link.settings.line_length)
        self._waiting: list[str] = []
        self._byte_rate = RateLimit(link.settings.input_bytes_per_second)
        self._line_rate = RateLimit(link.settings.commands_per_second)
        self._timer: TimerHandle | None = None
        self._paused = self._end_told = self.ended = False

    def feed(self, data: bytes) -> None:
        """Take bytes from the socket, and process as many as the limits allow now."""
        self._unread += data
        self.work()

    def charge(self, protocol_bytes: int) -> float:
        """Count input that bypassed `feed` against the byte rate.

        Returns the seconds until more may be read.
        """
        now = self._now()
        self._byte_rate.spend(max(protocol_bytes * PROTOCOL_BYTE_COST, IDLE_READ_COST), now)
        return max(0, self._byte_rate.ready_at - now)

    def end(self) -> None:
        """Note that the client will send no more. The game is told after the last waiting line."""
        self.ended = True
        self.work()

    def resume(self, discard: bool) -> None:
        """Start sending lines again after a pause, first dropping those that wait if `discard`.

        The game may be a new one, so it is told again if the input has ended.
        """
        if discard:
            self._unread = b""
            self._waiting.clear()
        self._end_told = False
        if self._waiting or self._paused or self.ended:
            self._link.backlog.add(self)

    def stop(self) -> None:
        """Drop all waiting input, and process no more."""
        self._source = None
        self._unread = b""
        self._waiting.clear()
        self._set_timer(None)

    def work(self) -> None:
        """Decode one slice of bytes, send the game a few lines, and schedule the rest."""
        source, now = self._source, self._now()
        if source is None:
            return
        waiting, line_rate, link = self._waiting, self._line_rate, self._link
        may_send = not link.holding and now >= line_rate.ready_at
        if self._unread and now >= self._byte_rate.ready_at and not (waiting and may_send):
            self._read(source, now)
        allowance = LINES_PER_STEP if may_send else 0
        while waiting and allowance and now >= line_rate.ready_at:
            allowance -= 1
            line_rate.spend(1, now)
            link.post(Line(self._number, waiting.pop(0)))
        if (waiting or self._unread or self._paused or self.ended) and self._source:
            self._schedule_rest(source, now)

    def _read(self, source: InputSource, now: float) -> None:
        data, self._unread = self._unread[:SLICE_BYTES], self._unread[SLICE_BYTES:]
        typed = source.decode(data)
        if self._source is None:
            return
        cost = len(typed) + (len(data) - len(typed)) * PROTOCOL_BYTE_COST
        lines = self._lines.feed(typed)
        if self._waiting or not lines:
            cost = max(cost, IDLE_READ_COST)
        self._byte_rate.spend(cost, now)
        self._waiting += lines
        if self._lines.overflowed:
            self._lines.overflowed = False
            limit = self._link.settings.line_length
            source.warn(f"That line was over {limit} characters long, so it was ignored.")

    def _schedule_rest(self, source: InputSource, now: float) -> None:
        """Cut the waiting lines to their limit, and arrange another call of `work` for them."""
        link = self._link
        self._trim_queue(source, now)
        if self._paused != bool(self._unread):
            self._paused = not self._paused
            if not self.ended:
                source.pause(self._paused)
        due = [self._byte_rate.ready_at] if self._unread else []
        if self._waiting and not link.holding:
            due.append(self._line_rate.ready_at)
        if not due:
            if self.ended and not self._end_told and not link.holding:
                self._end_told = True
                link.post(InputEnded(self._number))
        elif min(due) <= now:
            link.backlog.add(self)
        else:
            self._set_timer(link.clock.call_later(max(min(due) - now, 0.001), self._wake))

    def _trim_queue(self, source: InputSource, now: float) -> None:
        most = self._link.settings.queued_lines
        room = most + (0 if self._link.holding else self._line_rate.available(now))
        if len(self._waiting) > room:
            del self._waiting[int(room) :]
            source.warn(f"Too many commands at once: {most} wait, the rest were dropped.")

    def _wake(self) -> None:
        self._timer = None
        self._link.backlog.add(self)

    def _set_timer(self, timer: TimerHandle | None) -> None:
        if self._timer is not None:
            self._timer.cancel()
        self._timer = timer
