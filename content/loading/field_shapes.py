"""Describes each field of the schema as a shape: a single value, list, mapping or record.

Shapes are derived from the models. They guide code that walks a file without validating it.
"""

from dataclasses import is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Union, cast, get_args, get_origin, get_type_hints

from annotated_types import MaxLen
from pydantic import BaseModel

from combat.record import Record
from content.registry import active_registry
from content.schema.directions import DirectionName, full_direction_name
from content.schema.plugin_fields import plugin_field_types
from content.schema.values import (
    LONGEST_NAME,
    ONE_OR_SEVERAL,
    MainKey,
    RefersTo,
    RefersWithin,
    fold_words,
)


class ScalarShape(Record, frozen=True):
    """The shape of a field that holds a single value."""

    names: str | None = None
    """The section in which the value is an id, if it is one."""
    within: RefersWithin | None = None
    is_prose: bool = False
    """Whether the value is text that may be too long to type on one line."""


class ListShape(Record, frozen=True):
    """The shape of a field that holds a list."""

    element: "Shape"
    lenient: bool
    """Whether one value, or several separated by commas, may be written in place of the list."""


class MappingShape(Record, frozen=True):
    """The shape of a mapping whose keys the builder chooses: ids, words or directions."""

    value: "Shape"
    by_direction: bool
    keys_name: str | None
    main_key: str | None = None
    """The key that is meant when a single value is written in place of the mapping."""

    def key(self, written: str) -> str:
        return full_direction_name(written) if self.by_direction else fold_words(written)


class RecordShape(Record, frozen=True):
    """The shape of a mapping whose keys are a model's fields."""

    fields: dict[str, "Shape"]
    main_field: str | None = None
    """The field that is meant when a single value is written in place of the mapping."""
    essential_fields: tuple[str, ...] = ()
    """The lists and mappings whose every entry the record needs. If a world removes what one of
    them names, a record of the base goes too.
    """


Shape = ScalarShape | ListShape | MappingShape | RecordShape


def field_types(model: type) -> dict[str, Any]:
    """Return the annotated type of each field of a model or dataclass, by its key in files."""
    if issubclass(model, BaseModel):
        fields = model.model_fields.items()
        return {field.alias or name: field.rebuild_annotation() for name, field in fields}
    return get_type_hints(model, include_extras=True)


def is_record(hint: Any) -> bool:
    return isinstance(hint, type) and (is_dataclass(hint) or issubclass(hint, BaseModel))


def record_shape(*models: type) -> RecordShape:
    """Return the shape of a record that has the fields of all these models or dataclasses."""
    registry = active_registry()
    return _record_shape(models, registry if registry.types else None)


@cache
def _record_shape(models: tuple[type, ...], _cache_key: object) -> RecordShape:
    fields = {
        name: _shape_of(hint)
        for model in models
        for name, hint in (field_types(model) | plugin_field_types(model)).items()
    }
    main_field = getattr(models[0], "main_field", None)
    return RecordShape(fields, main_field, getattr(models[0], "essential_fields", ()))


def _shape_of(hint: Any, lenient: bool = False) -> Shape:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        is_prose = arguments[0] is str and any(
            isinstance(note, MaxLen) and note.max_length > LONGEST_NAME for note in arguments
        )
        for note in arguments:
            if isinstance(note, RefersTo):
                return ScalarShape(names=note.section)
            if isinstance(note, RefersWithin):
                return ScalarShape(within=note, is_prose=is_prose)
            if isinstance(note, MainKey):
                return cast(MappingShape, _shape_of(arguments[0]))._replace(main_key=note.key)
        if is_prose:
            return ScalarShape(is_prose=True)
        return _shape_of(arguments[0], any(note is ONE_OR_SEVERAL for note in arguments))
    if origin in (Union, UnionType):
        return _shape_of(next(choice for choice in arguments if choice is not NoneType))
    if origin in (tuple, list):
        return ListShape(_shape_of(arguments[0]), lenient)
    if origin is dict:
        key, value = arguments
        keys_name = getattr(_shape_of(key), "names", None)
        return MappingShape(_shape_of(value), DirectionName in get_args(key), keys_name)
    return record_shape(hint) if is_record(hint) else ScalarShape()
