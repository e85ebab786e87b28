"""The JSON column type, and the functions that make any value fit to store in a column."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from pydantic_core import PydanticSerializationError, from_json, to_json
from sqlalchemy import Dialect, Text, TypeDecorator

_LARGEST_INTEGER = 2**63 - 1
_UNSTORABLE_CHARACTER = re.compile("[\0\ud800-\udfff]")
_DIGITS_AS_ZERO = bytes.maketrans(b"123456789", b"0" * 9)


class NotJson(Struct, frozen=True):
    """A placeholder for a stored value that could not be decoded as JSON."""

    fault: str


class Json(TypeDecorator[Any]):
    """A column of JSON kept as text, so that a damaged value can still be read, copied and
    repaired.
    """

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: Dialect) -> str:
        return encode(value)

    def process_result_value(self, value: Any, dialect: Dialect) -> Any:
        try:
            return from_json(value)
        except (TypeError, ValueError) as error:
            return NotJson(str(error))


def storable(value: Any) -> Any:
    """Return the value with NUL and invalid Unicode as U+FFFD, and integers clamped to 64 bits."""
    match value:
        case str():
            return _UNSTORABLE_CHARACTER.sub("\ufffd", value)
        case bytes():
            return storable(value.decode(errors="replace"))
        case bool():
            return value
        case int():
            return max(-_LARGEST_INTEGER, min(value, _LARGEST_INTEGER))
        case list() | tuple():
            return [storable(part) for part in value]
        case dict():
            return {storable(key): storable(part) for key, part in value.items()}
    return value


def _may_be_unstorable(data: bytes) -> bool:
    """Return whether encoded JSON holds a NUL or a number of 19 digits or more.

    A regular expression would take ten times as long.
    """
    return b"\\u0000" in data or b"0" * 19 in data.translate(_DIGITS_AS_ZERO)


def encode(value: Any) -> str:
    """Return the JSON text of `storable(value)`."""
    return encode_each([value])[0]


def encode_each(values: Sequence[Any]) -> list[str]:
    """Return the JSON text of `storable(value)` for each value.

    `storable` is skipped when no value needs it, which is three times as fast.
    """
    try:
        lines = b"\n".join(map(to_json, values))
        if not _may_be_unstorable(lines):
            return lines.decode().split("\n")
    except PydanticSerializationError:  # Raised by what is not UTF-8.
        pass
    return [to_json(storable(value)).decode() for value in values]
