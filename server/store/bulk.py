"""Writes many rows with few statements.

Rows travel as one JSON parameter, which the database takes apart. Given one row at a time, the
writer thread has to win the interpreter lock back from the game after each, and a checkpoint of
5,000 players can take seconds. `python -m benchmarks.checkpoints` compares the two.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from importlib import import_module
from itertools import islice
from operator import itemgetter
from typing import Any

from sqlalchemy import (
    Column,
    Connection,
    Executable,
    Select,
    Table,
    Text,
    bindparam,
    cast,
    column,
    func,
    select,
    true,
    tuple_,
)
from sqlalchemy.dialects import sqlite

from server.store.column_types import Json, encode, encode_each

ROWS_PER_STATEMENT = 1000
"""The most rows in one statement. Encoding them holds the interpreter lock for 1 or 2 ms."""


def upsert(connection: Connection, table: Table, rows: Iterable[Mapping[str, Any]]) -> None:
    """Insert whole rows, each replacing any stored row that has its key."""
    upsert_values(connection, table, map(itemgetter(*table.columns.keys()), rows))


def upsert_values(connection: Connection, table: Table, rows: Iterable[Sequence[Any]]) -> None:
    """Insert or replace rows that are given as values in the order of the table's columns."""
    in_json = [place for place, each in enumerate(table.columns) if isinstance(each.type, Json)]
    for chunk in _chunks(rows):
        columns: list[Sequence[Any]] = list(zip(*chunk, strict=True))
        for place in in_json:
            columns[place] = encode_each(columns[place])
        encoded = encode(list(zip(*columns, strict=True)))
        connection.execute(_upsert_statement(connection.dialect.name, table), {"rows": encoded})


def delete(
    connection: Connection, columns: Sequence[Column[Any]], keys: Iterable[Sequence[Any]]
) -> None:
    """Delete the rows in which these columns of one table equal one of the keys."""
    for chunk in _chunks(keys):
        listed = tuple_(*columns).in_(_unpacked(connection.dialect.name, columns))
        connection.execute(columns[0].table.delete().where(listed), {"rows": encode(chunk)})


def _postgresql() -> Any:
    """Import SQLAlchemy's PostgreSQL dialect, which would add 4% to the start of any other game."""
    return import_module("sqlalchemy.dialects.postgresql")


def _chunks(rows: Iterable[Sequence[Any]]) -> Iterator[list[Sequence[Any]]]:
    remaining = iter(rows)
    while chunk := list(islice(remaining, ROWS_PER_STATEMENT)):
        yield chunk


@lru_cache(maxsize=32)
def _upsert_statement(dialect: str, table: Table) -> Executable:
    # Without a WHERE, SQLite takes ON CONFLICT for the start of a join's condition.
    rows = _unpacked(dialect, table.columns).where(true())
    insert: sqlite.Insert = (sqlite if dialect == "sqlite" else _postgresql()).insert(table)
    changes = {each: insert.excluded[each.name] for each in table.columns if not each.primary_key}
    return insert.from_select(table.columns.keys(), rows, False).on_conflict_do_update(
        index_elements=table.primary_key, set_=changes
    )


def _unpacked(dialect: str, columns: Iterable[Column[Any]]) -> Select[Any]:
    """Return a SELECT that turns the parameter `rows`, a JSON array of arrays, into rows."""
    rows = bindparam("rows", type_=Text)
    if dialect == "sqlite":
        row = func.json_each(rows).table_valued("value").c.value
        return select(*(func.json_extract(row, f"$[{place}]") for place, _ in enumerate(columns)))
    jsonb = _postgresql().JSONB
    elements = func.jsonb_array_elements(cast(rows, jsonb))
    row = elements.table_valued(column("value", jsonb)).c.value
    return select(*(cast(row[place].astext, each.type) for place, each in enumerate(columns)))
