"""One connection's life, and the pace at which its input reaches the game.

Each step of work is small: one slice of bytes and a few lines. What is left waits its turn in the
backlog, with reading paused.
"""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple, cast

import structlog

from server.gateway.pacing import Backlog, Clock, Timer
from server.gateway.telnet.lines import LineAssembler
from server.gateway.telnet.options import Options
from server.gateway.telnet.sender import Sender
from server.gateway.telnet.sequences import Parser, Parsers
from server.rates import Rate
from server.settings import Settings
from server.wire import Closed, Described, InputEnded, Line, Opened, Output, ToGame, Warned

SLICE_BYTES = 512
LINES_PER_STEP = 10
LINGER_SECONDS = 2.0
WARNING_GAP_SECONDS = 1.0
ENDLESS_FACTOR = 8
"""A subnegotiation this many times its limit is taken never to end."""

# The byte rate is there to bound CPU, so it charges more for what costs more.
SEQUENCE_BYTE_COST = 8
IDLE_READ_COST = 32

_IAC = 255

log = structlog.get_logger()


class Shared(NamedTuple):
    """What all the connections of one network use."""

    settings: Settings
    post: Callable[[ToGame], None]
    listing: Callable[[], Mapping[str, str]]
    clock: Clock
    backlog: Backlog
    parsers: Parsers
    connections: dict[int, "Connection"]
    lost: Callable[[int], None]


class Connection(asyncio.Protocol):
    __slots__ = (
        "_address",
        "_behind",
        "_byte_rate",
        "_closing",
        "_end_told",
        "_input_ended",
        "_line_rate",
        "_lines",
        "_now",
        "_number",
        "_options",
        "_parser",
        "_paused",
        "_post",
        "_sender",
        "_shared",
        "_timer",
        "_tls",
        "_transport",
        "_unparsed",
        "_waiting",
        "_warned_at",
    )

    def __init__(self, shared: Shared, number: int, address: str, tls: bool) -> None:
        self._shared = shared
        self._post = shared.post
        self._now = shared.clock.now
        self._number = number
        self._address = address
        self._tls = tls
        self._unparsed = b""
        self._parser: Parser | None = None
        self._lines = LineAssembler(shared.settings.line_length)
        self._waiting: list[str] = []
        self._byte_rate = Rate(shared.settings.input_bytes_per_second)
        self._line_rate = Rate(shared.settings.commands_per_second)
        self._timer: Timer | None = None
        self._warned_at: dict[str, float] = {}
        self._end_told = self._paused = self._behind = self._input_ended = self._closing = False

    # What the transport tells us

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        limit = self._shared.settings.unread_output_bytes
        self._transport.set_write_buffer_limits(high=limit, low=limit - 1)
        self._sender = Sender(self._transport)
        self._options = Options(self._sender, self._shared.listing, self._tls)
        self._shared.connections[self._number] = self
        self._options.offer()
        self._post(Opened(self._number, self._address))

    def data_received(self, data: bytes) -> None:
        if not self._closing:
            self._unparsed += data
            self.work()
        elif len(data) > SLICE_BYTES:
            self._pause(True)

    def eof_received(self) -> bool:
        """Stay open for lines still waiting, except under TLS, which cannot be half closed."""
        self._input_ended = True
        if self._closing or self._tls:
            return False
        self._plan(self._now())
        return True

    def pause_writing(self) -> None:
        self._behind = True

    def resume_writing(self) -> None:
        self._behind = False

    def connection_lost(self, exc: Exception | None) -> None:
        if self._number in self._shared.connections:
            self._stop_playing()
            self._set_timer(None)
            self._shared.lost(self._number)

    # What the game asks of us

    def output(self, output: Output) -> None:
        if self._closing:
            return
        if self._behind:
            self._drop_slow_reader()
        else:
            self._sender.output(output)

    def close(self, linger: bool = True) -> None:
        """Lingering waits for the client's own close; input left unread would reset the link."""
        transport = self._transport
        if not self._closing:
            self._sender.finish()
            self._stop_playing()
            self._set_timer(self._shared.clock.call_later(LINGER_SECONDS, self.abort))
        if transport.is_closing():
            return
        if linger and not self._input_ended and transport.can_write_eof():
            self._pause(False)
            with suppress(OSError):
                transport.write_eof()
        else:
            transport.close()

    def abort(self) -> None:
        self._transport.abort()

    # Input

    def work(self) -> None:
        now = self._now()
        waiting, line_rate = self._waiting, self._line_rate
        if (
            self._unparsed
            and now >= self._byte_rate.ready_at
            and not (waiting and self._may_run(now))
        ):
            self._parse(now)
        allowance = LINES_PER_STEP
        while waiting and allowance and self._may_run(now):
            allowance -= 1
            line_rate.spend(1, now)
            self._post(Line(self._number, waiting.pop(0)))
        if waiting or self._unparsed or self._paused or self._input_ended:
            self._plan(now)

    def _may_run(self, now: float) -> bool:
        return now >= self._line_rate.ready_at

    def _parse(self, now: float) -> None:
        data, self._unparsed = self._unparsed[:SLICE_BYTES], self._unparsed[SLICE_BYTES:]
        cost = len(data)
        if self._parser is not None or _IAC in data:
            data = self._take_sequences(data, now)
            cost += (cost - len(data)) * (SEQUENCE_BYTE_COST - 1)
        lines = self._lines.feed(data)
        if self._waiting or not lines:
            cost = max(cost, IDLE_READ_COST)
        self._byte_rate.spend(cost, now)
        self._waiting += lines
        if self._lines.overflowed:
            self._lines.overflowed = False
            limit = self._shared.settings.line_length
            self._warn(f"That line was over {limit} characters long, so it was ignored.", now)

    def _take_sequences(self, data: bytes, now: float) -> bytes:
        """Act on the telnet sequences in `data`, and return what was typed between them."""
        options, parsers = self._options, self._shared.parsers
        parser = self._parser or parsers.borrow()
        typed, commands, oversized = parser.split(data)
        self._parser = parser if parser.sequence_length else None
        if self._parser is None:
            parsers.give_back(parser)
        before = options.client
        for command in commands:
            options.receive(command)
        limit = self._shared.settings.subnegotiation_bytes
        if parser.sequence_length > limit * ENDLESS_FACTOR:
            self._drop("Your client sent a telnet message with no end.")
        elif commands and self._behind:
            self._drop_slow_reader()
        if options.wants_state or options.client != before:
            options.wants_state = False
            self._post_while_open(Described(self._number, options.client))
        if oversized:
            self._warn(
                f"Your client sent a telnet message over {limit} bytes; it was ignored.", now
            )
        return b"" if self._closing else typed

    def _plan(self, now: float) -> None:
        """Bound what waits, and arrange to come back for it."""
        self._trim_queue(now)
        if self._closing:
            return
        self._pause(bool(self._unparsed))
        due = [self._byte_rate.ready_at] if self._unparsed else []
        if self._waiting:
            due.append(self._line_rate.ready_at)
        if not due:
            if self._input_ended and not self._end_told:
                self._end_told = True
                self._post(InputEnded(self._number))
        elif min(due) <= now:
            self._shared.backlog.add(self)
        else:
            self._set_timer(self._shared.clock.call_later(max(min(due) - now, 0.001), self._wake))

    def _trim_queue(self, now: float) -> None:
        queued_lines = self._shared.settings.queued_lines
        room = queued_lines + self._line_rate.available(now)
        if len(self._waiting) > room:
            del self._waiting[int(room) :]
            self._warn(
                f"Too many commands at once: {queued_lines} wait, the rest were dropped.", now
            )

    def _wake(self) -> None:
        self._timer = None
        self._shared.backlog.add(self)

    def _set_timer(self, timer: Timer | None) -> None:
        if self._timer is not None:
            self._timer.cancel()
        self._timer = timer

    def _pause(self, paused: bool) -> None:
        if paused != self._paused and not self._input_ended and not self._transport.is_closing():
            self._paused = paused
            if paused:
                self._transport.pause_reading()
            else:
                self._transport.resume_reading()

    # Refusals, and the end

    def _warn(self, message: str, now: float) -> None:
        last = self._warned_at.get(message)
        self._warned_at[message] = now
        if last is None or now - last >= WARNING_GAP_SECONDS:
            log.info("input refused", address=self._address, reason=message)
            self._post_while_open(Warned(self._number, message))

    def _drop_slow_reader(self) -> None:
        self._drop("Your client has stopped reading what the game sends.")

    def _drop(self, reason: str) -> None:
        log.info("connection dropped", address=self._address, reason=reason)
        self._sender.output(
            Output(self._number, f"\r\n{reason} Disconnecting.\r\n".encode(), prompt=False)
        )
        self.close()

    def _stop_playing(self) -> None:
        if self._closing:
            return
        self._closing = True
        self._unparsed = b""
        self._waiting.clear()
        if self._parser is not None:
            self._shared.parsers.give_back(self._parser)
            self._parser = None
        self._post(Closed(self._number))

    def _post_while_open(self, message: ToGame) -> None:
        if not self._closing:
            self._post(message)
