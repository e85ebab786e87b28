"""The outline of each schema: which keys are fields, which are ids, and what refers to what.

It is read off the models, and guides whatever walks a file before or without validating it.
"""

from dataclasses import dataclass, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel

from content.schema.base import Base, CreatureCurves, Lesson, Stakes, WorldHeading
from content.schema.characters import Calling, Growth, Race, Style
from content.schema.fighting import Behavior, Body, Critical, Spell
from content.schema.values import ONE_OR_SEVERAL, DirectionName, fold_words, spelled_out
from content.schema.zone import (
    Armor,
    Attack,
    Creature,
    Item,
    Loot,
    Potion,
    Room,
    Shop,
    Spawn,
    Weapon,
    ZoneHeading,
)

# What a field names: a section of a zone or of the base, or an aim, a school, a tactic's argument
# or a weak spot. For a table such as `resistances` it is the keys that do the naming.
_REFERENCES: dict[type, dict[str, str]] = {
    ZoneHeading: {"entrance": "rooms"},
    Room: {"exits": "rooms"},
    Creature: {
        "body": "bodies",
        "build": "builds",
        "behavior": "behaviors",
        "aim": "aims",
        "resistances": "damage_types",
        "weak_spot": "weak_spots",
        "spells": "spells",
        "tactics": "tactics",
    },
    Attack: {"type": "damage_types"},
    Loot: {"item": "items"},
    Shop: {"sells": "items"},
    Item: {"material": "materials"},
    Weapon: {"style": "styles"},
    Armor: {"slot": "slots"},
    Potion: {"effects": "effects"},
    Spawn: {"creature": "creatures", "item": "items", "room": "rooms", "gear": "items"},
    WorldHeading: {"start": "rooms", "recall": "rooms"},
    Lesson: {"room": "rooms"},
    Base: {"kit": "items"},
    Stakes: {"fumble_effects": "effects", "death_effects": "effects"},
    CreatureCurves: {"tactics": "tactics"},
    Growth: {"unarmed_style": "styles"},
    Race: {"resistances": "damage_types", "body": "bodies"},
    Calling: {"training": "skills", "style": "styles", "kit": "items", "tactics": "tactics"},
    Style: {"type": "damage_types"},
    Body: {"type": "damage_types"},
    Critical: {"effects": "effects"},
    Spell: {"school": "schools", "type": "damage_types", "effects": "effects"},
    Behavior: {"tactics": "tactics"},
}


@dataclass(frozen=True, slots=True)
class Single:
    names: str | None = None


@dataclass(frozen=True, slots=True)
class Series:
    element: "Shape"
    lenient: bool
    """One value, or several between commas, may stand for the list."""


@dataclass(frozen=True, slots=True)
class Table:
    """Its keys are the builder's own: ids, words or directions."""

    value: "Shape"
    by_direction: bool
    keys_name: str | None

    def key(self, written: str) -> str:
        return spelled_out(written) if self.by_direction else fold_words(written)


@dataclass(frozen=True, slots=True)
class Record:
    fields: dict[str, "Shape"]


Shape = Single | Series | Table | Record


@cache
def record_of(*models: type) -> Record:
    """The fields of these models or dataclasses, together."""
    fields: dict[str, Shape] = {}
    for model in models:
        references = {
            field: kind
            for parent in model.__mro__
            for field, kind in _REFERENCES.get(parent, {}).items()
        }
        if issubclass(model, BaseModel):
            hints = {name: field.rebuild_annotation() for name, field in model.model_fields.items()}
        else:
            hints = get_type_hints(model)
        fields |= {name: _shape_of(hint, references.get(name)) for name, hint in hints.items()}
    return Record(fields)


def _shape_of(hint: Any, names: str | None, lenient: bool = False) -> Shape:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _shape_of(arguments[0], names, any(note is ONE_OR_SEVERAL for note in arguments))
    if origin in (Union, UnionType):
        return _shape_of(next(choice for choice in arguments if choice is not NoneType), names)
    if origin is tuple:
        return Series(_shape_of(arguments[0], names), lenient)
    if origin is dict:
        key, value = arguments
        by_direction = DirectionName in get_args(key)
        if by_direction or get_origin(key) is Literal:  # Fixed words name nothing.
            return Table(_shape_of(value, names), by_direction, keys_name=None)
        return Table(_shape_of(value, None), by_direction, keys_name=names)
    if origin is not Literal and (is_dataclass(hint) or issubclass(hint, BaseModel)):
        return record_of(hint)
    return Single(names)
