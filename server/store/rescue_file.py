"""Reads and writes the rescue file: the changes that a game could not commit, on the local disk.

The file holds every change since the last commit that is known to have succeeded, and that commit's
stamp. So it can be added to the database that it continues, and is never added to any other. It
names tables and columns as the database does, so a later release can apply it before upgrading.
"""

import gzip
import os
import zlib
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from msgspec import DecodeError, Struct, json
from msgspec.structs import asdict
from sqlalchemy import Connection, MetaData, Table

from server.settings import Settings
from server.store import bulk, commit_stamps, formats
from server.store.backup_folder import BackupFolder
from server.store.batch import Batch
from server.store.checkpoint_records import Row
from server.store.column_types import Json, encode
from server.store.errors import StoreUnavailable
from server.store.files import remove_durably, replace_durably
from server.store.sqlite import PRIVATE_FILE

PREFIX = "rescue."
FILE_NAME = f"{PREFIX}json.gz"
RESERVE_BYTES = 2 * 1024 * 1024


class Rescue(Struct, frozen=True):
    """The contents of a rescue file. Its field names are the file's JSON keys."""

    format: str
    written_at: int
    base: Any
    """The stamp of the last commit that is known to have succeeded."""
    run: int
    serial: int
    """Together with `run`, the stamp that the database has once these changes are added."""
    deletions: list[tuple[str, list[str], list[list[Any]]]]
    """The rows to delete, as a table, some of its columns, and the values to match in them."""
    rows: dict[str, list[Row]]
    whole_copy: str = ""
    """The path of a backup of this same state, if one was made."""

    @classmethod
    def of(cls, batch: Batch, base: Any, run: int, serial: int, now: int) -> "Rescue":
        """Make a rescue of a batch's changes."""
        deletions = [
            (columns[0].table.name, [column.name for column in columns], list(map(list, keys)))
            for columns, keys in batch.deletions()
        ]
        rows = {
            table.name: [_as_column_values(table, row) for row in rows]
            for table, rows in batch.upserts()
        }
        return cls(
            format=formats.current_format(),
            written_at=now,
            base=base,
            run=run,
            serial=serial,
            deletions=deletions,
            rows=rows,
        )

    @property
    def time(self) -> str:
        return f"{datetime.fromtimestamp(self.written_at, UTC):%Y-%m-%d %H:%M:%S} UTC"

    def add_to(self, connection: Connection) -> bool:
        """Add these changes to a database, unless it has them already, and return True.

        Return False, and change nothing, if the database is not in a state that they continue.
        """
        found = formats.format_of(connection)
        if found in (None, "1"):  # Format 1 has no stamps, and no release wrote rescues for it.
            return False
        stamp = commit_stamps.read(connection)
        serial = commit_stamps.serial_in(self.run, stamp)
        if serial is not None and serial >= self.serial:
            return True
        # A commit whose answer never came holds some of these changes, and nothing else.
        is_partway = serial is not None and serial > (
            commit_stamps.serial_in(self.run, self.base) or 0
        )
        if found != self.format or not (stamp == self.base or is_partway):
            return False
        stored = MetaData()
        stored.reflect(connection)
        for name, columns, keys in self.deletions:
            bulk.delete(connection, [stored.tables[name].c[column] for column in columns], keys)
        for name, rows in self.rows.items():
            bulk.upsert(connection, stored.tables[name], rows)
        commit_stamps.write(connection, [self.run, self.serial])
        return True


def _as_column_values(table: Table, row: Row) -> Row:
    """Return a row as the database holds it, with JSON values encoded as text."""
    return {
        column.name: encode(row[column.name]) if isinstance(column.type, Json) else row[column.name]
        for column in table.columns
    }


class RescueFiles:
    """Manages a game's rescue file, in the data folder or, failing that, in the backup folder."""

    def __init__(self, settings: Settings) -> None:
        self._places = [settings.data / FILE_NAME, BackupFolder(settings).path / FILE_NAME]
        self._reserve = settings.data / f"{PREFIX}reserve"

    def newest(self) -> tuple[Path, Rescue] | None:
        """Return the newest rescue file and its contents, or None if there is none.

        Raises StoreUnavailable if a file is damaged.
        """
        found = []
        for file in self._present():
            try:
                found.append((file, _decode(file.read_bytes())))
            except FileNotFoundError:  # A running server has just removed it.
                continue
            except (gzip.BadGzipFile, EOFError, zlib.error, DecodeError, UnicodeError):
                raise StoreUnavailable(
                    f"the rescue file {file} is damaged. To go on without the play that it held, "
                    "move it away"
                ) from None
        return max(found, key=lambda each: each[1].serial, default=None)

    def write(self, rescue: Rescue) -> Path:
        """Replace the rescue file atomically, and return its path. Raises OSError."""
        packed = gzip.compress(encode(asdict(rescue)).encode(), compresslevel=1)
        failures = []
        for file in self._places:
            try:
                _write_privately(file, packed)
            except OSError as error:
                failures.append(error)
            else:
                return file
        raise failures[0]

    def remove(self) -> None:
        for file in self._present():
            remove_durably(file)

    def _present(self) -> list[Path]:
        # Unlike Path.exists, this does not fail on a backup folder that we may not enter.
        return list(filter(os.path.exists, self._places))

    def reserve_space(self) -> None:
        """Set disk space aside, so that the last rescue file can be written on a full disk."""
        with suppress(OSError):
            if not self._reserve.exists():
                # Random bytes take their full size on a disk that compresses.
                _write_privately(self._reserve, os.urandom(RESERVE_BYTES))

    def release_space(self) -> None:
        """Free the disk space that `reserve_space` set aside."""
        with suppress(OSError):
            remove_durably(self._reserve)


def _decode(packed: bytes) -> Rescue:
    return json.decode(gzip.decompress(packed), type=Rescue)


def _write_privately(file: Path, content: bytes) -> None:
    """Write a file atomically and durably, readable only by its owner."""
    unfinished = file.with_name(f"{file.name}.unfinished")
    unfinished.touch(PRIVATE_FILE)
    try:
        unfinished.write_bytes(content)
        replace_durably(unfinished, file)
    finally:
        unfinished.unlink(missing_ok=True)
