"""Connects to a game's database on a PostgreSQL server.

The lock that keeps other servers out belongs to the writer's connection, and is taken as that
connection is made. So nothing is ever written without it, however often the link is lost.
"""

from typing import Any

import psycopg
from sqlalchemy import URL, Engine, create_engine, event

from server.store import database
from server.store.errors import StoreUnavailable

_LOCK_KEY = int.from_bytes(b"losttrai")

# Both ends give up on a silent link in about half a minute, which also frees the lock.
_CLIENT_OPTIONS = {
    "application_name": "losttrail",
    "connect_timeout": "5",
    "keepalives_idle": "10",
    "keepalives_interval": "5",
    "keepalives_count": "4",
    "tcp_user_timeout": "30000",
}
_SERVER_OPTIONS = (
    "SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 4"
)


class PostgresDatabase(database.Database):
    def __init__(self, url: URL) -> None:
        self.label = f"{url.database or url.username or ''} on PostgreSQL".lstrip()
        self._url = url.set(
            drivername="postgresql+psycopg",
            query={**_CLIENT_OPTIONS, **url.query, "client_encoding": "utf8"},
        )
        self.reader = self._engine(isolation_level="REPEATABLE READ", pool_pre_ping=True)
        self.writer = self._engine()
        event.listen(self.writer, "connect", _take_lock)
        event.listen(self.writer, "connect", _wait_for_the_disk)

    def exists(self) -> bool:
        return True

    def claim(self) -> None:
        with self.writer.connect() as connection:
            connection.exec_driver_sql("SELECT 1")

    def prepare(self) -> None:
        with self.writer.connect() as connection:
            encoding = connection.exec_driver_sql("SHOW server_encoding").scalar_one()
        # Any other encoding would refuse some of what players type.
        if encoding not in ("UTF8", "SQL_ASCII"):
            raise StoreUnavailable(f"its encoding is {encoding}; create it with ENCODING 'UTF8'")

    def _engine(self, **options: Any) -> Engine:
        engine = create_engine(
            self._url, pool_size=1, max_overflow=0, hide_parameters=True, **options
        )
        event.listen(engine, "connect", _set_time_limits)
        return engine


def _set_time_limits(connection: psycopg.Connection, _pool_entry: object) -> None:
    milliseconds = round(database.LOCK_WAIT_SECONDS * 1000)
    connection.execute(f"{_SERVER_OPTIONS}; SET lock_timeout = {milliseconds}")
    connection.commit()


def _take_lock(connection: psycopg.Connection, _pool_entry: object) -> None:
    """Take the advisory lock that keeps other servers out, on a new writer's connection."""
    # This waits a little, since a connection that has just ended releases the lock a moment later.
    try:
        connection.execute("SELECT pg_advisory_lock(%s)", [_LOCK_KEY])
    except psycopg.errors.LockNotAvailable:
        connection.close()
        raise StoreUnavailable(database.IN_USE) from None
    connection.commit()


def _wait_for_the_disk(connection: psycopg.Connection, _pool_entry: object) -> None:
    """Turn `synchronous_commit` on if it is off, so that a finished commit is durable.

    Every other value of that setting is already safe.
    """
    if connection.execute("SHOW synchronous_commit").fetchone() == ("off",):
        connection.execute("SET synchronous_commit = on")
    connection.commit()
