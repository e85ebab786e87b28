"""Play options: some of the decisions that make up a play.

What a builder pins on the command line and what a search tries are both play options, so whatever
the one can express, the other can too. `world.simulation.setup.resolving` turns them into a play.
"""

from collections.abc import Iterable
from typing import Any, TypeVar

from combat.record import Record
from content.schema.tactics import Tactic
from world.simulation.setup.plays import Counts, CueResponse

HIGHEST_RANK = -1
"""Stands for the cap of a skill at the character's level."""

Partial = TypeVar("Partial", bound=Record)


class PlayOptions(Record, frozen=True):
    """None, or an empty tuple, leaves a decision open. `Play` explains the shared fields."""

    race: str | None = None
    statistics: Counts = ()
    leaning: str | None = None
    """The key in `LEANINGS` of the skills that are trained to their caps before the rest."""
    ranks: Counts = ()
    """Skills at exactly these ranks. The points that are left go where the calling puts them."""
    talents: tuple[str, ...] = ()
    """Each replaces the character's own of that level. One not offered to it is passed over."""
    carried: Counts = ()
    """Items by id. Weapons and armor are worn, in place of the usual ones."""
    keeps_pack: bool | None = None
    """False leaves behind what an existing character has in its pack, and buys no potions."""
    keeps_tactics: bool | None = None
    """False drops the fighter's own tactics, which otherwise follow those in `tactics`."""
    aggression: int | None = None
    aim: str | None = None
    tactics: tuple[Tactic, ...] = ()
    prepared: tuple[str, ...] = ()
    responses: tuple[CueResponse, ...] = ()
    caution: int | None = None
    protects: bool | None = None
    helpers_first: bool | None = None
    casts_sleep: bool | None = None
    never_uses: tuple[str, ...] = ()


NO_OPTIONS = PlayOptions()


def merged(first: Partial, others: Iterable[Partial]) -> Partial:
    """Combine records field by field: tuples are joined, and else the first value given wins."""
    values: list[Any] = list(first)
    for other in others:
        for index, value in enumerate(other):
            if isinstance(value, tuple):
                values[index] += value
            elif values[index] is None:
                values[index] = value
    return type(first)(*values)
