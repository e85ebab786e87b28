"""What a landed swing or spell does.

Steps 1 to 3 grade the roll: level of success (LOS), weapon skill ranks (WSR), then the chart's
damage multiplier (DM) and critical rank. Steps 4 to 6 turn the grade into damage.
Both halves are remembered, since a fight meets the same few numbers over and over.
"""

from bisect import bisect_right
from functools import lru_cache
from operator import attrgetter

from combat.arithmetic import percent_of
from combat.dice import Span
from combat.fighter import Aim, Fighter, Magic, Sheet
from combat.harm import after_resistance, percent_resisted
from combat.records import Record
from combat.tables import HIGHEST_RANK, HarmTables, LosttrailTables

PERFECT_STRIKE_RANKS = 5
_FROM_LEVEL = attrgetter("from_level")


class Blow(Record, frozen=True, gc=False):
    """All that is known of the damage before any die is rolled."""

    span: Span
    bonus: int
    attacker_skill: int
    target_skill: int
    resisted_percent: int
    aim_percent: int = 100
    least_rank: int = 0
    extra_ranks: int = 0
    force_percent: int = 100


class Grade(Record, frozen=True, gc=False):
    level_of_success: int
    adjusted_level: int
    damage_percent: int
    chart_rank: int
    critical_rank: int


class Damage(Record, frozen=True, gc=False):
    rolled: int
    with_bonus: int
    multiplied: int
    aimed: int
    critical_extra: int
    dealt: int


def weapon_blow(
    tables: LosttrailTables,
    harm: HarmTables,
    attacker: Fighter,
    target: Fighter,
    aim: Aim,
) -> Blow:
    sheet, theirs = attacker.sheet, target.sheet
    percent, least_rank, extra_ranks = 100, 0, 0
    if aim:
        reward = tables.targeting[aim[0].kind]
        percent, least_rank = reward.damage_percent, reward.least_rank
        extra_ranks = sheet.targeting_ranks - 1 if sheet.targeting_ranks else 0
        if aim[0].kind == theirs.weak_spot:
            percent = percent_of(percent, tables.weak_spot_percent)
            extra_ranks += tables.weak_spot_ranks
        if (yielded := theirs.aimed_percent + target.status_penalty) < 100 < percent:
            percent = 100 + percent_of(percent - 100, yielded)
    return Blow(
        sheet.damage,
        sheet.bonuses["strength"],
        sheet.weapon_skill,
        theirs.weapon_skill,
        percent_resisted(harm, theirs, sheet.damage_type),
        percent,
        least_rank,
        extra_ranks,
        attacker.force_percent,
    )


def spell_blow(harm: HarmTables, magic: Magic, target: Sheet, force: int) -> Blow | None:
    if magic.power is None or magic.difficulty is not None:
        return None
    resisted = percent_resisted(harm, target, magic.damage_type)
    return Blow(magic.power, magic.power_bonus, 0, 0, resisted, 100, 0, 0, force)


def grade(tables: LosttrailTables, blow: Blow, roll: int, to_hit: int, perfect: bool) -> Grade:
    return _grade(
        tables,
        roll - to_hit if roll > to_hit else 0,
        blow.attacker_skill - blow.target_skill,
        blow.least_rank,
        blow.extra_ranks + PERFECT_STRIKE_RANKS if perfect else blow.extra_ranks,
    )


@lru_cache(maxsize=1024)
def _grade(
    tables: LosttrailTables, level_of_success: int, lead: int, least_rank: int, extra_ranks: int
) -> Grade:
    adjusted, chart = level_of_success + lead, tables.success_chart
    band = chart[bisect_right(chart, adjusted, lo=1, key=_FROM_LEVEL) - 1]
    rank = min(max(band.critical_rank, least_rank) + extra_ranks, HIGHEST_RANK)
    return Grade(level_of_success, adjusted, band.damage_percent, band.critical_rank, rank)


def damage(
    tables: LosttrailTables, blow: Blow, damage_percent: int, critical_rank: int, rolled: int
) -> Damage:
    extra_percent = tables.critical_damage_percent[critical_rank - 1] if critical_rank else 0
    return _damage(
        rolled,
        blow.bonus,
        damage_percent,
        blow.aim_percent,
        blow.force_percent,
        extra_percent,
        blow.resisted_percent,
    )


@lru_cache(maxsize=1024)
def _damage(
    rolled: int, bonus: int, chart: int, aim: int, force: int, critical: int, resisted: int
) -> Damage:
    """All but the roll and the bonus are percentages."""
    with_bonus = max(1, rolled + bonus)
    multiplied = percent_of(with_bonus, chart)
    aimed = percent_of(multiplied, aim)
    forced = percent_of(aimed, force)
    extra = percent_of(forced, critical)
    dealt = after_resistance(forced + extra, resisted)
    return Damage(rolled, with_bonus, multiplied, aimed, extra, dealt)
