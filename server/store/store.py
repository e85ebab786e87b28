"""The open database of one server.

One thread writes and another reads, each on its own connection, so the event loop never waits for
the database and a login never waits for a commit. Reads see only what has landed.
"""

import asyncio
import itertools
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Self, TypeVar

import structlog
from sqlmodel import Session

from server.settings import Settings
from server.store import reading, schema
from server.store.backups import write_backup
from server.store.batch import Batch
from server.store.database import FAILURES, Database, explained, reason
from server.store.faults import StoreUnavailable
from server.store.location import DATABASE_FILE, locate, make_data_folder
from server.store.records import Opening, StoredCharacter
from server.store.tables import AuditEntry

log = structlog.get_logger()

_Found = TypeVar("_Found")

LOCK_CHECK_SECONDS = 2.0


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        with Session(database.reader) as session:
            last_audit_id = reading.last_id(session, AuditEntry)
        # Starting from the clock keeps two runs' ids apart, even if one wrote while the other
        # was cut off from the database.
        self.audit_ids = itertools.count(max(last_audit_id + 1, time.time_ns() // 1000))
        self._writer = ThreadPoolExecutor(1, "store-writer")
        self._reader = ThreadPoolExecutor(1, "store-reader")
        self._closed = threading.Event()
        if database.lock_can_lapse:
            threading.Thread(target=self._keep_lock, name="store-lock", daemon=True).start()

    @classmethod
    def open(cls, settings: Settings) -> Self:
        """Claims the database and brings it to the current format, or raises OperatorError."""
        database = locate(settings)
        with ExitStack() as on_failure, explained(f"open the database {database.label}"):
            on_failure.callback(database.close)
            make_data_folder(settings.data)
            database.claim()
            with database.reader.connect() as connection:
                found = schema.format_of(connection)
            database.prepare()
            if found is None:
                with database.writer.begin() as connection:
                    schema.create(connection, schema.current_format())
            elif found != schema.current_format():
                _upgrade(database, found, settings.data)
            store = cls(database)
            on_failure.pop_all()
        return store

    def opening(self) -> Opening:
        database = self.database
        with explained(f"read the database {database.label}"), Session(database.reader) as session:
            return reading.opening(session)

    async def read_character(self, name: str) -> StoredCharacter | None:
        """Raises DamagedRecord or StoreUnavailable. None means that the name is free."""
        return await self._read(lambda session: reading.character(session, name))

    async def read_audit(
        self, limit: int, staff: str | None = None, before: int | None = None
    ) -> list[AuditEntry]:
        """The latest entries with ids below `before`, newest last. Raises StoreUnavailable."""
        return await self._read(lambda session: reading.audit(session, limit, staff, before))

    async def write(self, batch: Batch) -> None:
        """Commits one transaction. After StoreUnavailable it has landed whole or not at all."""

        def commit() -> None:
            with _as_unavailable(), self.database.writer.begin() as connection:
                batch.write(connection)

        await asyncio.wrap_future(self._writer.submit(commit))

    @contextmanager
    def editing(self) -> Iterator[Session]:
        """One transaction, for an admin's work on a game that is not running."""
        with Session(self.database.writer) as session, session.begin():
            yield session

    def close(self) -> None:
        """Waits for a commit under way, then gives up the database and its lock."""
        self._closed.set()
        self._reader.shutdown(cancel_futures=True)
        self._writer.shutdown()
        self.database.close()

    async def _read(self, query: Callable[[Session], _Found]) -> _Found:
        def run() -> _Found:
            with _as_unavailable(), Session(self.database.reader) as session:
                return query(session)

        return await asyncio.wrap_future(self._reader.submit(run))

    def _keep_lock(self) -> None:
        """An idle game writes nothing, and would not notice that its lock went with its link."""
        while not self._closed.wait(LOCK_CHECK_SECONDS):
            # RuntimeError: the store closed just now. Other failures show at the next commit.
            with suppress(RuntimeError, *FAILURES):
                self._writer.submit(self.database.claim).result()


@contextmanager
def _as_unavailable() -> Iterator[None]:
    try:
        yield
    except FAILURES as error:
        raise StoreUnavailable(reason(error)) from None


def _upgrade(database: Database, found: str, folder: Path) -> None:
    backup = folder / f"{DATABASE_FILE}.format-{found}.{datetime.now():%Y%m%d-%H%M%S-%f}.backup"
    write_backup(database, backup)
    attempt = f"upgrade the database {database.label}, which is unchanged and copied to {backup}"
    with explained(attempt), database.writer.begin() as connection:
        schema.migrate(connection, schema.current_format())
    log.info("database upgraded", was=found, now=schema.current_format(), backup=str(backup))
