"""Describes the schema's models as forms, so that a new field or a plugin's needs no page code."""

from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from content.editing.edit_session import MODELS
from content.loading.field_shapes import ListShape, MappingShape, RecordShape, Shape, record_shape
from content.loading.file_cache import PackedSources, running_catalog
from content.schema.sections import BASE_SECTIONS
from content.tools.reference.fields import fields_of, kind_of

Form = dict[str, object]


def describe_forms(running: PackedSources) -> object:
    """Return the form of each kind of definition, its records' fields, and the base's ids."""
    base, records = running_catalog(running).base, dict[str, list[Form]]()
    kinds = {kind: _form(model, record_shape(model), records) for kind, model in MODELS.items()}
    ids = {section: [*getattr(base, section)] for section in BASE_SECTIONS}
    ids["moves"] = [key for key, move in base.moves.items() if not move.maneuver]
    # A new creature is offered the wind-ups that it is sure to make at one player.
    moves = ((key, base.moves[key]) for key in ids["moves"])
    windups = [
        {"id": key, "damage": move.damage, "answer": move.right_answer}
        for key, move in moves
        if move.windup and move.strikes and move.players_to_answer == 1 and not move.when
    ]
    return {
        "kinds": kinds,
        "records": records,
        "base": ids,
        "windups": windups,
        "boss": next((key for key, build in base.builds.items() if build.boss), ""),
    }


def _form(hint: Any, shape: Shape, records: dict[str, list[Form]]) -> Form:
    """Describe one value. The fields of each record in it are added to `records`."""
    bare = _bare(hint)
    if isinstance(shape, ListShape):
        return {"type": "list", "entry": _form(get_args(bare)[0], shape.element, records)}
    if isinstance(shape, MappingShape):
        key, value = get_args(bare)
        keys = {"type": "value", "names": shape.keys_name, "choices": _choices(key)}
        return {"type": "mapping", "key": keys, "entry": _form(value, shape.value, records)}
    if isinstance(shape, RecordShape):
        name = f"{bare.__module__}.{bare.__qualname__}"
        records[name] = records.get(name) or [
            _form(field.hint, shape.fields[field.name], records)
            | {"name": field.name, "default": field.default, "meaning": field.meaning}
            for field in fields_of(bare)
        ]
        return {"type": "record", "record": name}
    form = {"names": shape.names, "choices": _choices(hint), "takes": kind_of(hint)}
    return {"type": "prose" if shape.is_prose else "value", **form}


def _bare(hint: Any) -> Any:
    """Return a type without its annotations, and without the choice of None."""
    while get_origin(hint) in (Annotated, Union, UnionType):
        hint = next(one for one in get_args(hint) if one is not NoneType)
    return hint


def _choices(hint: Any) -> list[str]:
    if get_origin(hint) in (Union, UnionType):
        return [choice for one in get_args(hint) for choice in _choices(one)]
    if get_origin(hint) is Annotated:
        return _choices(get_args(hint)[0])
    if get_origin(hint) is Literal:
        return [*map(str, get_args(hint))]
    return ["yes", "no"] if hint is bool else []
