"""The exact average damage of a blow, over every d100 roll and every throw of its damage dice.

The d100 matters only through the band of the success chart that it reaches. So the damage in each
band is added up once for a blow, and any To hit then needs only a count of the rolls in each band.
"""

from bisect import bisect_right
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from combat.dice import ways_to_roll
from combat.losttrail.damage import Blow, damage, grade
from combat.losttrail.to_hit import SURE_ROLL, judge, lowest_landing_roll
from combat.tables import LosttrailTables


class _DamageByBand(dict[tuple[int, bool], int]):
    """A blow's damage over every throw of its dice, by band and by whether the strike is perfect.

    Each sum is worked out when it is first asked for.
    """

    __slots__ = ("_blow", "_tables", "throws")

    def __init__(self, tables: LosttrailTables, blow: Blow) -> None:
        self._tables, self._blow = tables, blow
        self.throws = sum(ways_to_roll(blow.span))

    def __missing__(self, key: tuple[int, bool]) -> int:
        tables, blow, (band, perfect) = self._tables, self._blow, key
        in_band = blow._replace(attacker_skill=tables.success_chart[band].from_level)
        graded = grade(tables, in_band, roll=0, to_hit=0, perfect=perfect)
        percent, rank = graded.damage_percent, graded.critical_rank
        total = self[key] = sum(
            ways * damage(tables, blow, percent, rank, rolled).dealt
            for rolled, ways in zip(blow.span.values(), ways_to_roll(blow.span), strict=True)
        )
        return total


_damage_by_band = lru_cache(maxsize=8192)(_DamageByBand)


@lru_cache(maxsize=4096)  # `recap` asks for that of every swing, and a fight repeats a few.
def average_damage(tables: LosttrailTables, blow: Blow, to_hit: int) -> Fraction:
    """Return the average damage of an attempt, misses included."""
    totals, ways = total_damages(tables, blow, (to_hit,))
    return Fraction(totals[0], ways)


def total_damages(
    tables: LosttrailTables, blow: Blow, to_hits: Iterable[int]
) -> tuple[list[int], int]:
    """Return the damage of all the ways that the dice can fall, at each To hit, and their count."""
    # What only decides the band is left out, so that many blows share their sums.
    damage_in = _damage_by_band(
        tables, blow._replace(attacker_skill=0, target_skill=0, lowest_to_hit=None)
    )
    thresholds, totals = tables.success_thresholds, []
    for to_hit in to_hits:
        lead = blow.attacker_skill - blow.target_skill - blow.levels_lost(to_hit)
        top_level = lead + (SURE_ROLL - to_hit if to_hit < SURE_ROLL else 0)
        level = top_level - (SURE_ROLL - lowest_landing_roll(to_hit))
        top_band = bisect_right(thresholds, top_level)
        total = damage_in[top_band, judge(SURE_ROLL, to_hit) == "perfect"]
        for band in range(bisect_right(thresholds, level), top_band):
            total += (thresholds[band] - level) * damage_in[band, False]
            level = thresholds[band]
        totals.append(total + (top_level - level) * damage_in[top_band, False])
    return totals, 100 * damage_in.throws
