"""Writes many rows with few statements, and makes any value fit to store.

The writer thread shares the interpreter lock with the game. So rows travel as one JSON parameter,
which the database takes apart with the lock released, and no Python code runs for an ordinary row.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import PydanticSerializationError, to_json
from sqlalchemy import Column, Connection, Integer, Table, TextClause, text

Row = tuple[Any, ...]

ROWS_PER_STATEMENT = 2500
"""Encoding this many holds the interpreter lock for about a millisecond."""

_LARGEST_INTEGER = 2**63 - 1
_UNSTORABLE_CHARACTER = re.compile("[\0\ud800-\udfff]")
_DIGITS_TO_NINES = bytes.maketrans(b"012345678", b"9" * 9)
_AS_LONG_AS_THE_LARGEST = b"9" * len(str(_LARGEST_INTEGER))

# Four times as fast on named tuples as `to_json`, and it gives the garbage collector no work.
_dump_rows = TypeAdapter(list[Row]).dump_json


def storable(value: Any) -> Any:
    """The value with U+FFFD for NUL and for what is not UTF-8, and integers held to 64 bits."""
    match value:
        case str():
            return _UNSTORABLE_CHARACTER.sub("\ufffd", value)
        case bytes():
            return storable(value.decode(errors="replace"))
        case int():
            return max(-_LARGEST_INTEGER, min(value, _LARGEST_INTEGER))
        case list() | tuple():
            return [storable(part) for part in value]
        case dict():
            return {storable(key): storable(part) for key, part in value.items()}
    return value


def encode(value: Any, dump: Callable[[Any], bytes] = to_json) -> str:
    """The JSON of `storable(value)`, without walking a value that is fit as it stands."""
    with suppress(PydanticSerializationError):  # Raised by what is not UTF-8.
        data = dump(value)
        if b"\\u0000" not in data and _AS_LONG_AS_THE_LARGEST not in data.translate(
            _DIGITS_TO_NINES
        ):
            return data.decode()
    return to_json(storable(value)).decode()


def upsert(connection: Connection, table: Table, rows: Iterable[Row]) -> None:
    """Inserts whole rows, each in place of any stored row with its key."""
    for chunk in _encoded_chunks(rows):
        connection.execute(_upsert_statement(connection.dialect.name, table), {"rows": chunk})


def delete(connection: Connection, columns: Iterable[Column[Any]], keys: Iterable[Row]) -> None:
    """Deletes the rows in which these columns of one table equal one of the keys."""
    columns = list(columns)
    for chunk in _encoded_chunks(keys):
        statement = (
            f'DELETE FROM "{columns[0].table.name}" WHERE ({_names(columns)}) '
            f"IN ({_unpacking(connection.dialect.name, columns)})"
        )
        connection.execute(text(statement), {"rows": chunk})


def _encoded_chunks(rows: Iterable[Row]) -> Iterator[str]:
    remaining = iter(rows)
    while chunk := list(islice(remaining, ROWS_PER_STATEMENT)):
        yield encode(chunk, _dump_rows)


@lru_cache(maxsize=32)
def _upsert_statement(dialect: str, table: Table) -> TextClause:
    changes = ", ".join(
        f'"{column.name}" = excluded."{column.name}"'
        for column in table.columns
        if not column.primary_key
    )
    # Without a WHERE, SQLite takes ON CONFLICT for the start of a join's condition.
    return text(
        f'INSERT INTO "{table.name}" ({_names(table.columns)}) '
        f"{_unpacking(dialect, table.columns)} WHERE true "
        f"ON CONFLICT ({_names(table.primary_key)}) DO UPDATE SET {changes}"
    )


def _names(columns: Iterable[Column[Any]]) -> str:
    return ", ".join(f'"{column.name}"' for column in columns)


def _unpacking(dialect: str, columns: Iterable[Column[Any]]) -> str:
    """A SELECT that turns `:rows`, a JSON array of arrays, back into rows."""
    if dialect == "sqlite":
        values = [f"json_extract(value, '$[{place}]')" for place, _ in enumerate(columns)]
        return f"SELECT {', '.join(values)} FROM json_each(:rows)"
    values = [
        f"CAST(value ->> {place} AS {'bigint' if isinstance(column.type, Integer) else 'text'})"
        for place, column in enumerate(columns)
    ]
    return f"SELECT {', '.join(values)} FROM jsonb_array_elements(CAST(:rows AS jsonb))"
