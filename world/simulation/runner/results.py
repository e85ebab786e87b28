"""What many fights came to, and when one way of fighting is truly better than another.

Every margin is that of a 95% interval.
"""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from math import hypot, sqrt
from typing import Literal, NamedTuple, TypeVar

from content.schema.values import TICKS_PER_SECOND

STANDARD_ERRORS = 1.96
LONGEST_GOOD_FIGHT = 60
"""In seconds. A setting whose fights take longer on average is never the best."""
_TICKS_WORTH_A_WIN = 1000 * TICKS_PER_SECOND

Choice = TypeVar("Choice")
Ending = Literal["wins", "losses", "foe_fled", "fled", "stalled"]


class Fight(NamedTuple):
    """From the first side's point of view."""

    ending: Ending
    ticks: int
    health_lost: float
    foe_health_lost: float
    swings: int
    """Spells count as swings."""
    hits: int
    foe_swings: int
    luck: float
    foe_luck: float
    """How far each side's dice fell above their average, in all."""

    @property
    def merit(self) -> float:
        """What the search climbs. Unlike a count of wins, it tells a near miss from a rout."""
        won = self.ending == "wins"
        worth = 1.5 - self.health_lost / 2 if won else 0.6 * self.foe_health_lost
        return worth - self.ticks / _TICKS_WORTH_A_WIN


@dataclass(slots=True)
class Results:
    """Each fight has exactly one of the five endings."""

    wins: int = 0
    losses: int = 0
    foe_fled: int = 0
    fled: int = 0
    stalled: int = 0
    ticks: int = 0
    win_ticks: int = 0
    swings: int = 0
    hits: int = 0
    foe_swings: int = 0
    health_lost_sum: float = 0
    health_lost_squares: float = 0
    foe_health_lost_sum: float = 0

    def add(self, fight: Fight) -> None:
        ending, ticks, lost, foe_lost, swings, hits, foe_swings, _, _ = fight
        setattr(self, ending, getattr(self, ending) + 1)
        self.ticks += ticks
        if ending == "wins":
            self.win_ticks += ticks
        self.swings += swings
        self.hits += hits
        self.foe_swings += foe_swings
        self.health_lost_sum += lost
        self.health_lost_squares += lost * lost
        self.foe_health_lost_sum += foe_lost

    def __add__(self, other: "Results") -> "Results":
        return Results(
            *(getattr(self, one.name) + getattr(other, one.name) for one in fields(self))
        )

    @property
    def fights(self) -> int:
        return self.wins + self.losses + self.foe_fled + self.fled + self.stalled

    @property
    def win_rate(self) -> float:
        return self.wins / self.fights

    @property
    def win_margin(self) -> float:
        """Agresti and Coull's, which stays honest when every fight ends the same way."""
        fights = self.fights + STANDARD_ERRORS**2
        rate = (self.wins + STANDARD_ERRORS**2 / 2) / fights
        return STANDARD_ERRORS * sqrt(rate * (1 - rate) / fights)

    @property
    def seconds(self) -> float:
        return self.ticks / TICKS_PER_SECOND / self.fights

    @property
    def win_seconds(self) -> float | None:
        return self.win_ticks / TICKS_PER_SECOND / self.wins if self.wins else None

    @property
    def hit_rate(self) -> float:
        return self.hits / self.swings if self.swings else 0

    @property
    def health_lost(self) -> float:
        """The share of full health that is missing at the end, on average."""
        return self.health_lost_sum / self.fights

    @property
    def health_lost_margin(self) -> float:
        if self.fights == 1:
            return 1
        variance = max(0, self.health_lost_squares / self.fights - self.health_lost**2)
        return STANDARD_ERRORS * sqrt(variance / (self.fights - 1))

    def wins_more_than(self, other: "Results", margins: float = 1) -> bool:
        return self.win_rate - other.win_rate > margins * hypot(self.win_margin, other.win_margin)

    def loses_less_health_than(self, other: "Results", margins: float = 1) -> bool:
        margin = hypot(self.health_lost_margin, other.health_lost_margin)
        return other.health_lost - self.health_lost > margins * margin


def leaders(measured: Mapping[Choice, Results]) -> list[Choice]:
    """Those that ever win and that nothing beats beyond the margin: in wins, then in health."""
    field = {
        key: results for key, results in measured.items() if results.seconds <= LONGEST_GOOD_FIGHT
    }
    for beats in (Results.wins_more_than, Results.loses_less_health_than):
        field = {
            key: results
            for key, results in field.items()
            if not any(beats(rival, results) for rival in field.values())
        }
    return [key for key, results in field.items() if results.wins]


def best(measured: Mapping[Choice, Results]) -> Choice | None:
    """None where the leaders cannot be told apart, or where there are none."""
    found = leaders(measured)
    return found[0] if len(found) == 1 else None
