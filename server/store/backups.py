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

from filelock import FileLock
from msgspec import Struct
from sqlalchemy import Connection, MetaData, func, select

from server.errors import OperatorError
from server.store import bulk, formats
from server.store.backup_worlds import store_world
from server.store.database import Database, as_operator_error
from server.store.errors import StoreUnavailable
from server.store.files import replace_durably
from server.store.rescue_file import Rescue
from server.store.sqlite import PRIVATE_FILE, SqliteDatabase
from server.store.tables import METADATA, Profile, WorldValue

_UNFINISHED = "losttrail-unfinished-"
_SCRATCH_NAME = "draft.db"


class BackupResult(Struct, frozen=True):
    """What `write_backup` put into a backup."""

    characters: int
    lacks_rescue: bool
    """Whether the rescue file was left out, because it does not continue this database."""


def write_backup(
    source: Database,
    file: Path,
    rescue: Rescue | None = None,
    world: Mapping[str, bytes] | None = None,
) -> BackupResult:
    """Back up one instant of a database that may be in use. Raises `OperatorError`.

    The changes of `rescue` and the files of `world` are added to the copy.
    """
    with as_operator_error(f"back up the database {source.label}"):
        found = stored_format(source)
        if os.path.lexists(file):
            raise OperatorError(f"{file} already exists. Choose another name, or move it away.")
        if not file.parent.is_dir():
            raise OperatorError(f"Cannot write {file}: there is no folder {file.parent}.")
        _remove_abandoned_scratch_files(file.parent)
        with _scratch_file(file.parent) as scratch_file:
            with closing(SqliteDatabase(scratch_file)) as copy:
                if isinstance(source, SqliteDatabase):
                    source.copy_to(scratch_file)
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
            _publish(scratch_file, file)
    return BackupResult(characters, lacks_rescue)


def stored_format(database: Database) -> str:
    """Return the format of a database's game. Raises `StoreUnavailable` if it holds none."""
    if not database.exists():
        raise StoreUnavailable("there is no such file")
    with database.reader.connect() as connection:
        found = formats.format_of(connection)
    if found is None:
        raise StoreUnavailable("it holds no game")
    return found


@contextmanager
def opened_backup(file: Path) -> Iterator[Connection]:
    """Check a backup, and yield a connection to it in the current format.

    A backup in an older format is migrated in a scratch copy.
    """
    with ExitStack() as stack:
        with as_operator_error(f"read {file} as a backup"):
            if file.is_dir():
                raise StoreUnavailable("it is a folder")
            backup = stack.enter_context(closing(SqliteDatabase(file, read_only=True)))
            found = stored_format(backup)
            with backup.reader.connect() as connection:
                _check_integrity(connection, "it is damaged")
            if found != formats.current_format():
                scratch_file = stack.enter_context(_scratch_file(None))
                backup.copy_to(scratch_file)
                backup = stack.enter_context(closing(SqliteDatabase(scratch_file)))
                with backup.writer.begin() as connection:
                    formats.migrate(connection, formats.current_format())
        yield stack.enter_context(backup.reader.connect())


def load_backup(backup: Connection, target: Database, replacing: bool = False) -> int:
    """Copy a backup into a claimed database in one transaction, and count its characters.

    The database must be empty, unless the caller is `replacing` what it holds.
    """
    with (
        as_operator_error(f"restore into the database {target.label}"),
        target.writer.begin() as writing,
    ):
        # A server that was started and never played on has stored world values, and nothing else.
        for emptied in METADATA.sorted_tables if replacing else [WorldValue.table()]:
            writing.execute(emptied.delete())
        if any(writing.execute(select(table).limit(1)).first() for table in METADATA.sorted_tables):
            raise StoreUnavailable("it already holds a game. Restore into a new, empty one")
        _copy_rows(backup, writing)
        return _count_characters(writing)


def _copy_rows(source: Connection, target: Connection) -> None:
    # The tables are reflected, since the backup made before an upgrade has an older format.
    found = MetaData()
    found.reflect(target, only=lambda name, _: name != formats.FORMAT_TABLE.name)
    for table in found.sorted_tables:
        query = select(table).execution_options(yield_per=bulk.ROWS_PER_STATEMENT)
        with source.execute(query) as rows:
            bulk.upsert_values(target, table, chain.from_iterable(rows.partitions()))


def _check_integrity(connection: Connection, reason: str) -> None:
    if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
        raise StoreUnavailable(reason)


def _count_characters(connection: Connection) -> int:
    return connection.execute(select(func.count()).select_from(Profile)).scalar_one()


@contextmanager
def _scratch_file(folder: Path | None) -> Iterator[Path]:
    """Yield an empty private file in a temporary folder, which is locked while in use."""
    with (
        TemporaryDirectory(prefix=_UNFINISHED, dir=folder) as scratch,
        FileLock(Path(scratch, "lock")),
    ):
        file = Path(scratch, _SCRATCH_NAME)
        file.touch(PRIVATE_FILE)
        yield file


def _remove_abandoned_scratch_files(folder: Path) -> None:
    """Delete what killed backups left in a folder. Their locks are no longer held."""
    for scratch_file in folder.glob(f"{_UNFINISHED}*/{_SCRATCH_NAME}"):
        with suppress(OSError), FileLock(scratch_file.with_name("lock"), blocking=False):
            shutil.rmtree(scratch_file.parent)


def _publish(scratch_file: Path, file: Path) -> None:
    """Give a finished backup its real name durably, without overwriting another file."""
    with scratch_file.open("r+b") as written:
        os.fsync(written.fileno())  # First, so that the name is empty only for an instant.
    file.touch(PRIVATE_FILE, exist_ok=False)  # Fails if another backup took the name meanwhile.
    replace_durably(scratch_file, file)
