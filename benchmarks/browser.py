"""A WebSocket client for the load driver, which asks for everything that the play page draws.

It frames its own messages, so that the driver stays cheap and can also send bad ones.
"""

import json
import struct
from time import perf_counter

from benchmarks.client import GO_AHEAD, LoadClient

TEXT, BINARY = 1, 2
UPGRADE = (
    b"GET /ws?resumable HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: upgrade"
    b"\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)
MODULES = ("Char", "Room", "Combat", "Group", "Panel", "Links", "Reflow")
PING_SECONDS = 15
_LAST, _MASKED, _PING, _PONG = 0x80, 0x80, 9, 10


def frame(kind: int, payload: bytes) -> bytes:
    """Return a WebSocket frame. Its mask is all zeros, which leaves the payload as it is."""
    if len(payload) < 126:
        return struct.pack("!BB4x", _LAST | kind, _MASKED | len(payload)) + payload
    return struct.pack("!BBH4x", _LAST | kind, _MASKED | 126, len(payload)) + payload


SUBSCRIBE = frame(TEXT, f"Core.Supports.Set {json.dumps(MODULES)}".encode())


class BrowserClient(LoadClient):
    _unread = b""
    _upgraded = False
    _seen, _ping_at = 0, 0.0
    panels = 0
    """How many GMCP `Panel` messages this client has received."""

    def greet(self) -> None:
        self.transport.write(UPGRADE)

    def type(self, line: bytes) -> None:
        self.transport.write(frame(BINARY, line))

    def data_received(self, data: bytes) -> None:
        data, start = self._unread + data, 0
        if not self._upgraded:
            if b"\r\n\r\n" not in data:
                self._unread = data
                return
            data, self._upgraded = data.partition(b"\r\n\r\n")[2], True
            self.transport.write(frame(TEXT, b"Client.Resume {}") + SUBSCRIBE)
        while len(data) - start >= 2:
            length, body = data[start + 1], start + 2
            if length >= 126:
                body += 2 if length == 126 else 8
                length = int.from_bytes(data[start + 2 : body])
            if body + length > len(data):
                break
            self._on_frame(data[start] & ~_LAST, data[body : body + length])
            start = body + length
        self._unread = data[start:]

    def _on_frame(self, kind: int, payload: bytes) -> None:
        if kind == BINARY:
            self._count_text()
            super().data_received(payload if payload.endswith(b"\n") else payload + GO_AHEAD)
        elif kind == _PING:
            self.transport.write(frame(_PONG, payload))
        elif payload.startswith(b"Panel."):
            self.panels += 1

    def _count_text(self) -> None:
        self._seen += 1
        if (now := perf_counter()) >= self._ping_at and not self.transport.is_closing():
            self._ping_at = now + PING_SECONDS
            seen = b'Client.Seen {"seen": %d}' % self._seen
            self.transport.write(frame(TEXT, seen) + frame(TEXT, b"Core.Ping"))
