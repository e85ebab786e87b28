"""The open database of one server.

One thread writes and another reads, each on its own connection, so the event loop never waits for
the database and a login never waits for a commit. Reads see only what has landed.
"""

import asyncio
import itertools
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime
from pathlib import Path
from typing import Self, TypeVar

import structlog
from sqlalchemy import Connection, select
from sqlmodel import Session

from server.settings import Settings
from server.store import bulk, database, reading, schema
from server.store.backup_folder import BackupFolder
from server.store.backups import write_backup
from server.store.batch import Batch
from server.store.database import FAILURES, Database, explained, reason
from server.store.faults import StoreUnavailable
from server.store.location import DATABASE_FILE, locate, make_data_folder, note_location
from server.store.records import Opening, StoredCharacter
from server.store.tables import AuditEntry, Event, WorldValue
from server.store.threads import JobThread

log = structlog.get_logger()

_Found = TypeVar("_Found")

_STAMP = "commit"
"""The world value that each commit renews, by which we know the database as we left it."""
_READ_STAMP = select(WorldValue.table().c.value).where(WorldValue.table().c.name == _STAMP)


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        with Session(database.reader) as session:
            last_id = max(reading.last_id(session, model) for model in (AuditEntry, Event))
            self._stamps = [session.scalar(_READ_STAMP)]
            """That of the last commit known to have landed, and of any later one that may have."""
        # Starting from the clock keeps two runs' ids apart, even if one wrote while the other
        # was cut off from the database.
        self.entry_ids = itertools.count(max(last_id + 1, time.time_ns() // 1000))
        self._writer = JobThread("store-writer")
        self._reader = JobThread("store-reader")

    @classmethod
    def open(cls, settings: Settings, restoring: bool = False) -> Self:
        """Claims the database and brings it to the current format, or raises OperatorError."""
        database = locate(settings, restoring)
        with ExitStack() as on_failure, explained(f"open the database {database.label}"):
            on_failure.callback(database.close)
            make_data_folder(settings.data)
            if not (restoring or database.exists()):
                _check_no_game_was_here(settings)
            database.claim()
            with database.reader.connect() as connection:
                found = schema.format_of(connection)
            database.prepare()
            if found is None:
                if not restoring:
                    _check_no_game_was_here(settings)
                with database.writer.begin() as connection:
                    schema.create(connection, schema.current_format())
            elif found != schema.current_format():
                _upgrade(database, found, settings.data)
            if not restoring:
                note_location(settings, database)
            store = cls(database)
            database.note_own_write()
            on_failure.pop_all()
        return store

    def opening(self) -> Opening:
        label = self.database.label
        with explained(f"read the database {label}"), Session(self.database.reader) as session:
            opening = reading.opening(session)
        opening.world_values.pop(_STAMP, None)
        return opening

    def characters_by_room(self) -> dict[str, int]:
        """Before play begins."""
        label = self.database.label
        with explained(f"read the database {label}"), Session(self.database.reader) as session:
            return reading.characters_by_room(session)

    async def read(self, query: Callable[[Session], _Found]) -> _Found:
        """Runs a query of `reading`. Raises StoreUnavailable."""

        def run() -> _Found:
            with _as_unavailable(), Session(self.database.reader) as session:
                return query(session)

        try:
            return await asyncio.wait_for(self._reader.run(run), database.DEADLINE_SECONDS)
        except TimeoutError:
            raise StoreUnavailable(database.no_answer()) from None

    async def read_character(self, name: str) -> StoredCharacter | None:
        """Raises DamagedRecord or StoreUnavailable. None means that the name is free."""
        return await self.read(lambda session: reading.character(session, name))

    async def write(self, batch: Batch) -> None:
        """Commits one transaction. After StoreUnavailable it has landed whole or not at all."""
        stamp = next(self.entry_ids)

        def commit() -> None:
            with _as_unavailable():
                self.database.check_intact()
                try:
                    with self.database.writer.begin() as connection:
                        self._check_stamp(connection)
                        batch.write(connection)
                        row = {"name": _STAMP, "value": stamp}
                        bulk.upsert(connection, WorldValue.table(), [row])
                        self._stamps.append(stamp)
                finally:
                    self.database.note_own_write()
                self._stamps = [stamp]

        await self._writer.run(commit)

    async def check_in_place(self) -> None:
        """Raises StoreUnavailable unless a restart would find all that has landed.

        It also takes back a lock that went with its connection, which an idle game would not.
        """

        def check() -> None:
            with _as_unavailable():
                self.database.check_in_place()
                with self.database.writer.connect() as connection:
                    self._check_stamp(connection.execution_options(outside_transaction=True))

        await self._writer.run(check)

    async def write_out(self, file: Path) -> int:
        """A backup through the open connection, which can still read a file that was deleted."""
        return await self._reader.run(lambda: write_backup(self.database, file))

    @contextmanager
    def editing(self) -> Iterator[Session]:
        """One transaction, for an admin's work on a game that is not running."""
        with Session(self.database.writer) as session, session.begin():
            yield session

    def close(self) -> None:
        """Waits a little for a commit under way, then gives up the database and its lock."""
        ended = [thread.stop(database.PATIENCE_SECONDS) for thread in (self._reader, self._writer)]
        if all(ended):  # While a thread may still write, the lock must be kept.
            self.database.close()

    def _check_stamp(self, connection: Connection) -> None:
        """Changes written over another state of the game could double or lose items."""
        if connection.scalar(_READ_STAMP) not in self._stamps:
            raise StoreUnavailable(
                f"{self.database.label} was put back to another state, or another server wrote it"
            )


@contextmanager
def _as_unavailable() -> Iterator[None]:
    try:
        yield
    except StoreUnavailable:
        raise
    except FAILURES as error:
        raise StoreUnavailable(reason(error)) from None


def _check_no_game_was_here(settings: Settings) -> None:
    """A new game would hide the loss, and in time its backups would push out the old game's."""
    folder = BackupFolder(settings)
    if times := folder.times():
        raise StoreUnavailable(
            f"it holds no game, though {folder.path} has backups of one. Bring it back with "
            f"`losttrail restore {folder.file_for(times[-1])}`, or move them away to start anew"
        )


def _upgrade(database: Database, found: str, folder: Path) -> None:
    backup = folder / f"{DATABASE_FILE}.format-{found}.{datetime.now():%Y%m%d-%H%M%S-%f}.backup"
    write_backup(database, backup)
    attempt = f"upgrade the database {database.label}, which is unchanged and copied to {backup}"
    with explained(attempt), database.writer.begin() as connection:
        schema.migrate(connection, schema.current_format())
    log.info("database upgraded", was=found, now=schema.current_format(), backup=str(backup))
