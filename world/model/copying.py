"""Copies live state, so that a question about what might happen can change the copy."""

from collections import deque
from collections.abc import Callable
from dataclasses import fields
from functools import cache
from itertools import repeat
from operator import attrgetter
from typing import Any, TypeVar

State = TypeVar("State")


@cache
def _fields_of(kind: Any) -> tuple[list[str], Callable[[Any], tuple[object, ...]]]:
    names = [field.name for field in fields(kind)]
    return names, attrgetter(*names)


def shallow_copy(state: State) -> State:
    """Copy a dataclass that has slots, several times as fast as `copy.copy` does."""
    kind: Any = type(state)
    names, values_of = _fields_of(kind)
    copied: State = object.__new__(kind)
    deque(map(setattr, repeat(copied), names, values_of(state)), maxlen=0)  # A loop that runs in C.
    return copied
