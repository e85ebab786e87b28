"""Live objects as plain values: the form that `packing` writes and `unpacking` reads.

A column stands for a list of values. Values of one kind are taken apart together, so that a
thousand characters cost a few calls for each field, and not one for each field of each character.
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
    values: msgspec.Raw


class ExactNumberColumn(_Column):
    kind: str
    texts: list[str]


class MixedColumn(_Column):
    """Each value is the next of the column that its choice names."""

    choices: list[int]
    columns: list[Column]


class SharedValueColumn(_Column):
    """An object that stands in several places is stored once, and is one object afterwards."""

    places: list[int]
    distinct: Column


class CollectionColumn(_Column):
    kind: str
    lengths: list[int]
    members: Column
    limits: list[int | None]
    """For deques, the most that each holds."""


class MappingColumn(_Column):
    kind: str
    lengths: list[int]
    keys: Column
    values: Column


class RecordColumn(_Column):
    """Named tuples and dataclasses, by field."""

    kind: str
    count: int
    fields: dict[str, Column]


class DefinitionColumn(_Column):
    """What a builder wrote, each as a mapping of the fields that were stated."""

    kind: str
    stated: Column


class ReferenceColumn(_Column):
    """To entities, which are the dataclasses that change, by their order of discovery."""

    kind: str
    numbers: list[int]


class ExternalRefColumn(_Column):
    """What is not carried, because the reader has its own by the same name."""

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
"""A class's fields, each with the words of its annotation."""


class Packed(msgspec.Struct):
    root: Column
    entities: list[RecordColumn]
    """Those of one kind follow on from each other, in the order of their numbers."""
    shapes: dict[str, Shape]


def name_of(kind: type) -> str:
    return f"{kind.__module__}:{kind.__qualname__}"


@cache
def shape_of(kind: type) -> Shape:
    """Without the notes for validation, whose words include addresses in one process's memory."""
    hints = get_type_hints(kind)
    if dataclasses.is_dataclass(kind):
        return {
            field.name: _annotation_words(hints[field.name]) for field in dataclasses.fields(kind)
        }
    return {name: _annotation_words(hints[name]) for name in kind.__annotations__}


def _annotation_words(annotation: object) -> frozenset[str]:
    """The same however a union is written."""
    words = frozenset(re.findall(r"\w+", re.sub(r"\w+\.", "", str(annotation))))
    return words - {"class", "Final", "Union", "Optional", "None", "NoneType"}
