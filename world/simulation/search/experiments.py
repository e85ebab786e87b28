"""Trying many choices at once. Every fight draws one option of each, and counts for them all.

What the dice alone explain is taken out of each fight's merit, which halves the fights that it
takes to tell two options apart.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import ceil, hypot, inf, sqrt
from statistics import fmean
from typing import Generic, TypeVar

from combat.dice import Dice
from world.simulation.runner.results import Fight, Results

ROUNDS = 3
FINALISTS = 2
SURE_GAP = 3
"""In standard errors."""

Value = TypeVar("Value")


@dataclass(slots=True, eq=False)
class Option(Generic[Value]):
    value: Value
    results: Results = field(default_factory=Results)
    _merit_sum: float = 0
    _merit_squares: float = 0

    def add(self, fight: Fight, merit: float) -> None:
        self.results.add(fight)
        self._merit_sum += merit
        self._merit_squares += merit * merit

    @property
    def merit(self) -> float:
        fights = self.results.fights
        return self._merit_sum / fights if fights else -inf

    @property
    def standard_error(self) -> float:
        fights = self.results.fights
        if fights < 10:  # Too few to say how much they vary.
            return inf
        return sqrt(max(1e-9, self._merit_squares / fights - self.merit**2) / (fights - 1))

    def lead_over(self, other: "Option[Value]") -> float:
        """In standard errors."""
        error = hypot(self.standard_error, other.standard_error)
        return 0 if error == inf else (self.merit - other.merit) / error


@dataclass(slots=True)
class _Slope:
    """The merit that a point of luck brings, by least squares over all the fights so far."""

    products: float = 0
    squares: float = 0

    def fit(self, luck: list[float], merits: list[float]) -> float:
        mean = fmean(merits)
        self.products += sum(
            each * (merit - mean) for each, merit in zip(luck, merits, strict=True)
        )
        self.squares += sum(each * each for each in luck)
        return self.products / self.squares if self.squares else 0


class Experiment(Generic[Value]):
    def __init__(
        self, choices: Sequence[Sequence[Value]], fight: Callable[[list[Value]], Fight]
    ) -> None:
        self.choices = [[Option(value) for value in choice] for choice in choices]
        self._fight, self._dice = fight, Dice(0)
        self._slopes = _Slope(), _Slope()

    def run(self, fights: int) -> None:
        """The options of a choice get equal numbers of fights, in an order of their own."""
        columns = [self._dealt(choice, fights) for choice in self.choices]
        draws = [*zip(*columns, strict=True)]
        fought = [self._fight([option.value for option in drawn]) for drawn in draws]
        for drawn, fight, merit in zip(draws, fought, self._fair_merits(fought), strict=True):
            for option in drawn:
                option.add(fight, merit)

    def _fair_merits(self, fought: list[Fight]) -> list[float]:
        """Luck averages nothing, so to take it out favors no option."""
        merits = [fight.merit for fight in fought]
        lucks = [fight.luck for fight in fought], [fight.foe_luck for fight in fought]
        for slope, luck in zip(self._slopes, lucks, strict=True):
            worth = slope.fit(luck, merits)
            merits = [merit - worth * each for merit, each in zip(merits, luck, strict=True)]
        return merits

    def _dealt(self, options: list[Option[Value]], fights: int) -> list[Option[Value]]:
        dealt = [options[index % len(options)] for index in range(fights)]
        return sorted(dealt, key=lambda _: self._dice.roll(2**30))

    def narrow(self, fights: int) -> list[Value]:
        """The best option of each choice. The hopeless go early, so most fights try the good.

        A choice's first option is the usual one, and yields only to a fair lead.
        """
        usual = [choice[0] for choice in self.choices]
        for rounds_left in range(ROUNDS - 1, -1, -1):
            if all(len(choice) == 1 for choice in self.choices):
                break
            self.run(max(fights // ROUNDS, *map(len, self.choices)))
            self.choices = [_survivors(choice, rounds_left) for choice in self.choices]
        return [
            first.value if first in choice and choice[0].lead_over(first) < 1 else choice[0].value
            for first, choice in zip(usual, self.choices, strict=True)
        ]


def _survivors(options: list[Option[Value]], rounds_left: int) -> list[Option[Value]]:
    """The best first. Their number falls by the same factor each round, to the finalists."""
    ranked = sorted(options, key=lambda option: -option.merit)
    share = (rounds_left - 1) / rounds_left if rounds_left else 0
    kept = ranked[: ceil(FINALISTS * max(1, len(ranked) / FINALISTS) ** share)]
    return [option for option in kept if ranked[0].lead_over(option) < SURE_GAP]
