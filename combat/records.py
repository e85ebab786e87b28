"""A named tuple in all but name, for the records that every swing makes."""

from collections.abc import Iterator
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import astuple, replace


class Record(Struct, frozen=True):
    """It is made in a fifth of a NamedTuple's time, and a swing makes a dozen.

    One that outlives its tick, and can be part of no cycle, says `gc=False`: the collector would
    otherwise visit thousands of them on every tick of a big game.
    """

    def __iter__(self) -> Iterator[Any]:
        return iter(astuple(self))

    def _replace(self, **changes: Any) -> Self:
        return replace(self, **changes)
