"""A telnet client for the load driver, which times each command's reply.

A fight sends prompts unasked, so a prompt alone is never taken for a reply. A reply is the words
that its command is known to answer with, and then the end of a prompt.
"""

import asyncio
import re
from collections import deque
from collections.abc import Callable
from time import perf_counter
from typing import Self, cast

from benchmarks.report import InvalidRun
from combat.record import Record

HOST = "127.0.0.1"
GO_AHEAD = b"\xff\xf9"
ACCEPT_GMCP = b"\xff\xfd\xc9"
ROLL_LINE = b"[To hit "
WIND_UP = b"A heavy blow lands in"
GUARD = b"You raise your guard"
FOE_IN_PROMPT = b"Foe: "
LONGEST_PROMPT_END = len(b"Foe: 100% [heavy blow: ready] \x1b[0m> " + GO_AHEAD)
TIMEOUT_SECONDS = 120


class TimedRequest(Record, frozen=True):
    line: bytes
    answer: re.Pattern[bytes]


def request(line: str, answer: str) -> TimedRequest:
    return TimedRequest(f"{line}\r\n".encode(), re.compile(answer.encode()))


class LoadClient(asyncio.Protocol):
    transport: asyncio.Transport

    def __init__(self, reply_end: bytes = GO_AHEAD) -> None:
        self.swings = 0
        """Swings by or at this player, counted from roll lines, which onlookers do not get."""
        self.wind_ups = self.guards = 0
        self.fighting = False
        self.closed = False
        self.last_reply = b""
        self.awaited: deque[tuple[re.Pattern[bytes], float, Callable[[float], object]]] = deque()
        self._reply_end = reply_end
        self.unmatched = b""

    @classmethod
    async def connect(
        cls, port: int, greeting: str, reply_end: bytes = GO_AHEAD, source: str | None = None
    ) -> Self:
        client = cls(reply_end)
        greeted = client._expect(re.compile(greeting.encode()))
        await asyncio.get_running_loop().create_connection(
            lambda: client, HOST, port, local_addr=(source, 0) if source else None
        )
        await client._wait(greeted, "connecting", TIMEOUT_SECONDS)
        return client

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.greet()

    def greet(self) -> None:
        """Send whatever opens the connection. A telnet client sends nothing."""

    def type(self, line: bytes) -> None:
        self.transport.write(line)

    def connection_lost(self, exc: Exception | None) -> None:
        self.closed = True

    def data_received(self, data: bytes) -> None:
        self.swings += data.count(ROLL_LINE)
        self.wind_ups += WIND_UP in data
        self.guards += GUARD in data
        if data.endswith(GO_AHEAD):
            self.fighting = FOE_IN_PROMPT in data[-LONGEST_PROMPT_END:]
        awaited = self.awaited
        if not awaited:
            return
        text, position = self.unmatched + data, 0
        # Replies may share a prompt, and what is sent from a callback is answered in a later read.
        for _ in range(len(awaited)):
            found = awaited[0][0].search(text, position)
            if found is None or text.find(self._reply_end, found.end()) < 0:
                self.unmatched = text[position:]
                return
            position, self.last_reply = found.end(), text
            _, due, answered = awaited.popleft()
            answered(due)
        self.unmatched = b""

    def send(self, request: TimedRequest, due: float, answered: Callable[[float], object]) -> None:
        """Send a command without waiting, and call `answered` when its reply comes.

        `answered` is given `due`, the time at which the command was meant to be sent.
        """
        self.awaited.append((request.answer, due, answered))
        if not self.closed:
            self.type(request.line)

    async def ask(self, line: str, answer: str, patience: float = TIMEOUT_SECONDS) -> float:
        """Send a command, wait for its reply, and return the seconds that took."""
        asked = request(line, answer)
        reply, sent = self._expect(asked.answer), perf_counter()
        if not self.closed:
            self.type(asked.line)
        return await self._wait(reply, f"`{line}`", patience) - sent

    async def ask_last(self, line: str, farewell: str) -> float:
        """Like `ask`, for a command that closes the connection and so has no prompt."""
        self._reply_end = b""
        return await self.ask(line, farewell)

    def _expect(self, answer: re.Pattern[bytes]) -> asyncio.Future[float]:
        reply: asyncio.Future[float] = asyncio.get_running_loop().create_future()
        self.awaited.append((answer, 0, lambda _: reply.set_result(perf_counter())))
        return reply

    async def _wait(self, reply: asyncio.Future[float], subject: str, patience: float) -> float:
        deadline = perf_counter() + patience
        while not reply.done():
            if self.closed or perf_counter() > deadline:
                fate = "the connection closed" if self.closed else "no fitting reply came"
                raise InvalidRun(f"after {subject}, {fate}; last read: {self.unmatched[-400:]!r}")
            await asyncio.wait([reply], timeout=0.5)
        return reply.result()
