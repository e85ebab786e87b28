"""Compares the damage that the dice gave with the damage expected of the same swings, for `recap`.

Computing a swing's expected damage takes far longer than the swing, so it is put off for as long as
possible.
"""

from dataclasses import dataclass
from functools import lru_cache

from combat.system import Prospect

MAX_UNSETTLED = 40
"""The most swings of one fighter that may wait to be computed. This bounds the memory."""
COMMON_SWING_COUNT = 40
"""Once this many swings have had the same inputs, their expected damage is computed at once."""


@dataclass(slots=True, eq=False)
class _Expectation:
    """The expected damage of all the swings that have the same inputs, computed on first use."""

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
    """The total damage rolled in a series of swings, and the total that was expected."""

    rolled: int = 0
    settled: float = 0
    """The expected damage of the swings that have been computed so far."""
    unsettled: tuple[_Expectation, ...] = ()
    """The swings whose expected damage has yet to be computed, oldest first."""

    def add(self, prospect: Prospect, damage: int) -> None:
        """Count one swing, given its inputs and the damage that it did."""
        self.rolled += damage
        expectation = _expectation_of(prospect)
        if expectation.known is not None:
            self.settled += expectation.known
        elif expectation.swings >= COMMON_SWING_COUNT:
            self.settled += expectation.value()
        else:
            expectation.swings += 1
            self.unsettled += (expectation,)
            if len(self.unsettled) > MAX_UNSETTLED:
                self.settle_one()

    def settle_one(self) -> None:
        """Compute the expected damage of the oldest unsettled swing."""
        self.settled += self.unsettled[0].value()
        self.unsettled = self.unsettled[1:]

    @property
    def expected(self) -> float:
        return self.settled + sum(expectation.value() for expectation in self.unsettled)
