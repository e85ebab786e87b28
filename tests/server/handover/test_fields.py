"""Checks the declared type of every field of live state, since random play fills only some."""

import dataclasses
import typing
from collections import abc
from types import UnionType

from msgspec import Struct
from pydantic import BaseModel

from combat.system import Prospect, RuleSystem, Steps
from server.game.account import Account
from server.handover import packed_format
from server.screen.fights.recaps import FightRecord
from server.screen.fights.why import RememberedSwing
from world.model import entities, story_state

PACKABLE_TYPES = {
    *packed_format.SCALARS,
    *packed_format.NUMBERS.values(),
    *packed_format.COLLECTIONS.values(),
    *packed_format.MAPPINGS.values(),
    *(abc.Mapping, abc.Sequence, abc.Set, typing.Union, UnionType, typing.Final, Ellipsis),
    RuleSystem,
    *(Steps, Prospect),  # The steps and the odds of a roll, which any swing fills.
}


def is_record(kind):
    is_struct = isinstance(kind, type) and issubclass(kind, Struct)
    return is_struct or dataclasses.is_dataclass(kind) or hasattr(kind, "_fields")


def not_packable(kinds):
    """Yield the path of each field of these classes whose type a snapshot cannot hold."""
    waiting, seen = [(kind.__name__, kind) for kind in kinds], set()
    while waiting:
        path, annotation = waiting.pop()
        kind = typing.get_origin(annotation) or annotation
        if kind is typing.Literal or kind in seen:
            continue
        if kind in PACKABLE_TYPES:
            waiting += [(path, argument) for argument in typing.get_args(annotation)]
        elif is_record(kind):
            seen.add(kind)
            fields = typing.get_type_hints(kind).items()
            waiting += [(f"{kind.__name__}.{name}", hint) for name, hint in fields]
        elif not (isinstance(kind, type) and issubclass(kind, BaseModel)):
            yield path


def test_every_field_of_live_state_is_of_a_type_that_a_snapshot_carries():
    kinds = [each for module in (entities, story_state) for each in vars(module).values()]
    records = [each for each in kinds if isinstance(each, type) and is_record(each)]
    assert entities.Character in records
    assert list(not_packable([*records, Account, RememberedSwing, FightRecord])) == []


def test_a_function_in_a_field_is_found():
    trap = dataclasses.make_dataclass("Trap", [("springs", list[abc.Callable[[], None]] | None)])
    assert list(not_packable([trap])) == ["Trap.springs"]
