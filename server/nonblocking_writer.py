"""Writes lines to a pipe or a terminal that may never be read, without waiting for it."""

import os
import threading
from collections import deque
from contextlib import suppress

MOST_WAITING_BYTES = 1024 * 1024


class NonblockingWriter:
    """A bounded queue of lines, and a thread that writes them to a file descriptor.

    The thread uses the descriptor directly. If it were stuck inside one of Python's streams, it
    would hold a lock that the interpreter needs in order to exit.
    """

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._waiting: deque[bytes] = deque()
        self._waiting_bytes = self._lost = 0
        self._changed = threading.Condition()
        threading.Thread(target=self._work, name="nonblocking-writer", daemon=True).start()

    def write(self, line: str) -> None:
        """Queue a line, or count it as lost if the queue is full."""
        data = f"{line}\n".encode(errors="replace")
        with self._changed:
            if self._waiting_bytes + len(data) > MOST_WAITING_BYTES:
                self._lost += 1
            else:
                self._waiting.append(data)
                self._waiting_bytes += len(data)
                self._changed.notify_all()

    def take_lost(self) -> int:
        """Return and reset the count of lost lines. Return 0 until there is room to log it."""
        with self._changed:
            if self._waiting_bytes > MOST_WAITING_BYTES // 2:
                return 0
            lost, self._lost = self._lost, 0
            return lost

    def drain(self, seconds: float) -> None:
        """Wait up to `seconds` for the queue to empty."""
        with self._changed:
            self._changed.wait_for(lambda: not self._waiting, seconds)

    def _work(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting)
            data = rest = self._waiting[0]
            with suppress(OSError):
                while rest:
                    rest = rest[os.write(self._descriptor, rest) :]
            with self._changed:
                self._waiting.popleft()
                self._waiting_bytes -= len(data)
                if rest:
                    self._lost += 1
                self._changed.notify_all()
