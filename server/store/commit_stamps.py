"""Reads and writes the stamp that every commit leaves, which identifies the database's state.

A stamp is `[run, serial]`: a number for one run of one server, and a number that rises within that
run. A database from an earlier release has a plain number, and one with no commit has None.
"""

from typing import Any

from sqlalchemy import Connection, select

from server.store import bulk
from server.store.tables import WorldValue

NAME = "commit"
"""The name of the world value that holds the stamp."""

_READ = select(WorldValue.table().c.value).where(WorldValue.table().c.name == NAME)


def read(connection: Connection) -> Any:
    return connection.scalar(_READ)


def write(connection: Connection, stamp: list[int]) -> None:
    bulk.upsert(connection, WorldValue.table(), [{"name": NAME, "value": stamp}])


def serial_in(run: int, stamp: Any) -> int | None:
    """Return a stamp's serial number, or None if the stamp was not made by that run."""
    match stamp:
        case [int(made_by), int(serial)] if made_by == run:
            return serial
    return None
