"""Packs live objects field by field, so a new field goes into snapshots with no change here."""

import dataclasses
from collections import deque
from collections.abc import Mapping
from itertools import chain, count
from operator import attrgetter
from typing import Any

import msgspec
from pydantic import BaseModel

from combat.record import Record
from server.handover import packed_format
from server.handover.packed_format import Column, Packed, Shape, name_of, shape_of


class NotPackable(Exception):
    """Live state holds something that is not plain data, such as a function."""


def pack(root: object, external_refs: Mapping[str, object]) -> Packed:
    """Pack an object and all that it refers to. Objects in `external_refs` are packed by name."""
    packer = _Packer(external_refs)
    column = packer.column([root])
    return Packed(column, packer.entities(), packer.shapes)


class _Packer:
    def __init__(self, external_refs: Mapping[str, object]) -> None:
        self.shapes: dict[str, Shape] = {}
        self._external_refs = {id(external): name for name, external in external_refs.items()}
        self._external_kinds = set(map(type, external_refs.values()))
        self._numbers: dict[type, dict[int, int]] = {}
        self._discovered: dict[type, list[Any]] = {}

    def entities(self) -> list[packed_format.RecordColumn]:
        """Pack every entity met so far, and the further entities that those refer to."""
        tables = []
        while self._discovered:
            kind = next(iter(self._discovered))
            tables.append(self._records(kind, self._discovered.pop(kind)))
        return tables

    def column(self, values: list[Any]) -> Column:
        """Pack a list of values of any types."""
        kinds = dict.fromkeys(map(type, values))
        if kinds.keys() <= packed_format.SCALARS:
            return packed_format.ScalarColumn(msgspec.Raw(msgspec.msgpack.encode(values)))
        if len(kinds) > 1:
            choices = list(map(dict(zip(kinds, count())).__getitem__, map(type, values)))
            parts = [[value for value in values if type(value) is kind] for kind in kinds]
            return packed_format.MixedColumn(choices, list(map(self.column, parts)))
        [kind] = kinds
        if kind in self._external_kinds:
            return packed_format.ExternalRefColumn(
                [self._external_refs[id(value)] for value in values]
            )
        if dataclasses.is_dataclass(kind) and not kind.__dataclass_params__.frozen:  # type: ignore[attr-defined]
            return self._references(kind, values)
        distinct = dict(zip(map(id, values), values, strict=True))
        if len(distinct) < len(values):
            places = list(map(dict(zip(distinct, count())).__getitem__, map(id, values)))
            return packed_format.SharedValueColumn(
                places, self._value_column(kind, list(distinct.values()))
            )
        return self._value_column(kind, values)

    def _value_column(self, kind: type, values: list[Any]) -> Column:
        """Pack distinct values of one type that is not an entity."""
        name = kind.__name__
        if packed_format.NUMBERS.get(name) is kind:
            return packed_format.ExactNumberColumn(name, list(map(str, values)))
        if packed_format.COLLECTIONS.get(name) is kind:
            members = self.column(list(chain.from_iterable(values)))
            limits = [value.maxlen for value in values] if kind is deque else []
            return packed_format.CollectionColumn(name, list(map(len, values)), members, limits)
        if packed_format.MAPPINGS.get(name) is kind:
            keys = self.column(list(chain.from_iterable(values)))
            contents = self.column(list(chain.from_iterable(map(dict.values, values))))
            return packed_format.MappingColumn(name, list(map(len, values)), keys, contents)
        if issubclass(kind, BaseModel):
            stated = [{key: getattr(each, key) for key in each.model_fields_set} for each in values]
            return packed_format.DefinitionColumn(name_of(kind), self.column(stated))
        if dataclasses.is_dataclass(kind) or hasattr(kind, "_fields") or issubclass(kind, Record):
            return self._records(kind, values)
        raise NotPackable(f"a {name_of(kind)} is not plain data")

    def _records(self, kind: type, values: list[Any]) -> packed_format.RecordColumn:
        shape = self.shapes[name_of(kind)] = shape_of(kind)
        fields = {}
        for field in shape:
            try:
                fields[field] = self.column(list(map(attrgetter(field), values)))
            except NotPackable as error:
                raise NotPackable(f"{kind.__name__}.{field}: {error}") from None
        return packed_format.RecordColumn(name_of(kind), len(values), fields)

    def _references(self, kind: type, entities: list[Any]) -> Column:
        numbers = self._numbers.setdefault(kind, {})
        for entity in entities:
            if id(entity) not in numbers:
                numbers[id(entity)] = len(numbers)
                self._discovered.setdefault(kind, []).append(entity)
        return packed_format.ReferenceColumn(
            name_of(kind), list(map(numbers.__getitem__, map(id, entities)))
        )
