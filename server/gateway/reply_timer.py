"""Measures how long players wait for replies, on a sample of their lines."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from server.wire import Closed, Line, Output, WireMessage

SAMPLE_SECONDS = 0.1


@dataclass
class ReplyTimer:
    """Times one line at a time, from when it is sent to the game until its sender's next output."""

    now: Callable[[], float]
    record: Callable[[float], None]
    _connection: int | None = None
    _sent_at: float = float("-inf")

    def note_sent(self, message: WireMessage) -> None:
        """Start timing a message to the game, if it is a line and another sample is due."""
        if self._connection is None:
            if isinstance(message, Line) and self.now() - self._sent_at >= SAMPLE_SECONDS:
                self._connection, self._sent_at = message.connection, self.now()
        elif isinstance(message, Closed) and message.connection == self._connection:
            self._connection = None

    def note_received(self, batch: Iterable[WireMessage]) -> None:
        """Record the wait, if a batch from the game answers the line that is being timed."""
        timed = self._connection
        if timed and any(isinstance(each, Output) and each.connection == timed for each in batch):
            self.record(self.now() - self._sent_at)
            self._connection = None
