"""Dice. Every chance in the game comes from `roll`, so a seed replays a whole world."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple, TypeVar

Choice = TypeVar("Choice")


class Span(NamedTuple):
    """Whole numbers from low to high, both included, all equally likely."""

    low: int
    high: int

    def __str__(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}-{self.high}"

    def values(self) -> range:
        return range(self.low, self.high + 1)


class Dice:
    def __init__(self, seed: int | None = None) -> None:
        self._random = Random(seed).random

    def roll(self, sides: int) -> int:
        return int(self._random() * sides) + 1

    def within(self, span: Span) -> int:
        low, high = span
        return low if low == high else low - 1 + self.roll(high - low + 1)

    def chance(self, percent: int) -> bool:
        return self.roll(100) <= percent

    def pick(self, choices: Sequence[Choice]) -> Choice:
        return choices[self.roll(len(choices)) - 1]

    def weighted(self, weights: Mapping[Choice, int]) -> Choice:
        return self.pick([choice for choice, weight in weights.items() for _ in range(weight)])
