"""A database in one SQLite file: the default for a game, and the form of every backup."""

import os
import sqlite3
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import Connection, Engine, QueuePool, create_engine, event

from server.store import database
from server.store.faults import StoreUnavailable

PRIVATE_FILE = 0o600


class SqliteDatabase(database.Database):
    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        self.label = str(path)
        self._path = path.resolve()
        # Neither mode creates a file, which SQLite would make readable by everyone.
        self._uri = f"{self._path.as_uri()}?mode={'ro' if read_only else 'rw'}"
        self._lock: FileLock | None = None
        self.reader = self._engine("BEGIN")
        self.writer = self._engine(
            "BEGIN IMMEDIATE", "synchronous = FULL", "temp_store = MEMORY", "cache_size = -16384"
        )

    def exists(self) -> bool:
        return self._path.exists()

    def claim(self) -> None:
        # SQLite would open these for reading without complaint, and fail at the first save.
        for path in (self._path.parent, self._path):
            if path.exists() and not os.access(path, os.W_OK):
                raise StoreUnavailable(f"this user may not write to {path}")
        lock = FileLock(f"{self._path}.lock", mode=PRIVATE_FILE, thread_local=False)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise StoreUnavailable(database.IN_USE) from None
        self._lock = lock
        if not self.exists():
            self._path.touch(PRIVATE_FILE)

    def prepare(self) -> None:
        # SQLite gives the two side files the mode of the database, but only when it makes them.
        for suffix in ("", "-wal", "-shm"):
            if (file := Path(f"{self._path}{suffix}")).exists():
                file.chmod(file.stat().st_mode & PRIVATE_FILE)
        self._outside_transaction("PRAGMA journal_mode = WAL")

    def copy_to(self, empty_file: Path) -> None:
        """Writes a compact copy of one instant, without holding up a server that is writing."""
        self._outside_transaction("VACUUM INTO ?", str(empty_file.resolve()))

    def close(self) -> None:
        super().close()
        if self._lock is not None:
            self._lock.release()

    def _outside_transaction(self, statement: str, *parameters: str) -> None:
        with self.reader.connect().execution_options(outside_transaction=True) as connection:
            connection.exec_driver_sql(statement, parameters)

    def _engine(self, begin: str, *pragmas: str) -> Engine:
        def connect() -> sqlite3.Connection:
            # Left to itself the sqlite3 module begins no transaction for reads or for new tables.
            connection = sqlite3.connect(
                self._uri,
                uri=True,
                timeout=database.PATIENCE_SECONDS,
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
    """Text that is not UTF-8 damages one row. By default it would fail the whole query."""
    try:
        return stored.decode()
    except UnicodeDecodeError:
        return stored
