"""Scoring fights so that few of them can tell two plays apart.

A count of wins says little in each fight, and nothing where every fight is lost. So a fight is
scored by how narrowly it was won or lost, less what the dice alone explain.
"""

from collections.abc import Callable, Sequence
from math import hypot, sqrt
from operator import mul, sub
from statistics import fmean, pvariance

from combat.record import Record
from content.schema.values import TICKS_PER_SECOND
from world.simulation.runner.fights import LONGEST_FIGHT
from world.simulation.runner.results import FightResult

NARROW_MARGIN = 0.2
"""A fight that is won with this share of one's health left has a merit of 0.5."""
_TICKS_PER_MERIT = 3000 * TICKS_PER_SECOND
_DOUBT = 4
"""In fights. Luck's part is scaled down in a sample that is not much larger than this."""

Scorer = Callable[[FightResult], float]


def merit(fight: FightResult) -> float:
    """Score a fight from -1 for a rout to 1 for a walkover. It is steepest where fights turn."""
    if fight.ending == "wins":
        # A win that only just beats the limit of time would be a stall against a tougher foe.
        margin = min(1 - fight.health_lost, 3 * (1 - fight.ticks / LONGEST_FIGHT))
    else:
        margin = fight.foe_health_lost - 1
    return margin / (abs(margin) + NARROW_MARGIN) - fight.ticks / _TICKS_PER_MERIT


def quickness(fight: FightResult) -> float:
    """Score a fight by how few swings and how little time it took to win."""
    if fight.ending != "wins":
        return fight.foe_health_lost / 100
    return 0.5 / max(1, fight.swings) + 25 / (fight.ticks + 50)


def scores_without_luck(fights: Sequence[FightResult], scorer: Scorer = merit) -> list[float]:
    """Score each fight, and take out the part that follows from each side's luck.

    Luck averages zero under any play, so this favors none. It cuts the fights that a comparison
    needs to about a third.
    """
    scores = list(map(scorer, fights))
    for lucks in ([fight.luck for fight in fights], [fight.foe_luck for fight in fights]):
        mean = fmean(lucks)
        spreads = [luck - mean for luck in lucks]
        if squares := sum(map(mul, spreads, spreads)) * (1 + _DOUBT / len(fights)):
            slope = sum(map(mul, spreads, scores)) / squares
            scores = [score - slope * luck for score, luck in zip(scores, lucks, strict=True)]
    return scores


class Rating(Record, frozen=True, order=True):
    """A play's mean score without luck, and the standard error of that."""

    mean: float
    error: float

    @classmethod
    def of(cls, fights: Sequence[FightResult], scorer: Scorer = merit) -> "Rating":
        return cls._of_scores(scores_without_luck(fights, scorer))

    @classmethod
    def of_gain(cls, fights: Sequence[FightResult], others: Sequence[FightResult]) -> "Rating":
        """Rate how much better these fights went than others that had the same seeds.

        Two plays that seldom differ have mostly the same fights, so this has a far smaller error.
        """
        return cls._of_scores(list(map(sub, *map(scores_without_luck, (fights, others)))))

    @classmethod
    def _of_scores(cls, scores: Sequence[float]) -> "Rating":
        # Three figures have been fitted to these fights: their mean, and each side's luck.
        return cls(fmean(scores), sqrt(max(pvariance(scores), 1e-9) / max(1, len(scores) - 3)))

    def lead_over(self, other: "Rating") -> float:
        """Return how much higher its mean is than the other's, in standard errors."""
        return (self.mean - other.mean) / hypot(self.error, other.error)
