"""Copies a whole database out to a file, and back in.

A backup is an SQLite file, whichever kind of database it came from. It appears whole or not at
all, is private to its owner, and is never changed afterwards. Rows stream: memory stays flat.
"""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from filelock import FileLock
from sqlalchemy import Connection, MetaData, func, select

from server.errors import OperatorError
from server.store import bulk, formats
from server.store.backup_worlds import store_world
from server.store.database import Database, explained
from server.store.errors import StoreUnavailable
from server.store.files import replace_durably
from server.store.rescue import Rescue
from server.store.sqlite import PRIVATE_FILE, SqliteDatabase
from server.store.tables import METADATA, Profile, WorldValue

_UNFINISHED = "losttrail-unfinished-"
_SCRATCH_NAME = "draft.db"


class BackupResult(NamedTuple):
    characters: int
    lacks_rescue: bool
    """The rescue that was given does not continue this database, so its changes are left out."""


def write_backup(
    source: Database,
    file: Path,
    rescue: Rescue | None = None,
    world: Mapping[str, bytes] | None = None,
) -> BackupResult:
    """Copies one instant of a database that may be in use, and adds a rescue and a world to it."""
    with explained(f"back up the database {source.label}"):
        found = stored_format(source)
        if os.path.lexists(file):
            raise OperatorError(f"{file} already exists. Choose another name, or move it away.")
        if not file.parent.is_dir():
            raise OperatorError(f"Cannot write {file}: there is no folder {file.parent}.")
        _remove_abandoned_scratch_files(file.parent)
        with _scratch_file(file.parent) as draft:
            with closing(SqliteDatabase(draft)) as copy:
                if isinstance(source, SqliteDatabase):
                    source.copy_to(draft)
                else:
                    with source.reader.connect() as reading, copy.writer.begin() as writing:
                        formats.create(writing, found)
                        _copy_rows(reading, writing)
                with copy.writer.begin() as writing:
                    lacks_rescue = rescue is not None and not rescue.add_to(writing)
                    store_world(writing, world or {})
                with copy.reader.connect() as connection:
                    _check_integrity(connection, "the copy came out damaged")
                    characters = _count_characters(connection)
            _publish(draft, file)
    return BackupResult(characters, lacks_rescue)


def stored_format(database: Database) -> str:
    """The format of a database that must hold a game already."""
    if not database.exists():
        raise StoreUnavailable("there is no such file")
    with database.reader.connect() as connection:
        found = formats.format_of(connection)
    if found is None:
        raise StoreUnavailable("it holds no game")
    return found


@contextmanager
def opened_backup(file: Path) -> Iterator[Connection]:
    """A checked backup in the current format. An older one is migrated in a scratch copy."""
    with ExitStack() as stack:
        with explained(f"read {file} as a backup"):
            if file.is_dir():
                raise StoreUnavailable("it is a folder")
            backup = stack.enter_context(closing(SqliteDatabase(file, read_only=True)))
            found = stored_format(backup)
            with backup.reader.connect() as connection:
                _check_integrity(connection, "it is damaged")
            if found != formats.current_format():
                draft = stack.enter_context(_scratch_file(None))
                backup.copy_to(draft)
                backup = stack.enter_context(closing(SqliteDatabase(draft)))
                with backup.writer.begin() as connection:
                    formats.migrate(connection, formats.current_format())
        yield stack.enter_context(backup.reader.connect())


def load_backup(backup: Connection, target: Database, replacing: bool = False) -> int:
    """Fills a claimed database in one transaction. Returns the number of characters.

    The database must be empty, unless the caller is `replacing` what it holds.
    """
    with explained(f"restore into the database {target.label}"), target.writer.begin() as writing:
        # A server that was started and never played on has stored world values, and nothing else.
        for emptied in METADATA.sorted_tables if replacing else [WorldValue.table()]:
            writing.execute(emptied.delete())
        if any(writing.execute(select(table).limit(1)).first() for table in METADATA.sorted_tables):
            raise StoreUnavailable("it already holds a game. Restore into a new, empty one")
        _copy_rows(backup, writing)
        return _count_characters(writing)


def _copy_rows(source: Connection, target: Connection) -> None:
    # The tables are asked for, since the backup made before an upgrade has an older format.
    found = MetaData()
    found.reflect(target, only=lambda name, _: name != formats.FORMAT_TABLE.name)
    for table in found.sorted_tables:
        query = select(table).execution_options(yield_per=bulk.ROWS_PER_STATEMENT)
        with source.execute(query) as rows:
            bulk.upsert_values(target, table, chain.from_iterable(rows.partitions()))


def _check_integrity(connection: Connection, complaint: str) -> None:
    if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
        raise StoreUnavailable(complaint)


def _count_characters(connection: Connection) -> int:
    return connection.execute(select(func.count()).select_from(Profile)).scalar_one()


@contextmanager
def _scratch_file(folder: Path | None) -> Iterator[Path]:
    with (
        TemporaryDirectory(prefix=_UNFINISHED, dir=folder) as scratch,
        FileLock(Path(scratch, "lock")),
    ):
        file = Path(scratch, _SCRATCH_NAME)
        file.touch(PRIVATE_FILE)
        yield file


def _remove_abandoned_scratch_files(folder: Path) -> None:
    """A backup that was killed outright leaves its draft, but not its lock."""
    for draft in folder.glob(f"{_UNFINISHED}*/{_SCRATCH_NAME}"):
        with suppress(OSError), FileLock(draft.with_name("lock"), blocking=False):
            shutil.rmtree(draft.parent)


def _publish(draft: Path, file: Path) -> None:
    with draft.open("r+b") as written:
        os.fsync(written.fileno())  # First, so that the name is empty only for an instant.
    file.touch(PRIVATE_FILE, exist_ok=False)  # Fails if another backup took the name meanwhile.
    replace_durably(draft, file)
