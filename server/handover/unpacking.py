"""Rebuilds packed objects, whose classes may have changed since they were packed.

A class may have gained a field that has a default, and a field's type may have been widened. Any
other change could turn old values into wrong ones, so it is refused.
"""

import dataclasses
import sys
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from itertools import islice, repeat, starmap
from typing import Any

import msgspec

from combat.record import Record
from server.handover import packed_format
from server.handover.packed_format import Column, Packed, Shape, shape_of


class UnreadableSnapshot(Exception):
    """A snapshot is damaged, or its classes do not match those of this code."""


def unpack(packed: Packed, external_refs: Mapping[str, object]) -> Any:
    """Rebuild the object that `pack` was given. Raises UnreadableSnapshot."""
    for name, shape in packed.shapes.items():
        _check_compatible(_class_named(name), shape)
    # Entities refer to each other, so all are created before any is filled in.
    tables = [
        (table, _blank_instances(_class_named(table.kind), table.count))
        for table in packed.entities
    ]
    entities: dict[str, list[Any]] = {}
    for table, blanks in tables:
        entities.setdefault(table.kind, []).extend(blanks)
    unpacker = _Unpacker(entities, external_refs)
    for table, blanks in tables:
        unpacker.fill(blanks, table)
    return unpacker.values(packed.root)[0]


def _class_named(name: str) -> Any:
    """Find one of our own classes among the loaded modules. A snapshot never causes an import."""
    module, _, class_name = name.partition(":")
    found = getattr(sys.modules.get(module), class_name, None)
    if not (module.startswith(packed_format.OWN_PACKAGES) and isinstance(found, type)):
        raise UnreadableSnapshot(f"{class_name} is gone from {module}")
    return found


def _default_factories(kind: Any) -> dict[str, Callable[[], object]]:
    """Return, for each field of a class that has a default, a function that makes the default."""
    if dataclasses.is_dataclass(kind):
        fields, missing = dataclasses.fields(kind), dataclasses.MISSING
        made = {each.name: each.default_factory for each in fields}
        plain = {each.name: each.default for each in fields if each.default is not missing}
    elif issubclass(kind, Record):
        optional = (each for each in msgspec.structs.fields(kind) if not each.required)
        made, plain = {}, {each.name: each.default for each in optional}
    else:
        made, plain = {}, kind._field_defaults
    makers: dict[str, Callable[[], object]] = {
        name: repeat(value).__next__ for name, value in plain.items()
    }
    return makers | {name: make for name, make in made.items() if callable(make)}


def _check_compatible(kind: type, written: Shape) -> None:
    """Raise UnreadableSnapshot unless the class can hold values packed with this shape."""
    shape = shape_of(kind)
    for field, words in written.items():
        if field not in shape or not words <= shape[field]:
            raise UnreadableSnapshot(f"{kind.__name__}.{field} has changed")
    if missing := shape.keys() - written.keys() - _default_factories(kind).keys():
        raise UnreadableSnapshot(f"{kind.__name__}.{min(missing)} is new, and has no default")


def _blank_instances(kind: type, count: int) -> list[Any]:
    return list(map(object.__new__, repeat(kind, count)))


def _slices(values: list[Any], lengths: list[int]) -> Iterator[Iterator[Any]]:
    """Split a list into consecutive runs of these lengths. Read each run before taking the next."""
    return map(islice, repeat(iter(values)), lengths)


class _Unpacker:
    def __init__(self, entities: dict[str, list[Any]], external_refs: Mapping[str, object]) -> None:
        self._entities = entities
        self._external_refs = external_refs

    def values(self, column: Column) -> list[Any]:
        """Return the list of values that a column encodes."""
        match column:
            case packed_format.ScalarColumn(encoded):
                return msgspec.msgpack.decode(encoded, type=list)
            case packed_format.ExactNumberColumn(kind, texts):
                return list(map(packed_format.NUMBERS[kind], texts))
            case packed_format.MixedColumn(choices, parts):
                sources = [iter(self.values(part)) for part in parts]
                return list(map(next, map(sources.__getitem__, choices)))
            case packed_format.SharedValueColumn(places, distinct):
                return list(map(self.values(distinct).__getitem__, places))
            case packed_format.CollectionColumn(kind, lengths, members, limits):
                slices = _slices(self.values(members), lengths)
                make = packed_format.COLLECTIONS[kind]
                return list(map(deque, slices, limits) if limits else map(make, slices))
            case packed_format.MappingColumn(kind, lengths, keys, contents):
                pairs = list(zip(self.values(keys), self.values(contents), strict=True))
                found = map(dict, _slices(pairs, lengths))
                return list(found if kind == "dict" else map(packed_format.MAPPINGS[kind], found))
            case packed_format.RecordColumn():
                return self._records(column)
            case packed_format.DefinitionColumn(kind, stated):
                construct = _class_named(kind).model_construct
                return [construct(set(fields), **fields) for fields in self.values(stated)]
            case packed_format.ReferenceColumn(kind, numbers):
                return list(map(self._entities[kind].__getitem__, numbers))
            case packed_format.ExternalRefColumn(names):
                return [self._external_refs[name] for name in names]

    def fill(self, blanks: list[Any], records: packed_format.RecordColumn) -> None:
        """Set the fields of blank dataclass instances from their packed columns."""
        for field, values in self._fields(records).items():
            # A deque of no length consumes the map without a Python loop.
            deque(map(object.__setattr__, blanks, repeat(field), values), 0)

    def _records(self, records: packed_format.RecordColumn) -> list[Any]:
        kind = _class_named(records.kind)
        if dataclasses.is_dataclass(kind):
            blanks = _blank_instances(_class_named(records.kind), records.count)
            self.fill(blanks, records)
            return blanks
        fields = self._fields(records).values()
        rows = zip(*fields, strict=True) if fields else repeat((), records.count)
        if issubclass(kind, Record):
            return list(starmap(kind, rows))
        return list(map(tuple.__new__, repeat(kind), rows))

    def _fields(self, records: packed_format.RecordColumn) -> dict[str, list[Any]]:
        """Return each field's values, using the default for a field that the snapshot lacks."""
        kind = _class_named(records.kind)
        defaults = _default_factories(kind)
        return {
            field: self.values(records.fields[field])
            if field in records.fields
            else [defaults[field]() for _ in range(records.count)]
            for field in shape_of(kind)
        }
