"""Takes snapshots of the game and commits them, one at a time and in order.

Whatever a snapshot holds stays in the batch until a commit is known to have landed. So the
database always equals the game at the instant of some snapshot, and failures lose nothing.
"""

import asyncio
import time
from collections.abc import Callable

import structlog

from server.store.batch import Batch
from server.store.faults import StoreUnavailable
from server.store.records import Checkpoint
from server.store.store import Store
from server.store.tables import AuditEntry

log = structlog.get_logger()

REST_SECONDS = 0.1
"""The least time between commits, so that a stream of `save`s cannot keep the writer running."""


class Checkpointer:
    def __init__(
        self,
        store: Store,
        snapshot: Callable[[], Checkpoint],
        on_trouble: Callable[[str | None], None],
    ) -> None:
        self.landed_at = time.monotonic()
        """When a checkpoint last succeeded, an empty one included."""
        self.trouble: str | None = None
        """Why commits are failing, while they are."""
        self._store = store
        self._snapshot = snapshot
        self._on_trouble = on_trouble
        self._batch = Batch()
        self._waiting: list[asyncio.Future[bool]] = []
        self._worker: asyncio.Task[None] | None = None
        self._rested_at = 0.0

    async def commit(self) -> bool:
        """Whether everything that happened before this call is now in the database."""
        answer: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append(answer)
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._work())
        return await answer

    def unlanded_audit(self) -> tuple[int, list[AuditEntry]]:
        """The id below which every entry has landed, and the entries from there on."""
        waiting = self._batch.rows[AuditEntry]
        entries = [AuditEntry(**row) for row in waiting.values() if row]
        return min(waiting, default=next(self._store.audit_ids)), entries

    async def _work(self) -> None:
        while self._waiting:
            await asyncio.sleep(max(0.0, self._rested_at - time.monotonic()))
            # Whoever asks from here on may have changed something that this snapshot misses.
            answers, self._waiting = self._waiting, []
            trouble = await self._attempt()
            for answer in answers:
                if not answer.cancelled():
                    answer.set_result(trouble is None)
            self._note(trouble)

    async def _attempt(self) -> str | None:
        try:
            self._batch.fold(self._snapshot(), self._store.audit_ids)
            if self._batch:
                await self._write()
        except StoreUnavailable as fault:
            return str(fault)
        except Exception as error:
            if self.trouble is None:
                log.exception("checkpoint failed")
            return f"a fault in the server ({type(error).__name__}; see the log)"
        self.landed_at = time.monotonic()
        return None

    async def _write(self) -> None:
        try:
            await self._store.write(self._batch)
            self._batch = Batch()
        finally:
            self._rested_at = time.monotonic() + REST_SECONDS

    def _note(self, trouble: str | None) -> None:
        changed = (trouble is None) != (self.trouble is None)
        self.trouble = trouble
        if changed:
            try:
                self._on_trouble(trouble)
            except Exception:
                log.exception("could not tell of the store's state", trouble=trouble)
