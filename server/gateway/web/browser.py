"""A browser's session, which can continue on a new WebSocket after its socket is lost.

The game is told of a lost socket only if no other replaces it in time. The new socket must present
the session's token, which works once. The token ends with the connection, and is replaced whenever
a password has been typed.
"""

import secrets
from collections import deque
from contextlib import suppress
from typing import Annotated

import msgspec
from aiohttp import WSCloseCode
from msgspec import Struct

from server.gateway.relay import Relay
from server.gateway.scheduling import TimerHandle
from server.gateway.web.websocket import WebSocket, read_gmcp
from server.rate_limit import RateLimit
from server.wire import Output, Readdressed, RequestPart, allowed_width

TOKEN_BYTES = 16
KEPT_BYTES = 32 * 1024
KEPT_FRAMES = 200
RELOAD_SECONDS = 15
"""How long a session waits for a page that closed its socket to reload or navigate."""
RESUMES_PER_SECOND, RESUMES_AT_ONCE = 0.5, 10
MOVED = 4000
"""The close code for a socket whose session has been resumed on another socket."""
GAP = b"\r\n(Some of what happened meanwhile is left out.)\r\n"
_COUNT = Annotated[int, msgspec.Meta(ge=0, lt=2**53)]
_REQUEST_PART = tuple[_COUNT, _COUNT, str, bool]


class InputMode(Struct, frozen=True):
    """Whether the next typed line answers a question, and whether it is a password."""

    question: bool = False
    hidden: bool = False


class BrowserSession:
    """The `Peer` of a browser's connection. It keeps recent output to replay on a resume."""

    def __init__(
        self, relay: Relay, number: int, address: str, tokens: dict[str, "BrowserSession"] | None
    ) -> None:
        """`tokens` is the table of resumable sessions. With None, this ends with its socket."""
        self._relay = relay
        self._tokens = tokens
        self._token = ""
        self._websocket: WebSocket | None = None
        self._input_mode = InputMode()
        self._sent_input_mode: InputMode | None = None
        self._kept: deque[tuple[bytes, InputMode]] = deque()
        """The latest frames of text, to replay to a client that missed them."""
        self._kept_bytes = self._frames_sent = self._frames_received = 0
        self._resumes = RateLimit(RESUMES_PER_SECOND, RESUMES_AT_ONCE / RESUMES_PER_SECOND)
        self._expiry: TimerHandle | None = None
        self._paused = self._ended = False
        self.connection = relay.open(number, address, self)
        self.connection.switch_gmcp(True)

    # Sockets come and go

    def may_resume(self) -> bool:
        """Count one resume, and return whether it is within the rate limit.

        Resumes are limited because each makes the game send its whole state.
        """
        now = self._relay.clock.now()
        if now < self._resumes.ready_at:
            return False
        self._resumes.spend(1, now)
        return True

    async def play(self, websocket: WebSocket, address: str, seen: int | None = None) -> None:
        """Run the session on a WebSocket until that socket ends or is replaced.

        When resuming, `seen` is how many frames of text the client has already received.
        """
        self._attach(websocket, address, seen)
        try:
            while (frame := await websocket.receive()) and self._websocket is websocket:
                self._receive_frame(*frame)
        finally:
            if self._websocket is websocket:
                self._detach(websocket)

    def _attach(self, websocket: WebSocket, address: str, seen: int | None) -> None:
        """Switch to a new socket, give it a new token, and replay the text that it missed."""
        if self._websocket:
            self._websocket.http.on_lag = None
            self._websocket.close(MOVED)
        self._set_expiry(None)
        self._websocket, self._sent_input_mode = websocket, None
        websocket.http.become_session()
        websocket.http.on_lag = self._lag
        websocket.http.hold(self._paused)
        self._lag(False)
        if address != self.connection.address:
            self.connection.address = address
            self._relay.post(Readdressed(self.connection.number, address))
        missed = max(0, self._frames_sent - (seen or 0))
        replay = list(self._kept)[-missed:] if missed else []
        if missed > len(replay):
            replay.insert(0, (GAP, InputMode()))
        self._renew_token(resumed=seen is not None, seen=self._frames_sent - len(replay))
        for text, mode in replay:
            self._show(text, mode)
        self._show(b"", self._input_mode)

    def _detach(self, websocket: WebSocket) -> None:
        """Handle the loss of the socket: end the session, or wait for it to be resumed."""
        self._websocket = websocket.http.on_lag = None
        close_code = websocket.client_close_code
        self.connection.lagging = False
        seconds = self._relay.settings.resume_seconds
        if self.connection.closing or not self._token or close_code == WSCloseCode.OK:
            self._end()
        else:
            wait = min(seconds, RELOAD_SECONDS) if close_code == WSCloseCode.GOING_AWAY else seconds
            self._set_expiry(self._relay.clock.call_later(wait, self._end))

    def _renew_token(self, resumed: bool, seen: int) -> None:
        self._revoke_token()
        if self._tokens is not None and self._websocket and not self.connection.closing:
            self._token = secrets.token_urlsafe(TOKEN_BYTES)
            self._tokens[self._token] = self
            body = {"token": self._token, "resumed": resumed, "seen": seen}
            body["received"] = self._frames_received
            self._websocket.send_gmcp("Client.Session", msgspec.json.encode(body))

    def _revoke_token(self) -> None:
        if self._tokens is not None:
            self._tokens.pop(self._token, None)
        self._token = ""

    def _set_expiry(self, timer: TimerHandle | None) -> None:
        if self._expiry is not None:
            self._expiry.cancel()
        self._expiry = timer

    def _end(self) -> None:
        if not self._ended:
            self._ended = True
            self._revoke_token()
            self._set_expiry(None)
            self.connection.lost()

    # What the client sends

    def _receive_frame(self, data: bytes, is_gmcp: bool) -> None:
        connection, limit = self.connection, self._relay.settings.subnegotiation_bytes
        if connection.closing:
            return
        if not is_gmcp:
            self._frames_received += 1
            connection.input_queue.feed(data)
        elif len(data) > limit:
            connection.warn(f"Your client sent a message over {limit} bytes; it was ignored.")
        elif not (connection.lagging and connection.drop_if_overrun()):
            name, body = read_gmcp(data)
            match name.lower(), body:
                case "client.window", {"width": int(width)}:
                    connection.describe(connection.client._replace(width=allowed_width(width)))
                case "client.seen", {"seen": int(seen)}:
                    self._keep_at_most(max(0, self._frames_sent - seen))
                case "workshop.request", list():
                    self._pass_on_request(body)
                case _:
                    connection.receive_gmcp(name, body)

    def _pass_on_request(self, body: list[object]) -> None:
        """Give the game a part of a request. The page asks again for what a restart drops."""
        if self.connection.ticket and not self._relay.holding:
            with suppress(msgspec.ValidationError):
                number, index, text, more = msgspec.convert(body, _REQUEST_PART)
                self._relay.post(RequestPart(self.connection.number, number, index, text, more))

    def _lag(self, lagging: bool) -> None:
        if lagging:
            self.connection.lagging = True
        else:
            self.connection.caught_up()

    # What the connection asks of us

    def decode(self, data: bytes) -> bytes:
        return data

    def send(self, output: Output) -> None:
        text, before = output.text, self._input_mode
        question = output.question if text or output.prompt else before.question
        self._input_mode = InputMode(question, output.hide_input)
        if before.hidden and not output.hide_input:
            self._renew_token(resumed=True, seen=self._frames_sent)
        if self._websocket:
            for name, body in output.gmcp:
                self._websocket.send_gmcp(name, body)
        if text:
            self._keep(text)
        self._show(text, self._input_mode)

    def _keep(self, text: bytes) -> None:
        self._kept.append((text, self._input_mode))
        self._frames_sent += 1
        self._kept_bytes += len(text)
        self._keep_at_most(KEPT_FRAMES)

    def _keep_at_most(self, most: int) -> None:
        kept = self._kept
        while self._kept_bytes > KEPT_BYTES or len(kept) > most:
            self._kept_bytes -= len(kept.popleft()[0])

    def _show(self, text: bytes, mode: InputMode) -> None:
        if websocket := self._websocket:
            if mode != self._sent_input_mode:
                self._sent_input_mode = mode
                websocket.send_gmcp("Client.Input", msgspec.json.encode(mode))
            if text:
                websocket.send_text(text)

    def unsent(self) -> int:
        return self._websocket.unsent() if self._websocket else 0

    def pause(self, paused: bool) -> None:
        self._paused = paused
        if self._websocket:
            self._websocket.http.hold(paused)

    def close(self, linger: bool) -> None:
        self._revoke_token()
        if self._websocket:
            self.pause(False)
            self._websocket.close(WSCloseCode.OK)
        else:
            self._end()

    def abort(self) -> None:
        if self._websocket:
            self._websocket.http.transport.abort()
        self._end()
