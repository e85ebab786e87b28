"""Opens a server's database, and reads and writes it without blocking the event loop.

One thread writes and another reads, each on its own connection, so a login never waits for a
commit. Reads see only what has been committed. A third thread writes the rescue file, since both of
those may be stuck when it is needed.
"""

import asyncio
import itertools
import secrets
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Self, TypeVar

import structlog
from msgspec.structs import replace
from sqlalchemy import Connection
from sqlmodel import Session

from server.settings import Settings
from server.store import commit_stamps, database, formats, queries
from server.store.backup_folder import BackupFolder
from server.store.backups import BackupResult, write_backup
from server.store.batch import Batch
from server.store.checkpoint_records import StartupState, StoredCharacter
from server.store.database import FAILURES, Database, as_operator_error, failure_reason
from server.store.errors import StoreUnavailable
from server.store.job_thread import JobThread
from server.store.location import (
    DATABASE_FILE,
    PRIVATE_FOLDER,
    locate,
    make_data_folder,
    note_location,
)
from server.store.rescue_file import Rescue, RescueFiles
from server.store.tables import AuditEntry, Event

log = structlog.get_logger()

_Found = TypeVar("_Found")


class Store:
    """The open and locked database of one server. Make one with `Store.open`."""

    def __init__(self, settings: Settings, database: Database) -> None:
        self.database = database
        self._data = settings.data
        self._rescue_files = RescueFiles(settings)
        self._run = secrets.randbits(53)
        with Session(database.reader) as session:
            last_id = max(queries.last_id(session, model) for model in (AuditEntry, Event))
            self._stamps = [commit_stamps.read(session.connection())]
            """The stamps of the last known commit, and of later ones that may have succeeded."""
        # Starting from the clock keeps two runs' ids apart, even if one wrote while the other
        # was cut off from the database.
        self.entry_ids = itertools.count(max(last_id + 1, time.time_ns() // 1000))
        self._writer = JobThread("store-writer")
        self._reader = JobThread("store-reader")
        self._rescue_writer = JobThread("store-rescue")

    @classmethod
    def open(cls, settings: Settings, restoring: bool = False) -> Self:
        """Lock the database, add any rescue file to it, and bring it to the current format.

        Raises OperatorError.
        """
        database = locate(settings, restoring)
        with ExitStack() as on_failure, as_operator_error(f"open the database {database.label}"):
            on_failure.callback(database.close)
            make_data_folder(settings.data)
            if not (restoring or database.exists()):
                _check_no_game_was_here(settings)
            database.claim()
            with database.reader.connect() as connection:
                found = formats.format_of(connection)
            database.prepare()
            if not restoring:
                if found is None:
                    _check_no_game_was_here(settings)
                _apply_rescue(settings, database)
            if found is None:
                with database.writer.begin() as connection:
                    formats.create(connection, formats.current_format())
            elif found != formats.current_format():
                _upgrade(database, found, settings.data)
            if not restoring:
                note_location(settings, database)
            store = cls(settings, database)
            database.note_own_write()
            on_failure.pop_all()
        return store

    def startup_state(self) -> StartupState:
        """Read what the game needs before anyone logs in. This blocks."""
        label = self.database.label
        with (
            as_operator_error(f"read the database {label}"),
            Session(self.database.reader) as session,
        ):
            state = queries.startup_state(session)
        state.world_values.pop(commit_stamps.NAME, None)
        return state

    def characters_by_room(self) -> dict[str, int]:
        """Count the stored characters in each room. This blocks, so use it before play."""
        label = self.database.label
        with (
            as_operator_error(f"read the database {label}"),
            Session(self.database.reader) as session,
        ):
            return queries.characters_by_room(session)

    async def read(self, query: Callable[[Session], _Found]) -> _Found:
        """Run a function of `queries` on the reader's thread. Raises StoreUnavailable."""

        def run() -> _Found:
            with _as_unavailable(), Session(self.database.reader) as session:
                return query(session)

        try:
            return await asyncio.wait_for(self._reader.run(run), database.DEADLINE_SECONDS)
        except TimeoutError:
            raise StoreUnavailable(database.timeout_reason()) from None

    async def read_character(self, name: str) -> StoredCharacter | None:
        """Read a character, or return None if the name is free.

        Raises DamagedRecord or StoreUnavailable.
        """
        return await self.read(lambda session: queries.character(session, name))

    async def write(self, batch: Batch) -> None:
        """Commit a batch in one transaction.

        After StoreUnavailable, the batch may have been committed whole or not at all.
        """
        stamp = [self._run, next(self.entry_ids)]

        def commit() -> None:
            with _as_unavailable():
                self.database.check_intact()
                try:
                    with self.database.writer.begin() as connection:
                        self._check_stamp(connection)
                        batch.write(connection)
                        commit_stamps.write(connection, stamp)
                        self._stamps.append(stamp)
                finally:
                    self.database.note_own_write()
                self._stamps = [stamp]

        await self._writer.run(commit)

    async def check_in_place(self) -> None:
        """Raise StoreUnavailable unless a restart would find all that has been committed.

        This also retakes a lock that was lost with its connection, which an idle game otherwise
        would not.
        """

        def check() -> None:
            with _as_unavailable():
                self.database.check_in_place()
                with self.database.writer.connect() as connection:
                    self._check_stamp(connection.execution_options(outside_transaction=True))

        await self._writer.run(check)

    async def write_out(
        self, file: Path, unsaved: Batch, world: Mapping[str, bytes]
    ) -> BackupResult:
        """Write a backup, with unsaved changes added, through the open connection.

        That connection can still read a database file that has been deleted.
        """
        make_rescue = self._rescue_maker(unsaved)
        return await self._reader.run(
            lambda: write_backup(self.database, file, make_rescue(), world)
        )

    async def write_rescue(self, unsaved: Batch, is_last: bool, whole_copy: Path | None) -> Path:
        """Write the rescue file and return its path. Raises StoreUnavailable.

        `is_last` means that the game is stopping, so the reserved disk space may be used.
        """
        make_rescue = self._rescue_maker(unsaved)

        def write() -> Path:
            # Done any earlier, the database would use up the space, and a data folder that was
            # moved away could not be put back.
            if is_last:
                self._rescue_files.release_space()
                with suppress(OSError):
                    self._data.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
            rescue = replace(make_rescue(), whole_copy=str(whole_copy or ""))
            with _as_unavailable():
                return self._rescue_files.write(rescue)

        return await self._rescue_writer.run(write)

    async def remove_rescue(self) -> None:
        with _as_unavailable():
            await self._rescue_writer.run(self._rescue_files.remove)

    async def reserve_rescue_space(self) -> None:
        await self._rescue_writer.run(self._rescue_files.reserve_space)

    def _rescue_maker(self, unsaved: Batch) -> Callable[[], Rescue]:
        """Return a function that builds the `Rescue` of a batch, to be run on a thread.

        The stamps are fixed now, at the instant when `unsaved` was taken.
        """
        base, serial = self._stamps[0], next(self.entry_ids)
        return partial(Rescue.of, unsaved, base, self._run, serial, int(time.time()))

    @contextmanager
    def editing(self) -> Iterator[Session]:
        """Yield a session with one transaction, for changing a game that is not running."""
        with Session(self.database.writer) as session, session.begin():
            yield session

    def close(self) -> None:
        """Wait briefly for a commit under way, and then release the database and its lock."""
        threads = (self._reader, self._writer, self._rescue_writer)
        ended = [thread.stop(database.LOCK_WAIT_SECONDS) for thread in threads]
        if all(ended):  # While a thread may still write, the lock must be kept.
            self.database.close()

    def _check_stamp(self, connection: Connection) -> None:
        """Raise StoreUnavailable unless the database is in a state that this server left.

        Changes written over any other state of the game could duplicate or lose items.
        """
        if commit_stamps.read(connection) not in self._stamps:
            raise StoreUnavailable(
                f"{self.database.label} was put back to another state, or another server wrote it"
            )


@contextmanager
def _as_unavailable() -> Iterator[None]:
    """Turn any database or file failure in the block into StoreUnavailable."""
    try:
        yield
    except StoreUnavailable:
        raise
    except FAILURES as error:
        raise StoreUnavailable(failure_reason(error)) from None


def _check_no_game_was_here(settings: Settings) -> None:
    """Refuse to start a new game if the backup folder holds backups of an earlier one.

    A new game would hide the loss, and in time its backups would push out the old game's.
    """
    folder = BackupFolder(settings)
    if times := folder.times():
        raise StoreUnavailable(
            f"it holds no game, though {folder.path} has backups of one. Bring it back with "
            f"`losttrail restore {folder.file_for(times[-1])}`, or move them away to start anew"
        )


def _apply_rescue(settings: Settings, database: Database) -> None:
    """Add the rescue file's changes to the database, or raise if they do not fit it."""
    files = RescueFiles(settings)
    if not (found := files.newest()):
        return
    file, rescue = found
    attempt = f"add the play in {file} to the database {database.label}"
    with as_operator_error(attempt), database.writer.begin() as connection:
        is_added = rescue.add_to(connection)
    if not is_added:
        advice = (
            f"`losttrail restore {rescue.whole_copy}` into an empty database"
            if rescue.whole_copy
            else "bring back the database that the server was using"
        )
        raise StoreUnavailable(
            f"{file} holds play up to {rescue.time} that could not be saved, and this database is "
            f"not in the state that it continues. To keep that play, {advice}. To give it up "
            f"and use this database as it is, move {file} away"
        )
    files.remove()
    log.warning("rescue_applied", file=str(file), play_until=rescue.time)


def set_copy_aside(database: Database, folder: Path, label: str) -> Path:
    """Back up a database into the data folder before a big change, and return the file."""
    backup = folder / f"{DATABASE_FILE}.{label}.{datetime.now():%Y%m%d-%H%M%S-%f}.backup"
    write_backup(database, backup)
    return backup


def _upgrade(database: Database, found: str, folder: Path) -> None:
    """Back up a database of an older format, and migrate it in one transaction."""
    backup = set_copy_aside(database, folder, f"format-{found}")
    attempt = f"upgrade the database {database.label}, which is unchanged and copied to {backup}"
    with as_operator_error(attempt), database.writer.begin() as connection:
        formats.migrate(connection, formats.current_format())
    log.info("database upgraded", was=found, now=formats.current_format(), backup=str(backup))
