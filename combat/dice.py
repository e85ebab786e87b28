"""Dice. Every chance in the game comes from `roll`, so a seed replays a whole world."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import accumulate
from math import floor
from operator import sub
from random import Random
from typing import Any, TypeVar

from combat.record import Record

Choice = TypeVar("Choice")
DiceState = tuple[Any, ...]

MOST_DICE = 100
"""A span of more dice is rolled as this many larger dice, with the same range and mean."""


class Span(Record, frozen=True, cache_hash=True):
    """Whole numbers from low to high, both included: all equally likely, or a sum of dice."""

    low: int
    high: int
    dice: int = 1

    def __str__(self) -> str:
        low, high, dice = self.low, self.high, self.dice
        if low == high:
            return str(low)
        if dice == 1 or (high - low) % dice:
            return f"{low}-{high}"
        return f"{dice}d{(high - low) // dice + 1}{f'{low - dice:+}' if low != dice else ''}"

    def values(self) -> range:
        return range(self.low, self.high + 1)

    def sides(self) -> list[int]:
        """Return the number of sides of each die. In a scaled span, some may have one more."""
        dice = min(self.dice, MOST_DICE)
        width, wider = divmod(self.high - self.low, dice)
        return [width + 2] * wider + [width + 1] * (dice - wider)


@lru_cache(maxsize=64)  # It saves 5% of the odds panel's time with one die, and more with many.
def ways_to_roll(span: Span) -> tuple[int, ...]:
    """Count the throws that give each value of the span, from the lowest value up."""
    ways = [1]
    for sides in span.sides():
        # With one more die, each total is reached from the `sides` totals up to it.
        sums = [*[0] * sides, *accumulate([*ways, *[0] * (sides - 1)])]
        ways = list(map(sub, sums[sides:], sums))
    return tuple(ways)


class Dice:
    def __init__(self, seed: int | None = None) -> None:
        self._generator = Random(seed)
        self._random = self._generator.random

    def seed(self, seed: int) -> None:
        """Start again, to roll as new dice with this seed would."""
        self._generator.seed(seed)

    @property
    def state(self) -> DiceState:
        """The generator's state. Assign it to other dice to make them roll the same numbers."""
        return self._generator.getstate()

    @state.setter
    def state(self, state: DiceState) -> None:
        self._generator.setstate(state)

    def roll(self, sides: int) -> int:
        return floor(self._random() * sides) + 1

    def within(self, span: Span) -> int:
        low, high = span.low, span.high
        if span.dice > 1:
            sides = span.sides()
            return low + sum(map(self.roll, sides)) - len(sides)
        return low if low == high else low - 1 + self.roll(high - low + 1)

    def chance(self, percent: int | Decimal) -> bool:
        """Return True with the given percent chance."""
        top, bottom = percent.as_integer_ratio()
        return self.roll(100 * bottom) <= top

    def pick(self, choices: Sequence[Choice]) -> Choice:
        return choices[self.roll(len(choices)) - 1]

    def weighted(self, weights: Mapping[Choice, int]) -> Choice:
        """Pick a key, with a chance in proportion to its weight."""
        totals = list(accumulate(weights.values()))
        return list(weights)[bisect_left(totals, self.roll(totals[-1]))]
