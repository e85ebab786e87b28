"""Whether a swing or a spell lands.

To hit = TPD - TPO + TF
TPD    = (PBN + PPD) x CPS x PMH + AF + PDSB      PPD = PDR x (100 - aggression) / 100
TPO    = (PBN + PPO) x CPS x PMH + WF + POSB      PPO = POR x aggression / 100
"""

from functools import lru_cache

from combat.arithmetic import percent_of, rounded
from combat.fighter import Aim, Fighter, Magic
from combat.records import Record
from combat.system import Result
from combat.tables import LosttrailTables

FUMBLE_ROLL = 1
SURE_ROLL = 100
HARDEST_PERFECT_STRIKE = 95


class Total(Record, frozen=True, gc=False):
    """One side's offense or defense, term by term."""

    base_number: int
    rating: int
    percent_used: int
    rating_used: int
    status_percent: int
    health_percent: int
    effort: int
    gear: int
    spells: int
    total: int


class Contest(Record, frozen=True, gc=False):
    offense: Total
    defense: Total
    targeting_penalty: int
    to_hit: int


def health_percent(tables: LosttrailTables, health: int, max_health: int) -> int:
    return tables.health_percents[health * 100 // max_health]


@lru_cache(maxsize=4096)  # From one swing to the next, the terms seldom change.
def add_up(
    base_number: int,
    rating: int,
    percent_used: int,
    status_penalty: int,
    health: int,
    gear: int,
    spells: int,
) -> Total:
    status = max(0, 100 - status_penalty)
    rating_used = percent_of(rating, percent_used)
    effort = base_number + rating_used
    if effort > 0:  # Shrinking a negative number would make a penalty help.
        effort = rounded(effort * status * health, 100 * 100)
    total = effort + gear + spells
    return Total(
        base_number, rating, percent_used, rating_used, status, health, effort, gear, spells, total
    )


def swing_contest(tables: LosttrailTables, attacker: Fighter, target: Fighter, aim: Aim) -> Contest:
    sheet, theirs = attacker.sheet, target.sheet
    offense = add_up(
        sheet.base_number,
        sheet.offense_rating,
        attacker.aggression,
        attacker.status_penalty,
        health_percent(tables, attacker.health, attacker.max_health),
        sheet.weapon_factor,
        sheet.offense_spells,
    )
    defense = add_up(
        theirs.base_number,
        theirs.defense_rating,
        100 - target.aggression,
        target.status_penalty,
        health_percent(tables, target.health, target.max_health),
        theirs.armor_factor,
        theirs.defense_spells,
    )
    penalty = tables.targeting[aim[0].kind].penalty if aim else 0
    return Contest(offense, defense, penalty, defense.total - offense.total + penalty)


def spell_contest(
    tables: LosttrailTables, caster: Fighter, target: Fighter, magic: Magic
) -> Contest:
    """A caster must open up to attack, but helps with the whole of their training."""
    if magic.difficulty is None:
        percent_used, resistance = caster.aggression, target.sheet.magic_resistance
    else:
        percent_used, resistance = 100, magic.difficulty
    health = health_percent(tables, caster.health, caster.max_health)
    essence = caster.sheet.bonuses["essence"]
    offense = add_up(essence, magic.training, percent_used, caster.status_penalty, health, 0, 0)
    defense = add_up(resistance, 0, 0, 0, 100, 0, 0)
    return Contest(offense, defense, 0, defense.total - offense.total)


def judge(roll: int, to_hit: int) -> Result:
    if roll == FUMBLE_ROLL:
        return "fumble"
    if roll == SURE_ROLL and to_hit <= HARDEST_PERFECT_STRIKE:
        return "perfect"
    if roll > to_hit:
        return "hit"
    return "glance" if roll in (to_hit, SURE_ROLL) else "miss"


def landing_rolls(to_hit: int) -> range:
    return range(min(max(to_hit, FUMBLE_ROLL + 1), SURE_ROLL), SURE_ROLL + 1)
