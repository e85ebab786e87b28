"""One socket on the web port. aiohttp speaks on it, but reads only at the pace that we set."""

import asyncio
from collections.abc import Callable
from typing import cast

from server.gateway.input_queue import IDLE_READ_COST, SLICE_BYTES
from server.gateway.relay import Relay
from server.gateway.scheduling import TimerHandle
from server.rate_limit import RateLimit

LONGEST_HTTP_SECONDS = 20.0
MOST_REQUEST_BYTES = 256 * 1024
LONGEST_HEADER_BYTES = 120 * 1024
"""A browser sends the cookies of every site on the host, whatever its port, in one header."""


class HttpConnection(asyncio.Protocol):
    """It is cut off after a short time and a few requests, unless it comes to carry a session."""

    def __init__(
        self, relay: Relay, address: str, http: asyncio.Protocol, leave: Callable[[], None]
    ) -> None:
        """`leave` gives up its place among the visits."""
        self.address = address
        self.on_lag: Callable[[bool], None] | None = None
        self._relay = relay
        self._http = http
        self._release_slot = leave
        self._rate = RateLimit(relay.settings.input_bytes_per_second)
        self._unread = b""
        self._received = 0
        self._held = self._paused = self._lost = False
        self._deadline: TimerHandle | None = None
        self._wake: TimerHandle | None = None

    def become_session(self) -> None:
        """From now on a session's own limits apply."""
        self._release_slot()
        self._cut_off_after(None)

    def close(self, seconds: float) -> None:
        """A close alone would wait for ever on a client that does not read."""
        if not self._lost:
            self._cut_off_after(seconds)
            self.transport.close()

    def _cut_off_after(self, seconds: float | None) -> None:
        if self._deadline is not None:
            self._deadline.cancel()
        later = self._relay.clock.call_later
        self._deadline = None if seconds is None else later(seconds, self.transport.abort)

    @property
    def has_room_for_request(self) -> bool:
        """Whether one more request, with the longest header, would stay within the byte limit."""
        return self._received <= MOST_REQUEST_BYTES // 2

    def charge(self, cost: int) -> None:
        self._rate.spend(cost, self._relay.clock.now())

    def hold(self, held: bool) -> None:
        self._held = held
        self._relay.backlog.add(self)

    def work(self) -> None:
        if self.transport.is_closing():
            return
        clock = self._relay.clock
        if self._unread and not self._held and clock.now() >= self._rate.ready_at:
            data, self._unread = self._unread[:SLICE_BYTES], self._unread[SLICE_BYTES:]
            self.charge(max(len(data), IDLE_READ_COST))
            self._http.data_received(data)
        if self._paused != bool(self._unread) and not self.transport.is_closing():
            self._paused = not self._paused
            (self.transport.pause_reading if self._paused else self.transport.resume_reading)()
        if self._unread and not self._held:
            self._schedule_work(self._rate.ready_at - clock.now())

    def _schedule_work(self, seconds: float) -> None:
        if self._wake is not None:
            self._wake.cancel()
        if seconds <= 0:
            self._relay.backlog.add(self)
        else:
            self._wake = self._relay.clock.call_later(max(seconds, 0.001), self.work)

    # What the transport tells us

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self._cut_off_after(LONGEST_HTTP_SECONDS)
        self._http.connection_made(transport)

    def data_received(self, data: bytes) -> None:
        self._unread += data
        self._received += len(data)
        if self._deadline is not None and self._received > MOST_REQUEST_BYTES:
            self.transport.abort()
        self.work()

    def pause_writing(self) -> None:
        self._http.pause_writing()
        if self.on_lag:
            self.on_lag(True)

    def resume_writing(self) -> None:
        self._http.resume_writing()
        if self.on_lag:
            self.on_lag(False)

    def connection_lost(self, exc: Exception | None) -> None:
        self.become_session()
        self._unread, self._lost = b"", True
        self._http.connection_lost(exc)
