"""A file's tree with every key in its one spelling and every empty value left to its default.

The walk also finds what validation cannot see (repeated keys) or would word poorly (unknown keys,
a list in place of a value), and notes every reference, so that those are checked even in a
definition that has other faults.
"""

from contextlib import suppress
from typing import Any, Literal, NamedTuple

from content.loading.field_shapes import ListShape, MappingShape, RecordShape, ScalarShape, Shape
from content.loading.yaml_errors import QUOTE_IT
from content.loading.yaml_reader import Placed
from content.schema.values import as_list, field_name
from content.text.errors import quoted
from content.text.phrases import listed
from content.text.suggestions import Suggester, suggestion_clause

Location = tuple[str | int, ...]
"""The keys and list positions that lead from the top of a file to a value."""


class Mention(NamedTuple):
    kind: str
    text: str
    location: Location
    form: Literal["value", "key", "word"] = "value"
    """What the id is at that location: the value, the key, or a word of the text."""


def label(location: Location) -> str:
    """How a message names the value at a location."""
    keys = [step for step in location if isinstance(step, str)]
    if not keys:
        return "the file"
    return f"{'an entry of ' if isinstance(location[-1], int) else ''}{quoted(keys[-1])}"


def _line(value: Any) -> int:
    while isinstance(value, dict | list) and value:
        value = next(iter(value))
    return value.line if isinstance(value, Placed) else 0


def _is_group(shape: Shape) -> bool:
    return type(shape) is RecordShape and not shape.main_field


class Normalizer:
    def __init__(self, placed: bool = False) -> None:
        """`placed` says that the tree's text knows its lines, which are then noted."""
        self.mentions: list[Mention] = []
        self.complaints: list[tuple[int, str]] = []
        self.misshapen: set[Location] = set()
        self.lines: dict[Location, int] = {}
        self._placed = placed
        self._suggester = Suggester()

    def normalize(self, value: Any, shape: Shape, location: Location = ()) -> Any:
        if type(shape) is ScalarShape:
            if isinstance(value, str):
                if shape.names:
                    self.mentions.append(Mention(shape.names, str(value), location))
                elif shape.within:
                    with suppress(ValueError):
                        for kind, word in shape.within.find(str(value)):
                            self.mentions.append(Mention(kind, word, location, "word"))
                return value
            wanted = "needs a value" if value is None else f"takes one value; for text, {QUOTE_IT}"
        elif type(shape) is ListShape:
            entries = as_list(value) if shape.lenient else value
            if isinstance(entries, list | None):
                return self._series(entries or [], shape, location)
            wanted = "must be a list, with `- ` before each entry"
        elif type(shape) is RecordShape and shape.main_field and isinstance(value, str):
            main = shape.main_field
            return {main: self.normalize(value, shape.fields[main], (*location, main))}
        elif (value is None or isinstance(value, dict)) and isinstance(
            shape, (RecordShape, MappingShape)
        ):
            return self._mapping(value or {}, shape, location)
        else:
            found = "a list" if isinstance(value, list) else quoted(value)
            keys = ", ".join(list(shape.fields)[:4]) if isinstance(shape, RecordShape) else ""
            wanted = f"must hold `key: value` pairs{keys and f' (such as {keys})'}, not {found}"
        self.misshapen.add(location)
        self.complaints.append((self.lines.get(location, 1), f"{label(location)} {wanted}"))
        return value

    def _series(self, entries: list[Any], shape: ListShape, location: Location) -> list[Any]:
        normalized: list[Any] = []
        for entry in entries:
            if entry is not None:
                inner = (*location, len(normalized))
                if self._placed:
                    self.lines[inner] = _line(entry) or self.lines.get(location, 1)
                normalized.append(self.normalize(entry, shape.element, inner))
        return normalized

    def _mapping(
        self, pairs: dict[str, Any], shape: RecordShape | MappingShape, location: Location
    ) -> Any:
        normalized: dict[str, Any] = {}
        for written, value in pairs.items():
            if isinstance(shape, RecordShape):
                key = written if written in shape.fields else self._field(written, shape, pairs)
                if key is None:
                    continue
                inner_shape, optional = shape.fields[key], True
            else:
                key = shape.key(written)
                inner_shape, optional = shape.value, shape.by_direction
            # A bare `shop:` says something, and so does an id with nothing under it.
            if value is None and optional and not _is_group(inner_shape):
                continue
            inner = (*location, key)
            if key in normalized:
                self._repeat(written, value, inner_shape, inner, normalized[key])
                continue
            if self._placed:
                self.lines[inner] = _line(written)
            if type(shape) is MappingShape and shape.keys_name:
                self.mentions.append(Mention(shape.keys_name, key, inner, "key"))
            normalized[key] = self.normalize(value, inner_shape, inner)
        return normalized

    def _field(self, written: str, shape: RecordShape, pairs: dict[str, Any]) -> str | None:
        """A misspelt key is read on as the likely one, so that it is one fault and not three."""
        key = field_name(written)
        if key in shape.fields:
            return key
        homes = [
            quoted(name)
            for name, inner in shape.fields.items()
            if isinstance(inner, RecordShape) and key in inner.fields
        ]
        nearest = None if homes else self._suggester.nearest(key, shape.fields)
        if homes:
            advice = f"; it belongs under {listed(homes, 'or')}"
        elif nearest:
            advice = suggestion_clause(nearest)
        elif ":" in key:
            advice = "; put a space after the colon"
        elif pairs[written] is None and " " in written:
            advice = f"; if it is part of a text with a comma, {QUOTE_IT}"
        else:
            advice = self._suggester.advice(key, shape.fields)
        self.complaints.append((_line(written), f"unknown key {quoted(written)}{advice}"))
        return None if nearest and nearest in map(field_name, pairs) else nearest

    def _repeat(self, key: str, value: Any, shape: Shape, location: Location, first: Any) -> None:
        message = f"duplicate key {quoted(key)}; {label(location)} is already on line "
        self.complaints.append((_line(key), f"{message}{self.lines.get(location)}"))
        # What a second `rooms:` defines still exists for those that refer to it.
        if isinstance(shape, MappingShape) and isinstance(first, dict) and isinstance(value, dict):
            first |= self.normalize(value, shape, location) | first
