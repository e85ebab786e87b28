"""Works out what each amount of an earned meter, such as poise, is worth to an attentive player.

A point is worth what the best play over the next few turns would gain by having it. That is found
by working backward through a small model of the fight. In the model a turn is ordinary, or meets a
wind-up, or falls in an opening, and neither side's health changes.
"""

from collections.abc import Iterable
from functools import lru_cache
from math import inf
from operator import mul

from combat.record import Record
from world.simulation.players.odds_table import SituationOdds
from world.simulation.players.turn_options import Threat, TurnOption, TurnOptions

LONGEST_PLAN = 8
"""In turns. The worth of a point changes little beyond that."""
SWINGS_IN_OPENING = 0.5
"""The share of its usual swings that a foe makes while it is open after a wind-up."""

Worths = list[float]
"""The worth of holding each number of points, from none up."""
_Choice = tuple[float, int, int, float, float]
"""A step's value, the whole amounts that it leaves the meter between, how far it is from the first
to the second, and its chance of an opening."""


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


def _work_out_plans(question: PlanQuestion) -> list[MeterPlan]:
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
    odds_of_kinds = [odd for odd, _ in kinds]
    by_kind = [_choices(steps, amounts) for _, steps in kinds]
    when_open = _choices(in_opening, amounts)
    plans = [MeterPlan([0.0] * len(amounts), [0.0] * len(amounts))]
    for _ in range(LONGEST_PLAN):
        bests = zip(*[_best_values(choices, plans[-1]) for choices in by_kind], strict=True)
        usually = [sum(map(mul, odds_of_kinds, values)) for values in bests]
        plans.append(MeterPlan(usually, _best_values(when_open, plans[-1])))
    return plans


plans_for = lru_cache(maxsize=4096)(_work_out_plans)


@lru_cache(maxsize=2**14)  # A search asks for thousands, so their plans are not kept.
def gain_per_turn(question: PlanQuestion) -> float:
    """Return the value of an average turn, with the best play."""
    plans = _work_out_plans(question)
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


def _choices(steps: list[_Step], amounts: range) -> list[list[_Choice]]:
    """List, for each amount of the meter, the steps that it pays for."""
    most, choices = amounts[-1], list[list[_Choice]]([] for _ in amounts)
    for value, paid_by, change, opening_chance in steps:
        for points in amounts[paid_by.start : paid_by.stop]:
            left = points + change
            below = int(left)
            if below >= most:
                choices[points].append((value, most, most, 0, opening_chance))
            else:
                choices[points].append((value, below, below + 1, left - below, opening_chance))
    return choices


def _best_values(choices: list[list[_Choice]], later: MeterPlan) -> Worths:
    """Return the value of the best choice at each amount, with all that follows it."""
    usually, in_opening, values = later.usually, later.in_opening, []
    for at_one_amount in choices:
        best = -inf
        # This is `worth_of` written out, since calling it here took a tenth of a search's time.
        for value, below, above, share, opening_chance in at_one_amount:
            worth = usually[below] + share * (usually[above] - usually[below])
            if opening_chance:
                opened = in_opening[below] + share * (in_opening[above] - in_opening[below])
                worth += opening_chance * (opened - worth)
            if value + worth > best:
                best = value + worth
        values.append(best)
    return values
