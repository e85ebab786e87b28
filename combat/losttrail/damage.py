"""What a landed swing or spell does.

Steps 1 to 3 grade the roll: level of success (LOS), weapon skill ranks (WSR), then the chart's
damage multiplier (DM) and critical rank. Steps 4 to 6 turn the grade into damage.
"""

from bisect import bisect_right

from combat.arithmetic import percent_of
from combat.dice import Span
from combat.fighter import Aim, Fighter, Magic, Sheet
from combat.record import Record
from combat.resistance import after_resistance, percent_resisted
from combat.tables import HIGHEST_RANK, HarmTables, LosttrailTables

PERFECT_STRIKE_RANKS = 5


class Blow(Record, frozen=True, gc=False):
    """All that is known of the damage before any die is rolled."""

    span: Span
    bonus: int = 0
    attacker_skill: int = 0
    target_skill: int = 0
    resisted_percent: int = 0
    aim_percent: int = 100
    least_rank: int = 0
    extra_ranks: int = 0
    force_percent: int = 100
    lowest_to_hit: int | None = None
    limit: int | None = None

    def levels_lost(self, to_hit: int) -> int:
        """Return how far To hit is below the lowest at which damage still grows."""
        lowest = self.lowest_to_hit
        return 0 if lowest is None or lowest < to_hit else lowest - to_hit


class Grade(Record, frozen=True, gc=False):
    """How good a hit is: the results of steps 1 to 3."""

    level_of_success: int
    adjusted_level: int
    damage_percent: int
    chart_rank: int
    critical_rank: int


class Damage(Record, frozen=True, gc=False):
    """The damage after each of steps 4 to 6."""

    rolled: int
    with_bonus: int
    multiplied: int
    aimed: int
    limited: int
    critical_extra: int
    dealt: int


def weapon_blow(
    tables: LosttrailTables,
    harm: HarmTables,
    attacker: Fighter,
    target: Fighter,
    aim: Aim,
) -> Blow:
    """Gather the terms of a weapon's damage, with the reward for aiming."""
    sheet, target_sheet = attacker.sheet, target.sheet
    percent, least_rank, extra_ranks = 100, 0, 0
    if aim:
        reward = tables.targeting[aim[0].kind]
        percent, least_rank = reward.damage_percent, reward.least_rank
        extra_ranks = sheet.targeting_ranks - 1 if sheet.targeting_ranks else 0
        if aim[0].kind == target_sheet.weak_spot:
            percent = percent_of(percent, tables.weak_spot_percent)
            extra_ranks += tables.weak_spot_ranks
        extra_taken = target_sheet.aimed_percent + target.status_penalty
        if extra_taken < 100 < percent:
            percent = 100 + percent_of(percent - 100, extra_taken)
    return Blow(
        sheet.damage,
        sheet.bonuses["strength"],
        sheet.weapon_skill,
        target_sheet.weapon_skill,
        percent_resisted(harm, target_sheet, sheet.damage_type),
        percent,
        least_rank,
        extra_ranks,
        attacker.force_percent,
        target_sheet.lowest_to_hit,
        sheet.damage_limit,
    )


def spell_blow(harm: HarmTables, caster: Fighter, target: Sheet, magic: Magic) -> Blow | None:
    """Gather the terms of a spell's damage, or return None for a spell that deals none."""
    if magic.power is None or magic.difficulty is not None:
        return None
    resisted = percent_resisted(harm, target, magic.damage_type)
    return Blow(
        magic.power,
        magic.power_bonus,
        resisted_percent=resisted,
        force_percent=caster.force_percent,
        lowest_to_hit=target.lowest_to_hit,
        limit=caster.sheet.damage_limit,
    )


def grade(tables: LosttrailTables, blow: Blow, roll: int, to_hit: int, perfect: bool) -> Grade:
    """Look a landed roll up in the success chart, for its damage percent and critical rank."""
    level_of_success = roll - to_hit if roll > to_hit else 0
    adjusted_level = level_of_success + blow.attacker_skill - blow.target_skill
    levels_lost = blow.levels_lost(to_hit)
    band = tables.success_chart[
        bisect_right(tables.success_thresholds, adjusted_level - levels_lost)
    ]
    rank = band.critical_rank
    if rank < blow.least_rank:
        rank = blow.least_rank
    rank += blow.extra_ranks + PERFECT_STRIKE_RANKS if perfect else blow.extra_ranks
    if rank > HIGHEST_RANK:
        rank = HIGHEST_RANK
    return Grade(level_of_success, adjusted_level, band.damage_percent, band.critical_rank, rank)


def damage(
    tables: LosttrailTables, blow: Blow, damage_percent: int, critical_rank: int, rolled: int
) -> Damage:
    """Turn a damage roll into the damage dealt, rounding after each step."""
    with_bonus = rolled + blow.bonus
    if with_bonus < 1:
        with_bonus = 1
    multiplied = percent_of(with_bonus, damage_percent)
    aimed = multiplied if blow.aim_percent == 100 else percent_of(multiplied, blow.aim_percent)
    limited = aimed
    if blow.limit is not None and aimed > blow.limit:
        limited = blow.limit + percent_of(aimed - blow.limit, tables.past_limit_percent)
    forced = limited if blow.force_percent == 100 else percent_of(limited, blow.force_percent)
    critical_extra = 0
    if critical_rank:
        critical_extra = percent_of(forced, tables.critical_damage_percent[critical_rank - 1])
    dealt = after_resistance(forced + critical_extra, blow.resisted_percent)
    return Damage(rolled, with_bonus, multiplied, aimed, limited, critical_extra, dealt)
