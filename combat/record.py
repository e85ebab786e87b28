"""`Record`, the base class of the project's immutable values."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Self

from msgspec import Struct
from msgspec.structs import astuple


class Record(Struct, frozen=True):
    """An immutable record, made in a fifth of a NamedTuple's time and read in a third.

    It can be unpacked like a tuple, but slowly. A subclass that fights make all the time, and whose
    records can be part of no cycle, says `gc=False`. They are then quicker to make, and the garbage
    collector does not visit thousands of them on every tick of a big game.
    """

    def __iter__(self) -> Iterator[Any]:
        return iter(astuple(self))

    if TYPE_CHECKING:

        def _replace(self, **changes: Any) -> Self: ...

    else:
        _replace = Struct.__replace__
