"""A browser's side of one connection, which may outlive the socket that it began on.

The game never hears that a socket was lost unless no other takes its place in time. A token lets
one other do so, once. It dies with the connection, and is replaced whenever a password was typed.
"""

import secrets
from collections import deque
from typing import NamedTuple

import msgspec
from aiohttp import WSCloseCode

from server.gateway.relay import Relay
from server.gateway.scheduling import TimerHandle
from server.gateway.web.websocket import WebSocket, read_gmcp
from server.rate_limit import RateLimit
from server.wire import Output, Readdressed, allowed_width

TOKEN_BYTES = 16
KEPT_BYTES = 32 * 1024
KEPT_FRAMES = 200
RELOAD_SECONDS = 15
"""How long a page that said it was leaving is waited for."""
RESUMES_PER_SECOND, RESUMES_AT_ONCE = 0.5, 10
MOVED = 4000
"""The close code for a socket whose session another has taken up."""
GAP = b"\r\n(Some of what happened meanwhile is left out.)\r\n"


class InputMode(NamedTuple):
    """What the next line will be taken as."""

    question: bool = False
    hidden: bool = False


class BrowserSession:
    def __init__(
        self, relay: Relay, number: int, address: str, tokens: dict[str, "BrowserSession"] | None
    ) -> None:
        """`tokens` is where it can be found again; with none, it ends with its socket."""
        self._relay = relay
        self._tokens = tokens
        self._token = ""
        self._websocket: WebSocket | None = None
        self._input = InputMode()
        self._told_input: InputMode | None = None
        self._kept: deque[tuple[bytes, InputMode]] = deque()
        """The latest text, for a client that turns out to have missed it."""
        self._kept_bytes = self._count = 0
        self._resumes = RateLimit(RESUMES_PER_SECOND, RESUMES_AT_ONCE / RESUMES_PER_SECOND)
        self._expiry: TimerHandle | None = None
        self._paused = self._ended = False
        self.connection = relay.open(number, address, self)
        self.connection.switch_gmcp(True)

    # Sockets come and go

    def may_resume(self) -> bool:
        """Each resume has the game send its whole state, so they are rationed."""
        now = self._relay.clock.now()
        if now < self._resumes.ready_at:
            return False
        self._resumes.spend(1, now)
        return True

    async def play(self, frames: WebSocket, address: str, seen: int | None = None) -> None:
        """Until that socket ends. One that resumes says how many frames of text it has `seen`."""
        self._attach(frames, address, seen)
        try:
            while (frame := await frames.receive()) and self._websocket is frames:
                self._receive_frame(*frame)
        finally:
            if self._websocket is frames:
                self._detach(frames)

    def _attach(self, frames: WebSocket, address: str, seen: int | None) -> None:
        if self._websocket:
            self._websocket.visit.on_lag = None
            self._websocket.close(MOVED)
        self._set_expiry(None)
        self._websocket, self._told_input = frames, None
        frames.visit.become_session()
        frames.visit.on_lag = self._lag
        frames.visit.hold(self._paused)
        self._lag(False)
        if address != self.connection.address:
            self.connection.address = address
            self._relay.post(Readdressed(self.connection.number, address))
        missed = max(0, self._count - (seen or 0))
        replay = list(self._kept)[-missed:] if missed else []
        if missed > len(replay):
            replay.insert(0, (GAP, InputMode()))
        self._renew_token(resumed=seen is not None, seen=self._count - len(replay))
        for text, state in replay:
            self._show(text, state)
        self._show(b"", self._input)

    def _detach(self, frames: WebSocket) -> None:
        self._websocket, frames.visit.on_lag, farewell = None, None, frames.client_close_code
        self.connection.lagging = False
        seconds = self._relay.settings.resume_seconds
        if self.connection.closing or not self._token or farewell == WSCloseCode.OK:
            self._end()
        else:
            wait = min(seconds, RELOAD_SECONDS) if farewell == WSCloseCode.GOING_AWAY else seconds
            self._set_expiry(self._relay.clock.call_later(wait, self._end))

    def _renew_token(self, resumed: bool, seen: int) -> None:
        self._revoke_token()
        if self._tokens is not None and self._websocket and not self.connection.closing:
            self._token = secrets.token_urlsafe(TOKEN_BYTES)
            self._tokens[self._token] = self
            body = {"token": self._token, "resumed": resumed, "seen": seen}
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
            connection.input_queue.feed(data)
        elif len(data) > limit:
            connection.warn(f"Your client sent a message over {limit} bytes; it was ignored.")
        elif not (connection.lagging and connection.drop_if_overrun()):
            name, body = read_gmcp(data)
            match name.lower(), body:
                case "client.window", {"width": int(width)}:
                    connection.describe(connection.client._replace(width=allowed_width(width)))
                case "client.seen", {"seen": int(seen)}:
                    self._keep_at_most(max(0, self._count - seen))
                case _:
                    connection.receive_gmcp(name, body)

    def _lag(self, lagging: bool) -> None:
        if lagging:
            self.connection.lagging = True
        else:
            self.connection.caught_up()

    # What the connection asks of us

    def decode(self, data: bytes) -> bytes:
        return data

    def send(self, output: Output) -> None:
        text, before = output.text, self._input
        question = output.question if text or output.prompt else before.question
        self._input = InputMode(question, output.hide_input)
        if before.hidden and not output.hide_input:
            self._renew_token(resumed=True, seen=self._count)
        if self._websocket:
            for name, body in output.gmcp:
                self._websocket.send_gmcp(name, body)
        if text:
            self._keep(text)
        self._show(text, self._input)

    def _keep(self, text: bytes) -> None:
        self._kept.append((text, self._input))
        self._count += 1
        self._kept_bytes += len(text)
        self._keep_at_most(KEPT_FRAMES)

    def _keep_at_most(self, frames: int) -> None:
        kept = self._kept
        while self._kept_bytes > KEPT_BYTES or len(kept) > frames:
            self._kept_bytes -= len(kept.popleft()[0])

    def _show(self, text: bytes, state: InputMode) -> None:
        if frames := self._websocket:
            if state != self._told_input:
                self._told_input = state
                frames.send_gmcp("Client.Input", msgspec.json.encode(state._asdict()))
            if text:
                frames.send_text(text)

    def unsent(self) -> int:
        return self._websocket.unsent() if self._websocket else 0

    def pause(self, paused: bool) -> None:
        self._paused = paused
        if self._websocket:
            self._websocket.visit.hold(paused)

    def close(self, linger: bool) -> None:
        self._revoke_token()
        if self._websocket:
            self.pause(False)
            self._websocket.close(WSCloseCode.OK)
        else:
            self._end()

    def abort(self) -> None:
        if self._websocket:
            self._websocket.visit.transport.abort()
        self._end()
