"""Collects the changes that are not yet committed, from one checkpoint or from several.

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
    NamedText,
    Profile,
    Report,
    Sanction,
    TableRow,
    Vitals,
    WorldValue,
)

_LONGEST_KEY = 255
"""The most characters in a typed key. PostgreSQL cannot index one over 2,704 bytes."""

_CHARACTER_NAME_COLUMNS: dict[type[TableRow], str] = {
    Profile: "name",
    Vitals: "name",
    Belonging: "owner",
}
"""The tables that hold a character's rows, each with the column that names it."""


class Batch:
    """The rows to write and delete in one transaction. Only a row's latest change is kept."""

    def __init__(self) -> None:
        self.rows: dict[type[TableRow], dict[Any, Row | None]] = {
            model: {} for model in TableRow.__subclasses__()
        }
        """The rows by table and then by primary key. None means that the row is to be deleted."""
        self._erased: set[str] = set()
        """The names of deleted characters. Their rows are deleted first, as a name may be reused.
        """
        self._forget_before: int | None = None

    def __bool__(self) -> bool:
        return bool(self._erased or self._forget_before) or any(self.rows.values())

    def add_checkpoint(self, newer: Checkpoint, entry_ids: Iterator[int]) -> None:
        """Add the changes of a newer checkpoint, giving its log entries their ids."""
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
            rows[NamedText][name] = None if text is None else {"name": name, "text": text}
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
        """Add the changes of a batch that came after this one."""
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
        """Yield the deletions, each as some columns of a table and the values to match in them.

        These must be carried out before the upserts.
        """
        for owned, column in _CHARACTER_NAME_COLUMNS.items():
            yield [owned.table().c[column]], ((name,) for name in self._erased)
        for model, rows in self.rows.items():
            deleted = (key for key, row in rows.items() if row is None)
            key_columns = list(model.table().primary_key)
            yield key_columns, deleted if len(key_columns) > 1 else ((key,) for key in deleted)

    def upserts(self) -> Iterator[tuple[Table, Iterable[Row]]]:
        """Yield each table with the rows to insert or replace in it."""
        for model, rows in self.rows.items():
            yield model.table(), filter(None, rows.values())

    def write(self, connection: Connection) -> None:
        """Carry out all the changes, inside the caller's transaction."""
        for columns, keys in self.deletions():
            bulk.delete(connection, columns, keys)
        for table, rows in self.upserts():
            bulk.upsert(connection, table, rows)
        if self._forget_before:
            connection.execute(delete(Event).where(col(Event.at) < self._forget_before))
            connection.execute(delete(Report).where(col(Report.closed_at) < self._forget_before))


def _key(typed: str) -> str:
    """Return a typed key as it will be stored, so that two keys of a batch cannot collide later."""
    return str(storable(typed[:_LONGEST_KEY]))
