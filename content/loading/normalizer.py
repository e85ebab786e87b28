"""Rewrites a file's tree so that each key has one spelling and empty values are dropped.

The same walk finds errors that validation cannot see (repeated keys) or would word poorly (unknown
keys, a list in place of a value). It also records every id that is mentioned, so that references
are checked even in a definition that has other errors.
"""

from contextlib import suppress
from typing import Any, Literal

from combat.record import Record
from content.loading.field_shapes import ListShape, MappingShape, RecordShape, ScalarShape, Shape
from content.loading.yaml_errors import QUOTE_IT
from content.loading.yaml_reader import TILDE, LocatedText
from content.schema.values import as_list, field_name
from content.text.errors import quoted
from content.text.phrases import listed
from content.text.suggestions import Suggester, suggestion_clause

Location = tuple[str | int, ...]
"""The keys and list positions that lead from the top of a file to a value."""


class Mention(Record, frozen=True, gc=False):
    """One place in a file that refers to an id. `kind` is the section that should define the id."""

    kind: str
    text: str
    location: Location
    form: Literal["value", "key", "word"] = "value"
    """Whether the id is the value at the location, its key, or a word within its text."""


def label(location: Location) -> str:
    """Return how an error message names the value at a location, such as "an entry of `loot`"."""
    keys = [step for step in location if isinstance(step, str)]
    if not keys:
        return "the file"
    return f"{'an entry of ' if isinstance(location[-1], int) else ''}{quoted(keys[-1])}"


def _line(value: Any) -> int:
    while isinstance(value, dict | list) and value:
        value = next(iter(value))
    return value.line if isinstance(value, LocatedText) else 0


def _is_group(shape: Shape) -> bool:
    return isinstance(shape, RecordShape) and not shape.main_field


class Normalizer:
    """Walks one file's tree, normalizing it and collecting its errors and mentions of ids."""

    def __init__(self, placed: bool = False) -> None:
        """Pass `placed` if the tree was parsed with line numbers, to record them in `lines`."""
        self.mentions: list[Mention] = []
        self.removals: dict[Location, None] = {}
        """The entries of mappings that are written as `elf: ~`. They are left out of the tree."""
        self.line_errors: list[tuple[int, str]] = []
        self.malformed: set[Location] = set()
        self.lines: dict[Location, int] = {}
        self._placed = placed
        self._suggester = Suggester()

    def normalize(self, value: Any, shape: Shape, location: Location = ()) -> Any:
        """Return the value in normal form, recording an error where it does not fit the shape."""
        if isinstance(shape, ScalarShape):
            if isinstance(value, str):
                if shape.names:
                    self.mentions.append(Mention(shape.names, str(value), location))
                elif shape.within:
                    with suppress(ValueError):
                        for kind, word in shape.within.find(str(value)):
                            self.mentions.append(Mention(kind, word, location, "word"))
                return value
            problem = "needs a value" if value is None else f"takes one value; for text, {QUOTE_IT}"
        elif isinstance(shape, ListShape):
            entries = as_list(value) if shape.lenient else value
            if isinstance(entries, list | None):
                return self._list(entries or [], shape, location)
            problem = "must be a list, with `- ` before each entry"
        elif isinstance(shape, RecordShape) and shape.main_field and isinstance(value, str):
            main = shape.main_field
            if self._placed:
                self.lines[(*location, main)] = self.lines.get(location, 1)
            return {main: self.normalize(value, shape.fields[main], (*location, main))}
        elif isinstance(shape, MappingShape) and shape.main_key and isinstance(value, str):
            key = LocatedText(shape.main_key)
            key.line = _line(value)
            return self._mapping({key: value}, shape, location)
        elif (value is None or isinstance(value, dict)) and isinstance(
            shape, (RecordShape, MappingShape)
        ):
            return self._mapping(value or {}, shape, location)
        else:
            found = "a list" if isinstance(value, list) else quoted(value)
            keys = ", ".join(list(shape.fields)[:4]) if isinstance(shape, RecordShape) else ""
            problem = f"must hold `key: value` pairs{keys and f' (such as {keys})'}, not {found}"
        self.malformed.add(location)
        self.line_errors.append((self.lines.get(location, 1), f"{label(location)} {problem}"))
        return value

    def _list(self, entries: list[Any], shape: ListShape, location: Location) -> list[Any]:
        normalized: list[Any] = []
        for entry in entries:
            if entry is not None and entry is not TILDE:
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
                value = None if value is TILDE else value
            else:
                key = shape.key(written)
                inner_shape, optional = shape.value, shape.by_direction
            # An empty value is dropped, unless it means something: a bare `shop:`, or a bare id.
            if value is None and optional and not _is_group(inner_shape):
                continue
            inner = (*location, key)
            if key in normalized or inner in self.removals:
                self._repeat(written, value, inner_shape, inner, normalized.get(key))
                continue
            if self._placed:
                self.lines[inner] = _line(written)
            if value is TILDE:
                self.removals[inner] = None
                continue
            if isinstance(shape, MappingShape) and shape.keys_name:
                self.mentions.append(Mention(shape.keys_name, key, inner, "key"))
            normalized[key] = self.normalize(value, inner_shape, inner)
        return normalized

    def _field(self, written: str, shape: RecordShape, pairs: dict[str, Any]) -> str | None:
        """Return the field that a key means, recording an error if the key is unknown.

        A misspelt key is treated as the likely field, so that it causes one error and not three.
        """
        key = field_name(written)
        if key in shape.fields:
            return key
        parents = [
            quoted(name)
            for name, inner in shape.fields.items()
            if isinstance(inner, RecordShape) and key in inner.fields
        ]
        nearest = None if parents else self._suggester.nearest(key, shape.fields)
        if parents:
            advice = f"; it belongs under {listed(parents, 'or')}"
        elif nearest:
            advice = suggestion_clause(nearest)
        elif ":" in key:
            advice = "; put a space after the colon"
        elif pairs[written] is None and " " in written:
            advice = f"; if it is part of a text with a comma, {QUOTE_IT}"
        else:
            advice = self._suggester.advice(key, shape.fields)
        self.line_errors.append((_line(written), f"unknown key {quoted(written)}{advice}"))
        return None if nearest and nearest in map(field_name, pairs) else nearest

    def _repeat(self, key: str, value: Any, shape: Shape, location: Location, first: Any) -> None:
        message = f"duplicate key {quoted(key)}; {label(location)} is already on line "
        self.line_errors.append((_line(key), f"{message}{self.lines.get(location)}"))
        # Keep what a second `rooms:` defines, so that references to it are not errors too.
        if isinstance(shape, MappingShape) and isinstance(first, dict) and isinstance(value, dict):
            first |= self.normalize(value, shape, location) | first
