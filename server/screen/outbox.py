"""The queue of connections that have output waiting, and its delivery to the gateway.

Everything that one turn of the event loop has for a connection goes out as one write.
"""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any, Protocol

from server.screen.watchers import WatcherThrottle
from server.wire import ToGateway

# A message to thousands is spread over several turns of the loop, and replies go ahead of it.
WRITES_PER_TURN = 200
BYTES_PER_TURN = 64 * 1024

LINE_VOLUME = 100
"""The fixed cost of sending one reader a line, in characters, on top of the line's length."""
COMMAND_VOLUME = 15_000
"""The volume that a command may cause before it is rate-limited: a line to about 100 readers."""


class Flushable(Protocol):
    """A connection's unsent output, as the outbox sees it. `Screen` is the only kind."""

    def flush(self) -> int:
        """Post the unsent output to the outbox, and return the number of bytes of its text."""


class Outbox:
    """Decides when each screen is flushed, and delivers the writes to the gateway in batches."""

    def __init__(self) -> None:
        self.report_panels: Callable[[Any], None] = lambda screen: None
        """Called as a screen is flushed, to add the GMCP panels that have changed."""
        self.replies: list[Flushable] = []
        """The screens that hold a reply to a command. They are flushed first."""
        self.waiting: dict[Flushable, None] = {}
        """All the screens that are due to be flushed, oldest first."""
        self.watchers = WatcherThrottle(self.add)
        self.volume = 0
        """The characters sent, not counting talk, since a session last reset it for a command."""
        self.before_output: Callable[[], None] | None = None
        """Set by `FactBatcher` while it holds facts. A screen calls it before taking output."""
        self._batch: list[ToGateway] = []
        self._is_scheduled = False
        self._is_congested = False
        self._is_in_tick = False

    def connect(self, deliver: Callable[[list[ToGateway]], None]) -> None:
        """Set the function that carries each batch of messages to the gateway."""
        self._deliver = deliver

    def post(self, message: ToGateway) -> None:
        """Queue a finished message for the gateway."""
        self._batch.append(message)
        if not self._is_scheduled:
            self._send_soon()

    def add(self, screen: Flushable) -> None:
        """Queue a screen to be flushed."""
        self.waiting[screen] = None
        if not self._is_scheduled:
            self._send_soon()

    def add_reply(self, screen: Flushable) -> None:
        """Queue a screen that holds a reply to a command, to be flushed ahead of the others."""
        self.replies.append(screen)
        self.waiting[screen] = None
        if not self._is_scheduled:
            self._send_soon()

    def send_replies_if_busy(self) -> None:
        """Deliver the replies now if other output is backed up. Otherwise they go with the turn."""
        if self._only_replies or len(self.waiting) > len(self.replies):
            self._flush_replies()
            self._deliver_batch()

    def set_congested(self, is_congested: bool) -> None:
        """Note whether the gateway is behind in reading. While it is, only replies are flushed."""
        # This is flow control: the rest is merged here, and does not queue ahead of replies.
        # Five seconds of 400 players fighting then make 400 writes, instead of 3,000.
        self._is_congested = is_congested
        self._schedule_the_rest()

    @contextmanager
    def held_for_tick(self) -> Iterator[None]:
        """Flush only replies until the block ends, unless other output is already backed up."""
        # In a game that is short of CPU, the tick's timers then run first, so fights keep time.
        # With 10,000 players fighting, one run each way gave 4% more turns and quicker replies.
        self._is_in_tick = len(self.waiting) < WRITES_PER_TURN
        self._schedule_the_rest()
        try:
            yield
        finally:
            self._is_in_tick = False
            self._schedule_the_rest()

    @property
    def _only_replies(self) -> bool:
        return self._is_congested or self._is_in_tick

    def send(self) -> None:
        """Flush the replies and one turn's share of the other screens, and deliver the writes."""
        self._is_scheduled = True
        try:
            self._flush_replies()
            if not self._only_replies:
                bytes_left = BYTES_PER_TURN
                for screen in list(islice(self.waiting, WRITES_PER_TURN)):
                    bytes_left -= screen.flush()
                    if bytes_left <= 0:
                        break
        finally:
            self._is_scheduled = False
            self._deliver_batch()

    def send_everything(self) -> None:
        """Flush and deliver all output at once, for a game that is about to stop."""
        for screen in self.waiting | self.watchers.waiting:
            screen.flush()
        self._deliver_batch()

    def _flush_replies(self) -> None:
        replies, self.replies = self.replies, []
        for screen in replies:
            if screen in self.waiting:
                screen.flush()

    def _deliver_batch(self) -> None:
        if self._batch:
            batch, self._batch = self._batch, []
            self._deliver(batch)
        self._schedule_the_rest()

    def _schedule_the_rest(self) -> None:
        if self.waiting and not (self._only_replies or self._is_scheduled):
            self._send_soon()

    def _send_soon(self) -> None:
        self._is_scheduled = True
        asyncio.get_running_loop().call_soon(self.send)
