"""Stores a world's files inside a backup, in a table that only backups have."""

import os
from collections.abc import Mapping

from sqlalchemy import Column, Connection, LargeBinary, MetaData, Table, inspect, select

_WORLD_FILES = Table(
    "world_files",
    MetaData(),
    # The name is bytes, because a file's name need not be valid Unicode.
    Column("name", LargeBinary, primary_key=True),
    Column("content", LargeBinary, nullable=False),
)


def store_world(backup: Connection, files: Mapping[str, bytes]) -> None:
    """Put a world's files into a backup, replacing any that it holds."""
    # A backup that was put into service by copying has the table already.
    _WORLD_FILES.drop(backup, checkfirst=True)
    if files:
        _WORLD_FILES.create(backup)
        rows = [{"name": os.fsencode(name), "content": content} for name, content in files.items()]
        backup.execute(_WORLD_FILES.insert(), rows)


def stored_world(backup: Connection) -> dict[str, bytes]:
    """Return a backup's world files by their paths in the world's folder. There may be none."""
    if not inspect(backup).has_table(_WORLD_FILES.name):
        return {}
    return {os.fsdecode(name): content for name, content in backup.execute(select(_WORLD_FILES))}
