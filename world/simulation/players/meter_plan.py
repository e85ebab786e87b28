"""Works out what each amount of an earned meter, such as poise, is worth to an attentive player.

A point is worth what the best play over the next few turns would gain by having it. That is found
by working backward through a small model of the fight. In the model a turn is ordinary, or meets a
wind-up, or falls in an opening, and neither side's health changes.
"""

from collections.abc import Iterable
from functools import lru_cache

from combat.record import Record
from world.simulation.players.odds_table import SituationOdds
from world.simulation.players.turn_options import Threat, TurnOption, TurnOptions

LONGEST_PLAN = 8
"""In turns. The worth of a point changes little beyond that."""
SWINGS_IN_OPENING = 0.5
"""The share of its usual swings that a foe makes while it is open after a wind-up."""

Worths = list[float]
"""The worth of holding each number of points, from none up."""


class PlanQuestion(Record, frozen=True, gc=False):
    """Everything that a plan depends on, so that many fights can share one."""

    options: TurnOptions
    price: float
    """What a point of the player's health is worth."""
    odds: SituationOdds
    windups: tuple[str, ...]
    """The ids of the foe's wind-ups that may strike the player."""
    foe_aggressions: tuple[int, ...]
    swing_share: float
    """The share of the foe's usual swings that come at the player."""


class MeterPlan(Record, frozen=True):
    """What the meter is worth before an ordinary turn, and before a turn in an opening."""

    usually: Worths
    in_opening: Worths


class _Step(Record, frozen=True, gc=False):
    """An option, with the foe's plain swings added."""

    value: float
    points: range
    change: float
    opening_chance: float


def worth_of(worths: Worths, points: float) -> float:
    """Return the worth of an expected number of points, which need not be whole."""
    whole = int(points)
    if whole >= len(worths) - 1:
        return worths[-1]
    return worths[whole] + (points - whole) * (worths[whole + 1] - worths[whole])


@lru_cache(maxsize=4096)
def plans_for(question: PlanQuestion) -> list[MeterPlan]:
    """Return a plan for each number of turns that the fight may have left, from none up."""
    options, odds = question.options, question.odds
    bearings = [odds.at_foe_aggression(each) for each in question.foe_aggressions]
    ordinary = [_steps(question, one, options.attacks(one, None), 1) for one in bearings]
    in_opening = _steps_in_opening(question)
    threats = [Threat(one, move_id) for one in bearings for move_id in question.windups]
    # The foe makes no plain swing for a turn besides the one that meets its wind-up.
    respite = _best_free_turn(question, odds, 0) - _best_free_turn(question, odds, 1)
    against = [
        _steps(question, threat.odds, options.against(threat.odds, None, threat), 0, respite)
        for threat in threats
    ]
    windup_chance = _windup_chance(question)
    kinds = [((1 - windup_chance) / len(ordinary), steps) for steps in ordinary]
    kinds += [(windup_chance / len(against), steps) for steps in against]
    amounts = range(odds.own.stats.max_meters.get(options.meter_id, 0) + 1)
    plans = [MeterPlan([0.0] * len(amounts), [0.0] * len(amounts))]
    for _ in range(LONGEST_PLAN):
        later = plans[-1]
        usually = [sum([odd * _best(steps, n, later) for odd, steps in kinds]) for n in amounts]
        plans.append(MeterPlan(usually, [_best(in_opening, n, later) for n in amounts]))
    return plans


def gain_per_turn(question: PlanQuestion) -> float:
    """Return the value of an average turn, with the best play."""
    plans = plans_for(question)
    return (plans[-1].usually[0] - plans[-3].usually[0]) / 2


def _windup_chance(question: PlanQuestion) -> float:
    """Return the chance that an ordinary turn turns out to be one that meets a wind-up."""
    odds = question.odds
    tables, moves = odds.world.tables.moves, odds.world.catalog.moves
    wait = odds.foe.stats.swing_ticks * 100 / max(1, tables.chance)
    windups = [moves[move_id] for move_id in question.windups]
    rate = sum(1 / (wait + (move.windup or 0) + (move.cooldown or 0)) for move in windups)
    return min(1, min(rate, 1 / (wait + tables.lull)) * odds.own.stats.swing_ticks)


def _steps(
    question: PlanQuestion,
    odds: SituationOdds,
    options: Iterable[TurnOption],
    share: float,
    bonus: float = 0,
) -> list[_Step]:
    """Turn options into steps, while the foe makes this share of its plain swings.

    Of the options that do about the same to the meter, only the best is kept.
    """
    price, by_miss = question.price, question.options.earnings.foe_miss
    swings = share * question.swing_share * odds.own.stats.swing_ticks / odds.foe.stats.swing_ticks
    best: dict[object, _Step] = {}
    for option in options:
        swing, met = odds.foes_swing(option.aggression), swings * option.time
        suffered = option.suffered + option.blow.damage + met * swing.damage
        value = bonus + option.dealt + option.later - price * suffered
        change = option.change + by_miss * met * (1 - swing.chance)
        kind = option.points, option.change, option.opening_chance > 0.5
        if kind not in best or value > best[kind].value:
            best[kind] = _Step(value, option.points, change, option.opening_chance)
    return list(best.values())


def _steps_in_opening(question: PlanQuestion) -> list[_Step]:
    """List the ways to spend an opening's first turn, with what its other turns will add."""
    options, odds = question.options, question.odds
    opening = odds.world.tables.moves.off_balance
    opened = odds.with_effects((), tuple(opening))
    further_turns = max(0, max(opening.values(), default=0) / odds.own.stats.swing_ticks - 1)
    open_now, usual = (_best_free_turn(question, one, SWINGS_IN_OPENING) for one in (opened, odds))
    # Every turn after a wind-up meets few swings, so that is no merit of the opening.
    respite = usual - _best_free_turn(question, odds, 1)
    bonus = further_turns * (open_now - usual) - respite
    return _steps(question, opened, options.attacks(opened, None), SWINGS_IN_OPENING, bonus)


def _best_free_turn(question: PlanQuestion, odds: SituationOdds, share: float) -> float:
    """Return the value of the best turn that costs no points, at this share of the foe's swings."""
    steps = _steps(question, odds, question.options.attacks(odds, None), share)
    return max(step.value for step in steps if 0 in step.points)


def _best(steps: list[_Step], points: int, later: MeterPlan) -> float:
    """Return the value of the best step that these points pay for, with all that follows it."""
    best = -float("inf")
    for step in steps:
        if points in step.points:
            left = points + step.change
            value = worth_of(later.usually, left)
            if step.opening_chance:
                value += step.opening_chance * (worth_of(later.in_opening, left) - value)
            if step.value + value > best:
                best = step.value + value
    return best
