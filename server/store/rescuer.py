"""Keeps the rescue file up to date while commits fail, so that a stop or a crash loses little."""

import asyncio
import time
from pathlib import Path

import structlog

from server.store.checkpointer import Checkpointer
from server.store.errors import StoreUnavailable
from server.store.store import Store

log = structlog.get_logger()

EVERY_SECONDS = 1.0
REST_FACTOR = 5
"""The file grows through an outage. Resting this many times as long as it took protects play."""


class Rescuer:
    def __init__(self, store: Store, checkpointer: Checkpointer) -> None:
        self._store = store
        self._checkpointer = checkpointer
        self._file: Path | None = None
        self._failure: str | None = None

    def summary(self) -> str:
        if self._failure:
            return f"failing: {self._failure}"
        return str(self._file or "not yet written")

    async def run(self) -> None:
        await self._store.reserve_rescue_space()
        while True:
            began = time.monotonic()
            await self.update()
            await asyncio.sleep(max(EVERY_SECONDS, REST_FACTOR * (time.monotonic() - began)))

    async def update(self) -> None:
        """Writes the file while saving fails, and removes it once saving works."""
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
        """Writes all that has not landed. Raises StoreUnavailable."""
        unsaved = await self._checkpointer.unsaved()
        file = await self._store.write_rescue(unsaved, is_last, whole_copy)
        if file != self._file:
            log.warning("rescue_written", file=str(file))
        self._file, self._failure = file, None
        return file
