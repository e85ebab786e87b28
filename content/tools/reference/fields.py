"""Describes a model's fields for builders: each one's kind of value, default and meaning."""

import ast
import inspect
import sys
import textwrap
from collections.abc import Iterator
from dataclasses import MISSING, fields, is_dataclass
from decimal import Decimal
from functools import cache
from itertools import pairwise
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from annotated_types import Interval
from pydantic import BaseModel, TypeAdapter

from combat.record import Record
from content.loading.field_shapes import field_types, is_record
from content.schema import condition_fields, directions, meters, values
from content.schema.plugin_fields import plugin_field_types
from content.schema.sections import singular
from content.schema.values import LARGEST, RefersTo
from content.text.phrases import listed

_PLAIN_KINDS = {bool: "yes or no", int: "number", Decimal: "decimal", str: "text"}

# Any other type of `content.schema` goes by its own name.
_KINDS = {
    "text": (values.Name,),
    "phrase": (values.PlainPhrase,),
    "percent": (values.Scale, values.PercentChange),
    "range": (values.SignedRange, values.HealthRange, values.DamageRange),
    "number or percent": (meters.Points, meters.SignedPoints),
    "number, percent or `rest`": (meters.Regain,),
    "id": (meters.NewMeterId,),
    "time": (values.Duration,),
    "tactic": (values.WrittenTactic,),
    "condition": (condition_fields.WrittenCondition,),
    "trigger": (condition_fields.WrittenTrigger,),
    "kind of part": (values.PartName,),
    "`losttrail`, `lycadican` or a plugin's": (values.RulesName,),
    "statistic": (values.StatisticName,),
}


class Field(Record, frozen=True):
    name: str
    hint: Any
    default: str
    meaning: str


def fields_of(model: type) -> Iterator[Field]:
    """Yield the name, type, default and meaning of each field of a model or dataclass."""
    meanings = field_docstrings(model)
    defaults = _defaults(model).items()
    for (name, hint), (attribute, value) in zip(field_types(model).items(), defaults, strict=True):
        default = "required" if value is MISSING else _as_written(value, hint)
        yield Field(name, hint, default, meanings.get(attribute, ""))
    for name, hint in plugin_field_types(model).items():
        yield Field(name, hint, "", "A plugin adds this.")


def _defaults(model: type) -> dict[str, object]:
    """Return each field's default value, or MISSING if the field is required."""
    if issubclass(model, BaseModel):
        return {
            name: MISSING if info.is_required() else info.get_default(call_default_factory=True)
            for name, info in model.model_fields.items()
        }
    assert is_dataclass(model)
    return {
        field.name: field.default if field.default_factory is MISSING else field.default_factory()
        for field in fields(model)
    }


@cache
def field_docstrings(model: type) -> dict[str, str]:
    """Return the docstring of each field of a model or dataclass, inherited fields included.

    Python does not keep these, so they are parsed from the source. Pydantic could do it, but only
    as each model is defined, which would slow every start of the game.
    """
    docstrings: dict[str, str] = {}
    for parent in model.__bases__:
        if is_record(parent) and parent is not BaseModel:
            docstrings |= field_docstrings(parent)
    [definition] = ast.parse(textwrap.dedent(inspect.getsource(model))).body
    for field, text in pairwise(ast.iter_child_nodes(definition)):
        if isinstance(field, ast.AnnAssign) and isinstance(text, ast.Expr):
            docstrings[ast.unparse(field.target)] = inspect.cleandoc(ast.literal_eval(text.value))
    return docstrings


def _as_written(default: object, hint: Any) -> str:
    if isinstance(default, bool):
        return "yes" if default else "no"
    if isinstance(default, BaseModel) or default in (None, "", (), {}):
        return ""
    written = TypeAdapter(hint).dump_python(default, mode="json")
    if isinstance(written, dict):
        written = [f"{key}: {value}" for key, value in written.items()]
    if isinstance(written, list):
        return ", ".join(map(str, written))
    return f"{written}%" if kind_of(hint) == "percent" else str(written)


def record_in(hint: Any) -> type | None:
    """Return the model that a field holds, directly or in a list or mapping, or None."""
    if is_record(hint):
        return hint  # type: ignore[no-any-return]
    arguments = get_args(hint)[:1] if get_origin(hint) is Annotated else get_args(hint)
    return next(filter(None, map(record_in, arguments)), None)


def kind_of(hint: Any, record: str = "", plural: bool = False) -> str:
    """Return the reference's words for a field's type, using `record` for any model in it."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        if kind := _annotated_kind(hint):
            return _plural(kind) if plural else kind
        return kind_of(arguments[0], record, plural)
    if origin in (Union, UnionType):
        return kind_of(next(one for one in arguments if one is not NoneType), record, plural)
    if origin in (tuple, list):
        return f"list of {kind_of(arguments[0], record, plural=True)}"
    if origin is dict:
        return ": ".join(kind_of(one, record) for one in arguments)
    if origin is Literal:
        return listed([f"`{word}`" for word in arguments], "or")
    if is_record(hint):
        main = getattr(hint, "main_field", None)
        return f"{record}, or its `{main}` alone" if main else record
    kind = _PLAIN_KINDS.get(hint, getattr(hint, "__name__", "value").lower())
    return _plural(kind) if plural else kind


def _annotated_kind(hint: Any) -> str | None:
    base, *notes = get_args(hint)
    if section := next((note.section for note in notes if isinstance(note, RefersTo)), None):
        return singular(section)
    if known := _known_kind(hint):
        return known
    limits = next((note for note in notes if isinstance(note, Interval)), None)
    if limits and len(notes) == 1:
        is_narrow = isinstance(limits.le, int) and limits.le < LARGEST
        return f"{limits.ge:,} to {limits.le:,}" if is_narrow else None
    if base is Decimal or record_in(base) or get_origin(base) in (tuple, dict):
        return None
    if get_origin(base) is Literal and hint != directions.Direction:
        return None
    # A type that narrows another, with further notes, is still of its kind.
    named = (name for name, alias in _aliases() if get_args(hint)[: len(alias)] == alias)
    return next(named, None)


def _known_kind(hint: Any) -> str | None:
    return next((kind for kind, hints in _KINDS.items() if hint in hints), None)


@cache
def _aliases() -> list[tuple[str, tuple[Any, ...]]]:
    """Return the name and arguments of each annotated type in the schema, most specific first."""
    modules = (module for name, module in sys.modules.items() if name.startswith("content.schema."))
    named = [
        (_known_kind(alias) or name.lower(), get_args(alias))
        for module in list(modules)
        for name, alias in vars(module).items()
        if get_origin(alias) is Annotated
    ]
    return sorted(named, key=lambda pair: (-len(pair[1]), pair[0]))


def _plural(kind: str) -> str:
    if kind[0].isdigit():
        return f"numbers, {kind}"
    return kind if " " in kind or kind == "prose" else f"{kind}s"
