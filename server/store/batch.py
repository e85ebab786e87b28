"""The changes that have yet to land: one checkpoint, or several folded together after failures.

Writing a batch twice gives the same database as writing it once. So a commit whose outcome is
unknown is simply tried again, with whatever has happened since.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from sqlalchemy import Column, Connection, Table
from sqlmodel import col, delete

from server.store import bulk
from server.store.checkpoint_records import Checkpoint, Row
from server.store.column_types import storable
from server.store.tables import (
    Belonging,
    Event,
    Notice,
    Profile,
    Report,
    Sanction,
    TableRow,
    Vitals,
    WorldValue,
)

_LONGEST_KEY = 255
"""In characters. PostgreSQL refuses to index a key of more than 2,704 bytes."""

_CHARACTER_NAME_COLUMNS: dict[type[TableRow], str] = {
    Profile: "name",
    Vitals: "name",
    Belonging: "owner",
}
"""Where a character's rows are: the column of each table that holds its name."""


class Batch:
    def __init__(self) -> None:
        self.rows: dict[type[TableRow], dict[Any, Row | None]] = {
            model: {} for model in TableRow.__subclasses__()
        }
        """By table, then by primary key. None deletes."""
        self._erased: set[str] = set()
        """Characters whose rows all go first, even if the name is in use again by now."""
        self._forget_before: int | None = None

    def __bool__(self) -> bool:
        return bool(self._erased or self._forget_before) or any(self.rows.values())

    def add_checkpoint(self, newer: Checkpoint, entry_ids: Iterator[int]) -> None:
        rows = self.rows
        rows[Profile].update(newer.profiles)
        rows[Vitals].update(newer.vitals)
        rows[Belonging].update(newer.belongings)
        for (kind, typed), sanction in newer.sanctions.items():
            subject = _key(typed)
            rows[Sanction][kind, subject] = (
                None if sanction is None else sanction.model_dump() | {"subject": subject}
            )
        for typed, text in newer.notices.items():
            name = _key(typed)
            rows[Notice][name] = None if text is None else {"name": name, "text": text}
        for name, value in newer.world_values.items():
            rows[WorldValue][name] = None if value is None else {"name": name, "value": value}
        rows[Report].update((key, report.model_dump()) for key, report in newer.reports.items())
        for entry in newer.entries:
            entry.id = entry.id or next(entry_ids)
            rows[type(entry)][entry.id] = entry.model_dump()
        self._forget_before = newer.forget_before or self._forget_before
        if deleted := {name for name, profile in newer.profiles.items() if profile is None}:
            self._erase(deleted)

    def extend(self, newer: "Batch") -> None:
        """Adds the changes of a batch that came after this one."""
        if newer._erased:
            self._erase(newer._erased)
        for model, rows in newer.rows.items():
            self.rows[model].update(rows)
        self._forget_before = newer._forget_before or self._forget_before

    def _erase(self, names: set[str]) -> None:
        self._erased |= names
        for model, column in _CHARACTER_NAME_COLUMNS.items():
            rows = self.rows[model]
            rows.update({key: None for key, row in rows.items() if row and row[column] in names})

    def deletions(self) -> Iterator[tuple[list[Column[Any]], Iterable[Sequence[Any]]]]:
        """Columns of one table, and their values in the rows to delete before any upsert."""
        for owned, column in _CHARACTER_NAME_COLUMNS.items():
            yield [owned.table().c[column]], zip(self._erased)
        for model, rows in self.rows.items():
            deleted = (key for key, row in rows.items() if row is None)
            key_columns = list(model.table().primary_key)
            yield key_columns, deleted if key_columns[1:] else zip(deleted)

    def upserts(self) -> Iterator[tuple[Table, Iterable[Row]]]:
        for model, rows in self.rows.items():
            yield model.table(), filter(None, rows.values())

    def write(self, connection: Connection) -> None:
        for columns, keys in self.deletions():
            bulk.delete(connection, columns, keys)
        for table, rows in self.upserts():
            bulk.upsert(connection, table, rows)
        if self._forget_before:
            connection.execute(delete(Event).where(col(Event.at) < self._forget_before))
            connection.execute(delete(Report).where(col(Report.closed_at) < self._forget_before))


def _key(typed: str) -> str:
    """A typed key as it will be stored, so that no two keys of a batch turn out to be one."""
    return str(storable(typed[:_LONGEST_KEY]))
