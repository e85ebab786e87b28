"""The rescue file: the changes that a game could not commit, kept on the local disk.

It holds every change since the last commit that is known to have landed, and that commit's stamp.
So it can be added to the database that it continues, and is never added to any other. It names
tables and columns as the database does, so a later release can apply it before upgrading.
"""

import gzip
import os
import zlib
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import Connection, MetaData, Table

from server.settings import Settings
from server.store import bulk, formats, stamps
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


class Rescue(NamedTuple):
    format: str
    written_at: int
    base: Any
    """The stamp of the last commit that is known to have landed."""
    run: int
    serial: int
    """With `run`, the stamp of the state that these changes lead to."""
    deletions: list[tuple[str, list[str], list[list[Any]]]]
    """A table, some of its columns, and the values that they have in the rows to delete."""
    rows: dict[str, list[Row]]
    whole_copy: str = ""
    """A backup of this same state, if one was made."""

    @classmethod
    def of(cls, batch: Batch, base: Any, run: int, serial: int, now: int) -> "Rescue":
        deletions = [
            (columns[0].table.name, [column.name for column in columns], list(map(list, keys)))
            for columns, keys in batch.deletions()
        ]
        rows = {
            table.name: [_stored(table, row) for row in rows] for table, rows in batch.upserts()
        }
        return cls(formats.current_format(), now, base, run, serial, deletions, rows)

    @property
    def time(self) -> str:
        return f"{datetime.fromtimestamp(self.written_at, UTC):%Y-%m-%d %H:%M:%S} UTC"

    def add_to(self, connection: Connection) -> bool:
        """Brings a database up to this state, unless it is there already.

        Returns False, and changes nothing, if these changes do not continue the database's state.
        """
        found = formats.format_of(connection)
        if found in (None, "1"):  # Format 1 has no stamps, and no release wrote rescues for it.
            return False
        stamp = stamps.read(connection)
        serial = stamps.serial_in(self.run, stamp)
        if serial is not None and serial >= self.serial:
            return True
        # A commit whose answer never came holds some of these changes, and nothing else.
        is_partway = serial is not None and serial > (stamps.serial_in(self.run, self.base) or 0)
        if found != self.format or not (stamp == self.base or is_partway):
            return False
        stored = MetaData()
        stored.reflect(connection)
        for name, columns, keys in self.deletions:
            bulk.delete(connection, [stored.tables[name].c[column] for column in columns], keys)
        for name, rows in self.rows.items():
            bulk.upsert(connection, stored.tables[name], rows)
        stamps.write(connection, [self.run, self.serial])
        return True


def _stored(table: Table, row: Row) -> Row:
    """The row as the database holds it, with JSON as text."""
    return {
        column.name: encode(row[column.name]) if isinstance(column.type, Json) else row[column.name]
        for column in table.columns
    }


class RescueFiles:
    """Where a game's rescue file is: in the data folder, or failing that in the backup folder."""

    def __init__(self, settings: Settings) -> None:
        self._places = [settings.data / FILE_NAME, BackupFolder(settings).path / FILE_NAME]
        self._reserve = settings.data / f"{PREFIX}reserve"

    def newest(self) -> tuple[Path, Rescue] | None:
        """Raises StoreUnavailable for a file that is damaged."""
        found = []
        for file in self._present():
            try:
                found.append((file, _decode(file.read_bytes())))
            except FileNotFoundError:  # A running server has just removed it.
                continue
            except (gzip.BadGzipFile, EOFError, zlib.error, ValidationError):
                raise StoreUnavailable(
                    f"the rescue file {file} is damaged. To go on without the play that it held, "
                    "move it away"
                ) from None
        return max(found, key=lambda each: each[1].serial, default=None)

    def write(self, rescue: Rescue) -> Path:
        """Replaces the earlier file, whole or not at all. Raises OSError."""
        packed = gzip.compress(encode(rescue._asdict()).encode(), compresslevel=1)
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
        """Sets disk space aside, so that a game can write its last rescue file on a full disk."""
        with suppress(OSError):
            if not self._reserve.exists():
                # Random bytes take their full size on a disk that compresses.
                _write_privately(self._reserve, os.urandom(RESERVE_BYTES))

    def release_space(self) -> None:
        with suppress(OSError):
            remove_durably(self._reserve)


def _decode(packed: bytes) -> Rescue:
    return TypeAdapter(Rescue).validate_json(gzip.decompress(packed))


def _write_privately(file: Path, content: bytes) -> None:
    draft = file.with_name(f"{file.name}.unfinished")
    draft.touch(PRIVATE_FILE)
    try:
        draft.write_bytes(content)
        replace_durably(draft, file)
    finally:
        draft.unlink(missing_ok=True)
