"""Limits the rate, size and duration of what aiohttp reads from one socket on the web port."""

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
"""The limit on one header. It is large, since one holds all the cookies of the host."""


class HttpConnection(asyncio.Protocol):
    """One socket on the web port, which passes bytes on to aiohttp at a limited rate.

    It is cut off after a short time or a few requests, unless it becomes a player's WebSocket.
    """

    def __init__(
        self, relay: Relay, address: str, http: asyncio.Protocol, release_slot: Callable[[], None]
    ) -> None:
        """`release_slot` stops this socket counting against the limits on HTTP connections."""
        self.address = address
        self.on_lag: Callable[[bool], None] | None = None
        self._relay = relay
        self._http = http
        self._release_slot = release_slot
        self._rate = RateLimit(relay.settings.input_bytes_per_second)
        self._unread = b""
        self._received = 0
        self._held = self._paused = self._lost = False
        self._deadline: TimerHandle | None = None
        self._wake: TimerHandle | None = None

    def become_session(self) -> None:
        """Lift the limits on HTTP connections, since a player's own limits now apply."""
        self._release_slot()
        self._cut_off_after(None)

    def close(self, seconds: float) -> None:
        """Close the socket, and abort it after `seconds` if the client does not read the rest."""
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
        """Count `cost` bytes against the socket's input rate."""
        self._rate.spend(cost, self._relay.clock.now())

    def hold(self, held: bool) -> None:
        """Stop or resume passing input to aiohttp."""
        self._held = held
        self._relay.backlog.add(self)

    def work(self) -> None:
        """Pass one slice of waiting input to aiohttp, if the rate allows, and schedule the rest."""
        if self.transport.is_closing():
            return
        clock = self._relay.clock
        if self._unread and not self._held and clock.now() >= self._rate.ready_at:
            data, self._unread = self._unread[:SLICE_BYTES], self._unread[SLICE_BYTES:]
            self.charge(max(len(data), IDLE_READ_COST))
            self._http.data_received(data)
        if self._paused != bool(self._unread) and not self.transport.is_closing():
            self._paused = not self._paused
            if self._paused:
                self.transport.pause_reading()
            else:
                self.transport.resume_reading()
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
