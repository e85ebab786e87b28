"""What waits to be written. All that one turn of the loop has for a connection is one write."""

import asyncio
from collections.abc import Callable
from itertools import islice
from typing import Any, Literal, Protocol

from server.screen.watchers import Watchers
from server.wire import ToGateway

# A message to thousands is spread over several turns of the loop, and replies go ahead of it.
WRITES_PER_TURN = 200
BYTES_PER_TURN = 64 * 1024

LINE_VOLUME = 100
"""What it costs to send a reader anything at all, in characters."""
COMMAND_VOLUME = 15_000
"""What one command may have read at no extra cost: a short line, by some hundred readers."""


Hold = Literal["congestion", "tick"]
"""The gateway is behind, and replies would queue behind the rest; or a long tick is under way."""


class Writable(Protocol):
    def flush(self) -> int: ...


class Outbox:
    def __init__(self) -> None:
        self.report_panels: Callable[[Any], None] = lambda screen: None
        self.replies: list[Writable] = []
        self.waiting: dict[Writable, None] = {}
        self.watchers = Watchers(self.add)
        self.volume = 0
        """Of what has been sent to anyone, but for talk. Whoever measures a command resets it."""
        self._batch: list[ToGateway] = []
        self._scheduled = False
        self._holds: set[Hold] = set()

    def connect(self, deliver: Callable[[list[ToGateway]], None]) -> None:
        self._deliver = deliver

    def post(self, message: ToGateway) -> None:
        self._batch.append(message)
        if not self._scheduled:
            self._send_soon()

    def add(self, screen: Writable) -> None:
        self.waiting[screen] = None
        if not self._scheduled:
            self._send_soon()

    def add_reply(self, screen: Writable) -> None:
        self.replies.append(screen)
        self.waiting[screen] = None
        if not self._scheduled:
            self._send_soon()

    def send_replies_if_busy(self) -> None:
        """In a busy game they go now. Otherwise they wait for the turn's other lines."""
        if self._holds or len(self.waiting) > len(self.replies):
            self._flush_replies()
            self._end_turn(self._scheduled)

    def hold_back(self, reason: Hold, holding: bool) -> None:
        """Meanwhile only replies go out."""
        (self._holds.add if holding else self._holds.discard)(reason)
        if self.waiting and not (self._holds or self._scheduled):
            self._send_soon()

    def send(self) -> None:
        self._scheduled = True
        try:
            self._flush_replies()
            room = 0 if self._holds else BYTES_PER_TURN
            for screen in list(islice(self.waiting, WRITES_PER_TURN if room else 0)):
                room -= screen.flush()
                if room <= 0:
                    break
        finally:
            self._end_turn(False)

    def send_everything(self) -> None:
        """For a game that has no further turn."""
        for screen in self.waiting | self.watchers.waiting:
            screen.flush()
        self._end_turn(self._scheduled)

    def _flush_replies(self) -> None:
        replies, self.replies = self.replies, []
        for screen in replies:
            if screen in self.waiting:
                screen.flush()

    def _end_turn(self, is_scheduled: bool) -> None:
        self._scheduled = is_scheduled
        if self._batch:
            batch, self._batch = self._batch, []
            self._deliver(batch)
        if self.waiting and not (self._holds or self._scheduled):
            self._send_soon()

    def _send_soon(self) -> None:
        self._scheduled = True
        asyncio.get_running_loop().call_soon(self.send)
