"""The damage that the dice gave, beside what was to be expected of the same swings.

Working out an expectation takes far longer than a swing, so it waits until it is worth it.
"""

from dataclasses import dataclass
from functools import lru_cache

from combat.system import Prospect

MAX_UNSETTLED = 40
"""Past so many of one fighter's swings, the oldest is worked out, to bound the memory."""
COMMON_SWING_COUNT = 40
"""So many swings that are alike, whoever makes them, are worth working out."""


@dataclass(slots=True, eq=False)
class _Expectation:
    prospect: Prospect
    swings: int = 0
    known: float | None = None

    def value(self) -> float:
        if self.known is None:
            self.known = float(self.prospect.expected_damage())
        return self.known


_expectation_of = lru_cache(maxsize=8192)(_Expectation)


@dataclass(slots=True, eq=False)
class Luck:
    rolled: int = 0
    settled: float = 0
    unsettled: tuple[_Expectation, ...] = ()

    def add(self, prospect: Prospect, damage: int) -> None:
        self.rolled += damage
        expectation = _expectation_of(prospect)
        if expectation.known is not None or expectation.swings >= COMMON_SWING_COUNT:
            self.settled += expectation.value()
            return
        expectation.swings += 1
        self.unsettled += (expectation,)
        if len(self.unsettled) > MAX_UNSETTLED:
            self.settle_one()

    def settle_one(self) -> None:
        """Work out the expectation of the oldest swing that still waits for it."""
        self.settled += self.unsettled[0].value()
        self.unsettled = self.unsettled[1:]

    @property
    def expected(self) -> float:
        return self.settled + sum(expectation.value() for expectation in self.unsettled)
