"""One connection, as the game sees it: what waits to be sent, and who hears the next line."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import msgspec

from server.screen.gmcp import Message
from server.screen.text import Display, Tone, styled, table
from server.wire import Batcher, Client, Close, Output, ToGateway

if TYPE_CHECKING:
    from server.game.player import Player

# A message to thousands is spread over several turns of the loop, and replies go ahead of it.
WRITES_PER_TURN = 50


class Disconnected(Exception):
    """The connection ended while a question was waiting for its answer."""


class Outbox:
    """All that one turn of the loop has for a session goes out in one write."""

    def __init__(self, deliver: Callable[[list[ToGateway]], None]) -> None:
        self._wire = Batcher(deliver)
        self.post = self._wire.post
        self.replies: list[Session] = []
        self.waiting: dict[Session, None] = {}
        self._scheduled = False

    def add(self, session: Session) -> None:
        self.waiting[session] = None
        if not self._scheduled:
            self._scheduled = True
            asyncio.get_running_loop().call_soon(self.send)

    def send(self) -> None:
        self._scheduled = False
        waiting = self.waiting
        batch, self.replies = self.replies, []
        batch += [session for session, _ in zip(waiting, range(WRITES_PER_TURN), strict=False)]
        try:
            for session in batch:
                if session in waiting:
                    session.flush()
        finally:
            self._wire.send()
            if waiting:
                self.add(next(iter(waiting)))


class Session:
    __slots__ = (
        "_after_hidden_line",
        "_answer",
        "_at_prompt",
        "_hidden",
        "_question",
        "_text",
        "_wants_lines",
        "address",
        "busy",
        "client",
        "closed",
        "connection",
        "creating",
        "display",
        "gmcp",
        "has_played",
        "heard_at",
        "input_ended",
        "opened_at",
        "outbox",
        "overflowed",
        "player",
        "task",
        "typed_ahead",
    )

    def __init__(
        self,
        outbox: Outbox,
        connection: int,
        address: str,
        tick: int,
        wants_lines: Callable[[Session], None],
    ) -> None:
        self._wants_lines = wants_lines
        self.typed_ahead: list[str] = []
        self.input_ended = self.overflowed = self._after_hidden_line = False
        self.outbox = outbox
        self.connection = connection
        self.address = address
        self.opened_at = self.heard_at = tick
        self.client = Client()
        self.display = Display()
        self.player: Player | None = None
        self.busy = False
        """A dialogue or a slow command has the session, and typed lines wait for it."""
        self.creating = False
        self.has_played = False
        """So one that waits to say goodbye is not taken for one that is slow to log in."""
        self.task: asyncio.Task[None] | None = None
        self.closed = False
        self.gmcp: list[Message] = []
        self._text: list[str] = []
        self._question = ""
        self._hidden = False
        self._answer: asyncio.Future[str | None] | None = None
        self._at_prompt = False

    @property
    def listening(self) -> bool:
        return not self.closed and (self._answer is not None or not self.busy)

    def login_timed_from(self) -> int:
        """Making a character takes reading, so there each answer starts the time afresh."""
        return self.heard_at if self.creating else self.opened_at

    def send(self, rendered: str) -> None:
        """Text that is already wrapped and coloured; even an empty one earns a prompt."""
        if not self._text:
            self.outbox.add(self)
        self._text.append(rendered)

    def write(self, text: str, tone: Tone = "plain") -> None:
        self.send(styled(text, tone, self.display))

    def table(self, headings: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
        self.send(table(headings, rows, self.display))

    def send_gmcp(self, message: Message) -> None:
        if self.client.gmcp:
            self.gmcp.append(message)
            self.outbox.add(self)

    def hear(self, text: str, tick: int) -> bool:
        """Note a typed line. Returns whether a question took it."""
        self.heard_at = tick
        self._at_prompt = False
        answer = self._answer
        if answer is None:
            self.outbox.replies.append(self)
            self.send("")
            return False
        self._answer, self._question = None, ""
        self._after_hidden_line = self._hidden
        if not answer.cancelled():
            answer.set_result(text)
        return True

    async def ask(self, question: str, hidden: bool = False) -> str:
        if self.closed:
            raise Disconnected
        answer: asyncio.Future[str | None] = asyncio.get_running_loop().create_future()
        self._answer = answer
        self._question = styled(question, "plain", self.display).removesuffix("\r\n") + " "
        self._hidden = hidden
        self.send("")
        self.flush()
        self._wants_lines(self)
        try:
            text = await answer
        finally:
            if self._answer is answer:  # The asker was cancelled.
                self._answer, self._question = None, ""
        if text is None:
            raise Disconnected
        return text

    def flush(self) -> None:
        self.outbox.waiting.pop(self, None)
        player, has_text = self.player, bool(self._text)
        text = "".join(self._text)
        self._text.clear()
        if player and self.client.gmcp:
            player.report_gauges()
        if self.closed or not (
            text or self.gmcp or (has_text and (self._question or not self.busy))
        ):
            return
        if text and self._at_prompt:
            text = f"\r\n{text}"
        prompting = has_text and bool(self._question or (player and not self.busy))
        if prompting:
            prompt = self._question or (player.prompt() if player else "")
            text += prompt
            self._at_prompt = bool(prompt)
        elif text:
            self._at_prompt = False
        hidden = self._hidden and bool(self._question)
        messages = [(name, msgspec.json.encode(body)) for name, body in self.gmcp]
        self.gmcp.clear()
        owed = self._after_hidden_line and bool(text)
        if owed:
            self._after_hidden_line = False
        data, asking = text.encode("utf-8", "replace"), prompting and bool(self._question)
        self.outbox.post(Output(self.connection, data, prompting, hidden, messages, owed, asking))

    def close(self, farewell: str) -> None:
        """The game hears of it through `Closed`, like any other ending."""
        self.write(farewell, "notice")
        self.busy, self._question = True, ""
        self.hang_up()

    def hang_up(self) -> None:
        self.flush()
        self.end()
        self.outbox.post(Close(self.connection))

    def end(self) -> None:
        self.closed = True
        answer, self._answer = self._answer, None
        if answer and not answer.done():
            answer.set_result(None)
