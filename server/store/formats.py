"""Detects a database's format, creates a new database's tables, and upgrades an old format.

Alembic is slow to import, so it is loaded only when there is a migration to run.
"""

import os
from pathlib import Path

from sqlalchemy import (
    Column,
    Connection,
    MetaData,
    PrimaryKeyConstraint,
    String,
    Table,
    inspect,
    select,
)

from server.store.errors import StoreUnavailable
from server.store.tables import METADATA

FORMATS = ["1", "2", "3"]
"""The revision of every migration, oldest first. The last is the one that `tables` describes."""

MIGRATIONS = Path(__file__).with_name("migrations")
VERSION_FOLDERS = [MIGRATIONS / "versions"]

# Alembic's version table, under a name that tells our databases from other programs'.
FORMAT_TABLE = Table(
    "losttrail_format",
    MetaData(),
    Column("version_num", String(32), nullable=False),
    PrimaryKeyConstraint("version_num", name="losttrail_format_pkc"),
)


def current_format() -> str:
    return FORMATS[-1]


def format_of(connection: Connection) -> str | None:
    """Return a database's format, or None if it has no tables.

    Raises StoreUnavailable for one that is another program's, from a newer release, or missing a
    table.
    """
    tables = inspect(connection).get_table_names()
    if not tables:
        return None
    found = connection.scalar(select(FORMAT_TABLE)) if FORMAT_TABLE.name in tables else None
    if found is None:
        raise StoreUnavailable("it holds another program's tables, not a Losttrail game")
    if found not in FORMATS:
        raise StoreUnavailable(
            f"a newer release of Losttrail wrote it (format {found}; this release reads up to "
            f"{current_format()}). Nothing was changed; upgrade Losttrail"
        )
    if found == current_format() and (missing := METADATA.tables.keys() - tables):
        raise StoreUnavailable(f"it is damaged: the table {min(missing)} is missing")
    return str(found)


def create(connection: Connection, target_format: str) -> None:
    """Make the tables of a format in an empty database."""
    if target_format != current_format():
        migrate(connection, target_format)
        return
    METADATA.create_all(connection, checkfirst=False)
    FORMAT_TABLE.create(connection)
    connection.execute(FORMAT_TABLE.insert().values(version_num=target_format))


def migrate(connection: Connection, target_format: str) -> None:
    """Run the migrations up to a format, inside the caller's transaction."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    for option, value in {
        "script_location": str(MIGRATIONS),
        "version_locations": os.pathsep.join(map(str, VERSION_FOLDERS)),
        "path_separator": "os",
    }.items():
        config.set_main_option(option, value.replace("%", "%%"))
    command.upgrade(config, target_format)
