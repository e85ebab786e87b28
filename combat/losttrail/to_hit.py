"""Whether a swing or a spell lands.

To hit = TPD - TPO + TF
TPD    = (PBN + PPD) x CPS x PMH + AF + PDSB      PPD = PDR x (100 - aggression) / 100
TPO    = (PBN + PPO) x CPS x PMH + WF + POSB      PPO = POR x aggression / 100
"""

from functools import lru_cache

from combat.arithmetic import percent_of, rounded
from combat.fighter import Aim, Fighter, Magic
from combat.record import Record
from combat.system import Result
from combat.tables import LosttrailTables

FUMBLE_ROLL = 1
SURE_ROLL = 100
HARDEST_PERFECT_STRIKE = 95


class Total(Record, frozen=True, gc=False):
    """One side's offense or defense, term by term."""

    base_number: int
    rating: int = 0
    percent_used: int = 0
    rating_used: int = 0
    status_percent: int = 100
    health_percent: int = 100
    effort: int = 0
    """The base number and the rating used, weakened by statuses and wounds."""
    gear: int = 0
    spells: int = 0
    total: int = 0


class Contest(Record, frozen=True, gc=False):
    """Offense against defense, and the number that the d100 must reach."""

    offense: Total
    defense: Total
    targeting_penalty: int
    to_hit: int


@lru_cache(maxsize=4096)  # The terms seldom change between swings. This saves 2% of a swing.
def add_up(
    base_number: int,
    rating: int,
    percent_used: int,
    status_penalty: int,
    health: int,
    gear: int,
    spells: int,
) -> Total:
    """Total an offense or a defense. Statuses and wounds weaken its effort, not its gear.

    `health` is the percent of its effort that the fighter's wounds leave it (PMH).
    """
    status = max(0, 100 - status_penalty)
    rating_used = percent_of(rating, percent_used)
    effort = base_number + rating_used
    if effort > 0:  # Shrinking a negative effort would make a penalty help.
        effort = rounded(effort * status * health, 10_000)
    total = effort + gear + spells
    return Total(
        base_number, rating, percent_used, rating_used, status, health, effort, gear, spells, total
    )


def swing_contest(tables: LosttrailTables, attacker: Fighter, target: Fighter, aim: Aim) -> Contest:
    """Work out the number that a swing must roll."""
    sheet, target_sheet, health_percents = attacker.sheet, target.sheet, tables.health_percents
    offense = add_up(
        sheet.base_number,
        sheet.offense_rating,
        attacker.aggression,
        attacker.status_penalty,
        health_percents[attacker.health * 100 // attacker.max_health],
        sheet.weapon_factor,
        sheet.offense_spells,
    )
    defense = add_up(
        target_sheet.base_number,
        target_sheet.defense_rating,
        100 - target.aggression,
        target.status_penalty,
        health_percents[target.health * 100 // target.max_health],
        target_sheet.armor_factor,
        target_sheet.defense_spells,
    )
    penalty = tables.targeting[aim[0].kind].penalty if aim else 0
    return Contest(offense, defense, penalty, defense.total - offense.total + penalty)


def spell_contest(
    tables: LosttrailTables, caster: Fighter, target: Fighter, magic: Magic
) -> Contest:
    """Work out the number that a spell must roll.

    A hostile spell uses the caster's training as far as its aggression goes, and meets the target's
    magic resistance. A helpful one uses all of the training, and meets its own difficulty.
    """
    if magic.difficulty is None:
        percent_used, resistance = caster.aggression, target.sheet.magic_resistance
    else:
        percent_used, resistance = 100, magic.difficulty
    essence = caster.sheet.bonuses["essence"]
    health = tables.health_percents[caster.health * 100 // caster.max_health]
    offense = add_up(essence, magic.training, percent_used, caster.status_penalty, health, 0, 0)
    defense = Total(resistance, effort=resistance, total=resistance)
    return Contest(offense, defense, 0, resistance - offense.total)


def to_hit_by_aggression(
    contest: Contest, aggressions: tuple[int, ...], of_target: bool
) -> list[int]:
    """Return To hit as it would be at each aggression of the attacker, or else of the target."""
    if of_target:
        defenses = _totals_using(contest.defense, tuple([100 - each for each in aggressions]))
        return [contest.to_hit + total - contest.defense.total for total in defenses]
    offenses = _totals_using(contest.offense, aggressions)
    return [contest.to_hit - total + contest.offense.total for total in offenses]


def _totals_using(side: Total, percents: tuple[int, ...]) -> list[int]:
    """Total an offense or a defense again, for each of these percents of its rating."""
    penalty, fixed = 100 - side.status_percent, side.gear + side.spells
    efforts = _efforts(side.base_number, side.rating, percents, penalty, side.health_percent)
    return [effort + fixed for effort in efforts]


@lru_cache(maxsize=4096)
def _efforts(
    base_number: int, rating: int, percents: tuple[int, ...], status_penalty: int, health: int
) -> list[int]:
    return [
        add_up.__wrapped__(base_number, rating, percent, status_penalty, health, 0, 0).effort
        for percent in percents
    ]


def judge(roll: int, to_hit: int) -> Result:
    """Name the result of a d100 roll. A 1 always fumbles, and a 100 always lands."""
    if roll == FUMBLE_ROLL:
        return "fumble"
    if roll == SURE_ROLL and to_hit <= HARDEST_PERFECT_STRIKE:
        return "perfect"
    if roll > to_hit:
        return "hit"
    return "glance" if roll in (to_hit, SURE_ROLL) else "miss"


def lowest_landing_roll(to_hit: int) -> int:
    """Return the lowest roll that `judge` counts as a glance, a hit or a perfect strike."""
    if to_hit <= FUMBLE_ROLL:
        return FUMBLE_ROLL + 1
    return to_hit if to_hit < SURE_ROLL else SURE_ROLL


def percent_landing(to_hit: int) -> int:
    """Return the chance of landing, in percent."""
    return SURE_ROLL + 1 - lowest_landing_roll(to_hit)
