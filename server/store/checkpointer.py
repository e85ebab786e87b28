"""Takes snapshots of the game and commits them, one at a time and in order.

A snapshot's changes stay in the batch until a commit is known to have succeeded. So the database
always equals the game at the instant of some snapshot, and failures lose nothing.

A commit that passes its deadline is not cancelled, since PostgreSQL would then report success
without waiting for its standby. Callers who are waiting for it are told that it failed.
"""

import asyncio
import time
from collections.abc import Callable
from typing import TypeVar

import structlog

from server.store import database
from server.store.batch import Batch
from server.store.checkpoint_records import Checkpoint
from server.store.errors import DatabaseMoved, StoreUnavailable
from server.store.store import Store
from server.store.tables import TableRow

log = structlog.get_logger()

_Model = TypeVar("_Model", bound=TableRow)

REST_SECONDS = 0.1
"""The least time between commits, so that a stream of `save`s cannot keep the writer running."""
PART_SECONDS = 0.03
"""The pause between the parts of a large checkpoint, so that no one tick pays for them all."""


class Checkpointer:
    """Commits the game's changes on request, and keeps them for a retry if a commit fails."""

    def __init__(
        self,
        store: Store,
        snapshot: Callable[[], Checkpoint],
        on_failure_change: Callable[[str | None], None],
    ) -> None:
        self.committed_at = time.monotonic()
        """When a checkpoint last succeeded, an empty one included."""
        self.failure: str | None = None
        """The reason why commits are failing, or None while they succeed."""
        self.moved = False
        """Whether the failure is that the open database is no longer where a restart would look."""
        self._store = store
        self._overdue = False
        self._snapshot = snapshot
        self._on_failure_change = on_failure_change
        self._writing = Batch()
        """The changes that the writer's thread is committing, which must not be modified."""
        self._batch = Batch()
        """The changes that came after those in `_writing`."""
        self._snapshot_lock = asyncio.Lock()
        self._waiting: list[asyncio.Future[bool]] = []
        self._worker: asyncio.Task[None] | None = None
        self._next_commit_at = 0.0

    async def commit(self) -> bool:
        """Save everything that happened before this call, and return whether that succeeded."""
        if self._overdue:
            return False
        answer: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append(answer)
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._work())
        return await answer

    def uncommitted(self, model: type[_Model]) -> list[_Model]:
        """Return the rows of one table that are in a snapshot but not yet committed."""
        rows = self._writing.rows[model] | self._batch.rows[model]
        return [model(**row) for row in rows.values() if row]

    async def unsaved(self) -> Batch:
        """Return a copy of every change up to now that is not known to be committed.

        This does not wait for a commit that is stuck. Raises StoreUnavailable.
        """
        try:
            await self._take_snapshot()
        except Exception as error:
            raise StoreUnavailable(database.server_fault_reason(error)) from error
        changes = Batch()
        changes.extend(self._writing)
        changes.extend(self._batch)
        return changes

    async def _work(self) -> None:
        while self._waiting:
            await asyncio.sleep(max(0.0, self._next_commit_at - time.monotonic()))
            # Whoever asks from here on may have changed something that this snapshot misses.
            answers, self._waiting = self._waiting, []
            loop = asyncio.get_running_loop()
            deadline = loop.call_later(database.DEADLINE_SECONDS, self._give_up, answers)
            try:
                failure = await self._attempt()
            finally:
                deadline.cancel()
            # After an overdue commit, saving counts as working only once a newer one succeeds.
            if not self._overdue:
                self._answer(answers, failure)
            self._overdue = False

    def _give_up(self, answers: list[asyncio.Future[bool]]) -> None:
        """Tell everyone who is waiting that the commit failed, once its deadline has passed."""
        self._overdue = True
        answers, self._waiting = answers + self._waiting, []
        self._answer(answers, database.timeout_reason())

    def _answer(self, answers: list[asyncio.Future[bool]], failure: str | None) -> None:
        for answer in answers:
            if not answer.cancelled():
                answer.set_result(failure is None)
        self._set_failure(failure)

    async def _attempt(self) -> str | None:
        """Take a snapshot and commit it. Return the reason for a failure, or None."""
        try:
            await self._take_snapshot()
            if self._batch:
                await self._write()
            await self._store.check_in_place()
        except StoreUnavailable as fault:
            self.moved = isinstance(fault, DatabaseMoved)
            return str(fault)
        except Exception as error:
            if self.failure is None:
                log.exception("checkpoint failed")
            return database.server_fault_reason(error)
        self.committed_at, self.moved = time.monotonic(), False
        return None

    async def _take_snapshot(self) -> None:
        async with self._snapshot_lock:
            checkpoint = self._snapshot()
            self._batch.add_checkpoint(checkpoint, self._store.entry_ids)
            for done, part in enumerate(checkpoint.later_parts):
                self._batch.add_checkpoint(part, self._store.entry_ids)
                await asyncio.sleep(PART_SECONDS if done else 0)

    async def _write(self) -> None:
        self._writing, self._batch = self._batch, Batch()
        try:
            await self._store.write(self._writing)
        except Exception:
            self._writing.extend(self._batch)
            self._batch = self._writing
            raise
        finally:
            self._writing = Batch()
            self._next_commit_at = time.monotonic() + REST_SECONDS

    def _set_failure(self, failure: str | None) -> None:
        """Record the latest outcome, and report when saving starts or stops failing."""
        changed = (failure is None) != (self.failure is None)
        self.failure = failure
        if changed:
            try:
                self._on_failure_change(failure)
            except Exception:
                log.exception("could not tell of the store's state", failure=failure)
