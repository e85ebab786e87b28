"""Keeps the rescue file up to date while commits fail, so that a stop or a crash loses little."""

import asyncio
import time
from dataclasses import dataclass
from pathlib import Path

import structlog

from server.store.checkpointer import Checkpointer
from server.store.database import server_fault_reason
from server.store.errors import StoreUnavailable
from server.store.store import Store

log = structlog.get_logger()

EVERY_SECONDS = 1.0
REST_FACTOR = 5
"""After writing the file, wait this many times as long as the write took.

The file grows throughout an outage, and writing it must not crowd out play.
"""


@dataclass
class OutageSaver:
    """The background task that writes the rescue file during an outage, and removes it after."""

    _store: Store
    _checkpointer: Checkpointer
    _file: Path | None = None
    _failure: str | None = None

    def summary(self) -> str:
        """Return the rescue file's path, or why there is none, for the `status` command."""
        if self._failure:
            return f"failing: {self._failure}"
        return str(self._file or "not yet written")

    async def run(self) -> None:
        """Call `update` about once a second, until cancelled."""
        await self._store.reserve_rescue_space()
        while True:
            began = time.monotonic()
            await self.update()
            await asyncio.sleep(max(EVERY_SECONDS, REST_FACTOR * (time.monotonic() - began)))

    async def update(self) -> None:
        """Write the rescue file if saving is failing, and remove it if saving works again."""
        try:
            if self._checkpointer.failure:
                await self.write()
            elif self._file or self._failure:
                await self._store.remove_rescue()
                self._file = self._failure = None
        except StoreUnavailable as fault:
            if str(fault) != self._failure:
                log.error("rescue_failed", reason=str(fault))
            self._failure = str(fault)

    async def write(self, *, is_last: bool = False, whole_copy: Path | None = None) -> Path:
        """Write every uncommitted change to the rescue file, and return its path.

        Raises StoreUnavailable.
        """
        unsaved = await self._checkpointer.unsaved()
        try:
            file = await self._store.write_rescue(unsaved, is_last, whole_copy)
        except StoreUnavailable:
            raise
        except Exception as error:
            # A change that broke the commit may break this too, and must not end the task.
            raise StoreUnavailable(server_fault_reason(error)) from error
        if file != self._file:
            log.warning("rescue_written", file=str(file))
        self._file, self._failure = file, None
        return file
