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
class _Average:
    prospect: Prospect
    swings: int = 0
    known: float | None = None

    def worked_out(self) -> float:
        if self.known is None:
            self.known = float(self.prospect.expected_damage())
        return self.known


_average_of = lru_cache(maxsize=8192)(_Average)


@dataclass(slots=True, eq=False)
class Luck:
    rolled: int = 0
    settled: float = 0
    unsettled: tuple[_Average, ...] = ()

    def add(self, prospect: Prospect, damage: int) -> None:
        self.rolled += damage
        average = _average_of(prospect)
        if average.known is not None or average.swings >= COMMON_SWING_COUNT:
            self.settled += average.worked_out()
            return
        average.swings += 1
        self.unsettled += (average,)
        if len(self.unsettled) > MAX_UNSETTLED:
            self.settle_one()

    def settle_one(self) -> None:
        """Work out the expectation of the oldest swing that still waits for it."""
        self.settled += self.unsettled[0].worked_out()
        self.unsettled = self.unsettled[1:]

    @property
    def expected(self) -> float:
        return self.settled + sum(average.worked_out() for average in self.unsettled)
