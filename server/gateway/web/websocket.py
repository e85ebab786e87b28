"""Reads and writes a player's WebSocket: binary frames carry text, and text frames carry GMCP."""

import asyncio
import sys
from contextlib import suppress

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web

from server.gateway.connection import LAGGING_BYTES
from server.gateway.input_queue import PROTOCOL_BYTE_COST
from server.gateway.web.http_connection import HttpConnection

SUBPROTOCOL = "gmcp.mudstandards.org"
HEARTBEAT_SECONDS = 30.0
CLOSING_SECONDS = 2.0
LARGEST_FRAME_BYTES = 256 * 1024
# The bytes that any frame is charged against the input rate, however short it is. GMCP costs more,
# since it can ask for the full state.
FRAME_COST, GMCP_COST = 128, 1024


def read_gmcp(frame: bytes) -> tuple[str, object]:
    """Return a GMCP frame's name and body. The body is None if missing, broken or too deep."""
    name, _, body = frame.partition(b" ")
    try:
        return name.decode("ascii", "replace"), msgspec.json.decode(body)
    except (ValueError, RecursionError):
        return name.decode("ascii", "replace"), None


class WebSocket:
    """One aiohttp WebSocket, with sends that keep their order and need not be awaited."""

    def __init__(self, http: HttpConnection) -> None:
        self.http = http
        self.client_close_code: int | None = None
        """The code in the client's close frame, if it sent one."""
        # Compression can leak secrets under TLS. The session bounds what waits to be read, so
        # aiohttp need never hold a write back.
        self.response = web.WebSocketResponse(
            protocols=[SUBPROTOCOL],
            compress=False,
            autoping=False,
            autoclose=False,
            decode_text=False,
            heartbeat=HEARTBEAT_SECONDS,
            timeout=CLOSING_SECONDS,
            max_msg_size=LARGEST_FRAME_BYTES,
            writer_limit=sys.maxsize,
        )
        self._waiting: list[tuple[bytes, WSMsgType]] = []
        self._close_code: int | None = None
        self._writing: asyncio.Task[None] | None = None

    async def open(self, request: web.BaseRequest) -> None:
        await self.response.prepare(request)
        self.http.transport.set_write_buffer_limits(high=LAGGING_BYTES, low=0)

    async def receive(self) -> tuple[bytes, bool] | None:
        """Return the next frame's data and whether it is GMCP, or None once the socket ends."""
        while True:
            kind, data, _ = await self.response.receive()
            self.http.charge(FRAME_COST)
            if kind is WSMsgType.BINARY:
                return data, False
            if kind is WSMsgType.TEXT:
                self.http.charge(GMCP_COST + len(data) * PROTOCOL_BYTE_COST)
                return data, True
            if kind is WSMsgType.PING:
                if self.unsent() <= LAGGING_BYTES:
                    self._send(bytes(data), WSMsgType.PONG)
            elif kind is not WSMsgType.PONG:
                if kind is WSMsgType.CLOSE:
                    # aiohttp would answer every code with 1000, which tells the page that its
                    # session is over. Firefox delivers that answer to a page that is reloading.
                    self.client_close_code = data
                    self.close(data or WSCloseCode.GOING_AWAY)
                return None

    def send_text(self, text: bytes) -> None:
        self._send(text, WSMsgType.BINARY)

    def send_gmcp(self, name: str, body: bytes) -> None:
        self._send(b"%b %b" % (name.encode(), body) if body else name.encode(), WSMsgType.TEXT)

    def unsent(self) -> int:
        transport = self.http.transport
        return 0 if transport.is_closing() else transport.get_write_buffer_size()

    def close(self, code: int) -> None:
        """Send a close frame after everything that has already been sent."""
        if self._close_code is None:
            self._close_code = code
            self._start_writing()

    async def finish(self) -> None:
        """Wait briefly for the last writes, then close the socket even if the client is not
        reading.
        """
        try:
            if self._writing:
                await asyncio.wait_for(self._writing, CLOSING_SECONDS)
        except TimeoutError:
            pass
        finally:
            self.http.close(CLOSING_SECONDS)

    def _send(self, data: bytes, kind: WSMsgType) -> None:
        if self._close_code is None:
            self._waiting.append((data, kind))
            self._start_writing()

    def _start_writing(self) -> None:
        if self._writing is None:
            self._writing = asyncio.create_task(self._write())

    async def _write(self) -> None:
        with suppress(ConnectionError):
            for data, kind in self._waiting:
                await self.response.send_frame(data, kind)
            if self._close_code is not None:
                await self.response.close(code=self._close_code, drain=False)
        self._waiting.clear()
        self._writing = None
