"""The format in which `packing` writes live objects and `unpacking` reads them.

A column encodes a list of values. Values of one type are encoded together, so a thousand characters
cost a few calls for each field, and not one call for each field of each character.
"""

from __future__ import annotations

import dataclasses
import re
from collections import Counter, deque
from decimal import Decimal
from fractions import Fraction
from functools import cache
from typing import get_type_hints

import msgspec

SCALARS = frozenset((type(None), bool, int, float, str, bytes))
NUMBERS = {kind.__name__: kind for kind in (Decimal, Fraction)}
COLLECTIONS = {kind.__name__: kind for kind in (tuple, list, set, frozenset, deque)}
MAPPINGS = {kind.__name__: kind for kind in (dict, Counter)}
OWN_PACKAGES = ("combat.", "content.", "world.", "server.")


class _Column(msgspec.Struct, tag=True, array_like=True):
    pass


class ScalarColumn(_Column):
    """Strings, numbers, booleans, bytes and None, encoded directly."""

    values: msgspec.Raw


class ExactNumberColumn(_Column):
    """Decimals or fractions, as text."""

    kind: str
    texts: list[str]


class MixedColumn(_Column):
    """Values of several types. Each entry of `choices` names the column that has the next value."""

    choices: list[int]
    columns: list[Column]


class SharedValueColumn(_Column):
    """Values among which an object appears more than once. It is still one object when unpacked."""

    places: list[int]
    distinct: Column


class CollectionColumn(_Column):
    """Tuples, lists, sets or deques, with all of their members in one column."""

    kind: str
    lengths: list[int]
    members: Column
    limits: list[int | None]
    """The `maxlen` of each deque."""


class MappingColumn(_Column):
    """Dicts or counters, with all of their keys in one column and their values in another."""

    kind: str
    lengths: list[int]
    keys: Column
    values: Column


class RecordColumn(_Column):
    """Records, named tuples or dataclasses, with a column for each field."""

    kind: str
    count: int
    fields: dict[str, Column]


class DefinitionColumn(_Column):
    """Builders' definitions (pydantic models), each as a mapping of the fields that were set."""

    kind: str
    stated: Column


class ReferenceColumn(_Column):
    """References to entities, which are the mutable dataclasses, by their numbers.

    The entities of each class are numbered in the order in which the packer met them.
    """

    kind: str
    numbers: list[int]


class ExternalRefColumn(_Column):
    """The names of objects that are not packed, because the reading process has its own."""

    names: list[str]


Column = (
    ScalarColumn
    | ExactNumberColumn
    | MixedColumn
    | SharedValueColumn
    | CollectionColumn
    | MappingColumn
    | RecordColumn
    | DefinitionColumn
    | ReferenceColumn
    | ExternalRefColumn
)
Shape = dict[str, frozenset[str]]
"""A class's fields, each with the names in its type annotation."""


class Packed(msgspec.Struct):
    """A packed object, the entities that it refers to, and the shapes of their classes."""

    root: Column
    entities: list[RecordColumn]
    """The entities' fields. The tables of one class come in the order of its entities' numbers."""
    shapes: dict[str, Shape]


def name_of(kind: type) -> str:
    """Return a class's name in a snapshot, as `module:class`."""
    return f"{kind.__module__}:{kind.__qualname__}"


@cache
def shape_of(kind: type) -> Shape:
    """Return a class's fields and their types, for noticing that new code has changed it.

    `Annotated` metadata is left out, since its text includes memory addresses.
    """
    hints = get_type_hints(kind)
    if dataclasses.is_dataclass(kind):
        return {
            field.name: _annotation_words(hints[field.name]) for field in dataclasses.fields(kind)
        }
    return {name: _annotation_words(hints[name]) for name in kind.__annotations__}


def _annotation_words(annotation: object) -> frozenset[str]:
    """Return the names in a type annotation, which are the same however a union is spelled."""
    words = frozenset(re.findall(r"\w+", re.sub(r"\w+\.", "", str(annotation))))
    return words - {"class", "Final", "Union", "Optional", "None", "NoneType"}
