"""Writing to a pipe or a terminal that may never be read, without ever waiting for it."""

import os
import threading
from collections import deque
from contextlib import suppress

MOST_WAITING_BYTES = 1024 * 1024


class NonblockingWriter:
    """Its thread writes to the descriptor itself. Stuck inside one of Python's streams, it would
    hold a lock that the interpreter needs in order to exit."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._waiting: deque[bytes] = deque()
        self._waiting_bytes = self._lost = 0
        self._changed = threading.Condition()
        threading.Thread(target=self._work, name="spool", daemon=True).start()

    def write(self, line: str) -> None:
        data = f"{line}\n".encode(errors="replace")
        with self._changed:
            if self._waiting_bytes + len(data) > MOST_WAITING_BYTES:
                self._lost += 1
            else:
                self._waiting.append(data)
                self._waiting_bytes += len(data)
                self._changed.notify_all()

    def take_lost(self) -> int:
        """How many lines found no room, once there is room again to say so."""
        with self._changed:
            if self._waiting_bytes > MOST_WAITING_BYTES // 2:
                return 0
            lost, self._lost = self._lost, 0
            return lost

    def drain(self, seconds: float) -> None:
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
                self._lost += bool(rest)
                self._changed.notify_all()
