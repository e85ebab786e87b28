"""What one fight and many fights came to, from the party's side. Margins are of 95% intervals."""

from collections.abc import Mapping, Sequence
from math import hypot, inf, sqrt
from operator import add, mul
from typing import Literal, TypeVar

from combat.record import Record
from content.schema.values import TICKS_PER_SECOND

STANDARD_ERRORS = 1.96
LONGEST_GOOD_FIGHT = 60
"""In seconds. A setting whose fights take longer on average is never marked as the best."""
CAUTIOUS_UP_TO, BOLD_FROM = 25, 75
"""The aggressions that count as cautious, and as bold."""

Key = TypeVar("Key")
Ending = Literal["wins", "losses", "foe_fled", "fled", "stalled"]


class FightResult(Record, frozen=True, gc=False):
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
    """How much more damage each side dealt than its swings do on average, if that was counted."""
    attacked: tuple[bool, ...] = ()
    """For each member, whether it was swung at or had a wind-up aimed at it."""
    turn_aggressions: tuple[int, ...] = ()
    """The aggression of each turn of the leader, if it is a player who reads the screen."""


class Tally(Record, frozen=True, gc=False):
    """The sums from which the mean and the variance of one figure follow."""

    total: float = 0
    squares: float = 0

    @classmethod
    def of(cls, values: Sequence[float]) -> "Tally":
        return cls(sum(values), sum(map(mul, values, values)))

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.total + other.total, self.squares + other.squares)

    def variance(self, count: int) -> float:
        return max(0, self.squares / count - (self.total / count) ** 2)

    def margin(self, count: int) -> float:
        """Return the margin of the mean. A single value says nothing about it."""
        return STANDARD_ERRORS * sqrt(self.variance(count) / (count - 1)) if count > 1 else inf


class Results(Record, frozen=True):
    """Sums over many fights. Each fight has exactly one of the five endings."""

    wins: int = 0
    losses: int = 0
    foe_fled: int = 0
    fled: int = 0
    stalled: int = 0
    ticks: Tally = Tally()
    win_ticks: Tally = Tally()
    swings: int = 0
    hits: int = 0
    foe_swings: int = 0
    first_swing_kills: int = 0
    turns: int = 0
    cautious_turns: int = 0
    bold_turns: int = 0
    health: Tally = Tally()
    """Of the share of its health that the party lost."""
    foe_health_lost_sum: float = 0
    attacked: tuple[int, ...] = ()

    @classmethod
    def of(cls, fights: Sequence[FightResult]) -> "Results":
        endings = [fight.ending for fight in fights]
        won = [fight for fight in fights if fight.ending == "wins"]
        aggressions = [each for fight in fights for each in fight.turn_aggressions]
        return cls(
            wins=len(won),
            losses=endings.count("losses"),
            foe_fled=endings.count("foe_fled"),
            fled=endings.count("fled"),
            stalled=endings.count("stalled"),
            ticks=Tally.of([fight.ticks for fight in fights]),
            win_ticks=Tally.of([fight.ticks for fight in won]),
            swings=sum([fight.swings for fight in fights]),
            hits=sum([fight.hits for fight in fights]),
            foe_swings=sum([fight.foe_swings for fight in fights]),
            first_swing_kills=sum([fight.swings == 1 for fight in won]),
            turns=len(aggressions),
            cautious_turns=sum([each <= CAUTIOUS_UP_TO for each in aggressions]),
            bold_turns=sum([each >= BOLD_FROM for each in aggressions]),
            health=Tally.of([fight.health_lost for fight in fights]),
            foe_health_lost_sum=sum([fight.foe_health_lost for fight in fights]),
            attacked=tuple(map(sum, zip(*[fight.attacked for fight in fights], strict=True))),
        )

    def __add__(self, other: "Results") -> "Results":
        if not self.fights:
            return other
        total = Results(*map(add, self, other))
        return total._replace(attacked=tuple(map(add, self.attacked, other.attacked)))

    @property
    def fights(self) -> int:
        return self.wins + self.losses + self.foe_fled + self.fled + self.stalled

    @property
    def win_rate(self) -> float:
        return self.wins / self.fights

    @property
    def win_margin(self) -> float:
        return share_margin(self.wins, self.fights)

    @property
    def seconds(self) -> float:
        return self.ticks.total / TICKS_PER_SECOND / self.fights

    @property
    def win_seconds(self) -> float | None:
        return self.win_ticks.total / TICKS_PER_SECOND / self.wins if self.wins else None

    @property
    def hit_rate(self) -> float:
        return self.hits / self.swings if self.swings else 0

    @property
    def health_lost(self) -> float:
        """The share of full health that is missing at the end, on average."""
        return self.health.total / self.fights

    @property
    def health_lost_margin(self) -> float:
        return min(1, self.health.margin(self.fights))

    @property
    def foe_health_lost(self) -> float:
        return self.foe_health_lost_sum / self.fights

    def wins_more_than(self, other: "Results", margins: float = 1) -> bool:
        return self.win_rate - other.win_rate > margins * hypot(self.win_margin, other.win_margin)

    def loses_less_health_than(self, other: "Results", margins: float = 1) -> bool:
        margin = hypot(self.health_lost_margin, other.health_lost_margin)
        return other.health_lost - self.health_lost > margins * margin


def share_margin(count: int, total: int) -> float:
    """Return Agresti and Coull's margin for a share, which stays honest at 0% and at 100%."""
    padded_total = total + STANDARD_ERRORS**2
    share = (count + STANDARD_ERRORS**2 / 2) / padded_total
    return STANDARD_ERRORS * sqrt(share * (1 - share) / padded_total)


def leaders(rows: Mapping[Key, Results]) -> list[Key]:
    """List the rows that ever win and that none beats beyond the margin, in wins or then health."""
    field = {key: row for key, row in rows.items() if row.seconds <= LONGEST_GOOD_FIGHT}
    for beats in (Results.wins_more_than, Results.loses_less_health_than):
        field = {
            key: row
            for key, row in field.items()
            if not any(beats(rival, row) for rival in field.values())
        }
    return [key for key, row in field.items() if row.wins]


def sole_leader(rows: Mapping[Key, Results]) -> Key | None:
    """Return the best row, or None if the leaders cannot be told apart or there are none."""
    found = leaders(rows)
    return found[0] if len(found) == 1 else None
