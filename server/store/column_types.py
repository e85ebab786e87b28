"""The kinds of column that the tables have, and how any value is made fit to store in one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pydantic_core import PydanticSerializationError, from_json, to_json
from sqlalchemy import Dialect, Text, TypeDecorator

_LARGEST_INTEGER = 2**63 - 1
_UNSTORABLE_CHARACTER = re.compile("[\0\ud800-\udfff]")
_DIGITS_AS_ZERO = bytes.maketrans(b"123456789", b"0" * 9)


@dataclass(frozen=True)
class NotJson:
    """Stands for a stored value that could not be decoded."""

    fault: str


class Json(TypeDecorator[Any]):
    """JSON kept as text, so that a damaged value can still be read, copied and mended."""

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
    """The value with U+FFFD for NUL and for what is not UTF-8, and integers held to 64 bits."""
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
    """It has a NUL or a long number. A regular expression takes ten times as long to say so."""
    return b"\\u0000" in data or b"0" * 19 in data.translate(_DIGITS_AS_ZERO)


def encode(value: Any) -> str:
    return encode_each([value])[0]


def encode_each(values: Sequence[Any]) -> list[str]:
    """The JSON of each `storable(value)`. Skipping that walk for sound ones is thrice as fast."""
    try:
        lines = b"\n".join(map(to_json, values))
        if not _may_be_unstorable(lines):
            return lines.decode().split("\n")
    except PydanticSerializationError:  # Raised by what is not UTF-8.
        pass
    return [to_json(storable(value)).decode() for value in values]
