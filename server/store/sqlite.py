"""Opens a database in one SQLite file, which is the default for a game and the form of a backup."""

import os
import socket
import sqlite3
import sys
from contextlib import ExitStack, closing
from hashlib import sha256
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import Connection, Engine, QueuePool, create_engine, event

from server.store import database
from server.store.errors import DatabaseMoved, StoreUnavailable

PRIVATE_FILE = 0o600

# On macOS a plain fsync leaves the data in the drive's cache.
_WRITER_PRAGMAS = ("synchronous = FULL", "fullfsync = ON", "temp_store = MEMORY")

_ADVICE = "Move the data folder aside, then restore a backup or start a new game"


class SqliteDatabase(database.Database):
    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        self.label = str(path)
        self._named = path.absolute()
        self._path = path.resolve()
        self._log = Path(f"{self._path}-wal")
        # Neither mode creates a file, which SQLite would make readable by everyone.
        self.uri = f"{self._path.as_uri()}?mode={'ro' if read_only else 'rw'}"
        self._locks = ExitStack()
        self._opened_files: list[tuple[int, int] | None] = []
        self._written_at: int | None = None
        self.reader = self._engine("BEGIN")
        self.writer = self._engine("BEGIN IMMEDIATE", *_WRITER_PRAGMAS)

    def exists(self) -> bool:
        return bool(self._opened_files) or self._path.exists()

    def claim(self) -> None:
        # SQLite would open these for reading without complaint, and fail at the first save.
        for path in (self._path.parent, self._path):
            if path.exists() and not os.access(path, os.W_OK):
                raise StoreUnavailable(f"this user may not write to {path}")
        lock = FileLock(f"{self._path}.lock", mode=PRIVATE_FILE, thread_local=False)
        try:
            self._locks.enter_context(lock.acquire(blocking=False))
        except Timeout:
            raise StoreUnavailable(database.IN_USE) from None
        if sys.platform == "linux":
            self._lock_the_name()
        # Opening either would start a new game, and throw away the log of the old one.
        if self.exists() and not self._path.stat().st_size:
            raise StoreUnavailable(f"the file is empty. {_ADVICE}")
        if not self.exists():
            if self._log.exists() and self._log.stat().st_size:
                raise StoreUnavailable(f"it is gone, though {self._log.name} is there. {_ADVICE}")
            self._path.touch(PRIVATE_FILE)

    def prepare(self) -> None:
        # SQLite gives the two side files the mode of the database, but only when it makes them.
        for suffix in ("", "-wal", "-shm"):
            if (file := Path(f"{self._path}{suffix}")).exists():
                file.chmod(file.stat().st_mode & PRIVATE_FILE)
        self._outside_transaction("PRAGMA journal_mode = WAL")

    def check_in_place(self) -> None:
        if self._files() != self._opened_files:
            raise DatabaseMoved(f"{self.label} was deleted, moved or replaced while in use")
        self.check_intact()

    def check_intact(self) -> None:
        changed_at = self._changed_at()
        if changed_at in (None, self._written_at):
            return
        # Another SQL program may write the file, and leaves it sound. A file copied over it
        # does not fit the log that we have been writing.
        if not self._passes_integrity_check():
            raise StoreUnavailable(f"another program wrote over {self.label} while it was in use")
        self._written_at = changed_at

    def note_own_write(self) -> None:
        self._opened_files = self._opened_files or self._files()
        self._written_at = self._changed_at()

    def copy_to(self, empty_file: Path) -> None:
        """Write a compact copy of one instant, without holding up a server that is writing."""
        self._outside_transaction("VACUUM INTO ?", str(empty_file.resolve()))

    def close(self) -> None:
        super().close()
        self._locks.close()

    def _passes_integrity_check(self) -> bool:
        if not self._path.stat().st_size:  # Opening it would delete the log.
            return False
        try:
            with closing(sqlite3.connect(self.uri, uri=True)) as fresh:
                return bool(fresh.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))
        except sqlite3.DatabaseError:
            return False

    def _files(self) -> list[tuple[int, int] | None]:
        """Return the device and inode of the database and of its log, or None if missing."""
        found = (path.stat() if path.exists() else None for path in (self._named, self._log))
        return [file and (file.st_dev, file.st_ino) for file in found]

    def _changed_at(self) -> int | None:
        """Return the database's modification time, or None if its path leads to another file."""
        ours = self._files()[0] == self._opened_files[0]
        return self._named.stat().st_mtime_ns if ours else None

    def _lock_the_name(self) -> None:
        """Lock the database's path by binding an abstract socket, which only Linux has.

        Unlike the lock file, this lock survives the deletion of the data folder.
        """
        # The folder above tells apart two containers that use the same path.
        above = self._path.parent.parent.stat()
        name = sha256(os.fsencode(f"{above.st_dev} {above.st_ino} {self._path}")).hexdigest()
        holder = self._locks.enter_context(socket.socket(socket.AF_UNIX))
        try:
            holder.bind(f"\0losttrail-{name}")
        except OSError:
            raise StoreUnavailable(database.IN_USE) from None

    def _outside_transaction(self, statement: str, *parameters: str) -> None:
        with self.reader.connect().execution_options(outside_transaction=True) as connection:
            connection.exec_driver_sql(statement, parameters)

    def _engine(self, begin: str, *pragmas: str) -> Engine:
        def connect() -> sqlite3.Connection:
            # Left to itself the sqlite3 module begins no transaction for reads or for new tables.
            connection = sqlite3.connect(
                self.uri,
                uri=True,
                timeout=database.LOCK_WAIT_SECONDS,
                isolation_level=None,
                check_same_thread=False,
            )
            connection.text_factory = _text_or_bytes
            for pragma in pragmas:
                connection.execute(f"PRAGMA {pragma}")
            return connection

        def on_begin(connection: Connection) -> None:
            if not connection.get_execution_options().get("outside_transaction"):
                connection.exec_driver_sql(begin)

        engine = create_engine(
            "sqlite://", creator=connect, poolclass=QueuePool, pool_size=1, hide_parameters=True
        )
        event.listen(engine, "begin", on_begin)
        return engine


def _text_or_bytes(stored: bytes) -> str | bytes:
    """Decode stored text, or return its bytes if it is not UTF-8.

    That way one row counts as damaged, where by default the whole query would fail.
    """
    try:
        return stored.decode()
    except UnicodeDecodeError:
        return stored
