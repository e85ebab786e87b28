"""Works out what each amount of an earned meter, such as poise, is worth to an attentive player.

A point is worth what the best play over the next few turns would gain by having it. That is found
by working backward through a small model of the fight. In the model a turn is ordinary, or meets a
wind-up, or falls in an opening, and neither side's health changes.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from statistics import fmean

from combat.record import Record
from content.schema.meters import Earnings
from content.schema.moves import Move
from world.fighting.move_execution import stance_among
from world.fighting.windup_responses import WindUpResponse
from world.simulation.players.odds_table import SituationOdds

LONGEST_PLAN = 8
"""In turns. The worth of a point changes little beyond that."""
SWINGS_IN_OPENING = 0.5
"""The share of its usual swings that a foe makes in the turn after its wind-up has landed."""
_NO_EARNINGS = Earnings()

Worths = list[float]
"""The worth of holding each number of points, from none up."""


class PlanQuestion(Record, frozen=True):
    """Everything that a plan depends on, so that many fights can share one."""

    odds: SituationOdds
    meter_id: str
    """It is "" in a world that has no earned meter."""
    swing_price: float
    blow_price: float
    """What a point of damage costs the player, from a plain swing and from a wind-up."""
    maneuvers: tuple[str, ...]
    """The attacks that the player can pay for."""
    windups: tuple[str, ...]
    """The ids of the foe's wind-ups that strike."""
    foe_aggressions: tuple[int, ...]


class MeterPlan(Record, frozen=True):
    """What the meter is worth before an ordinary turn, and before a turn in an opening."""

    usually: Worths
    in_opening: Worths


class _Step(Record, frozen=True):
    """One way to spend a turn in the model."""

    value: float
    cost: int
    earned: float
    opening_chance: float = 0


def worth_of(worths: Worths, points: float) -> float:
    """Return the worth of an expected number of points, which need not be whole."""
    whole = int(points)
    if whole >= len(worths) - 1:
        return worths[-1]
    return worths[whole] + (points - whole) * (worths[whole + 1] - worths[whole])


@lru_cache(maxsize=4096)
def plans_for(question: PlanQuestion) -> list[MeterPlan]:
    """Return a plan for each number of turns that the fight may have left, from none up."""
    return _Model(question).plans()


@dataclass
class _Model:
    question: PlanQuestion

    def __post_init__(self) -> None:
        self._odds, self._meter_id = self.question.odds, self.question.meter_id
        self._world, self._own = self._odds.world, self._odds.own
        self._earnings = self._world.base.earned_meters.get(self._meter_id, _NO_EARNINGS)
        self._uses_aggression = self._own.room.rules.uses_aggression_and_aim
        self._aggressions = (
            (0, self._earnings.careful_up_to, 100) if self._uses_aggression else (0,)
        )

    def plans(self) -> list[MeterPlan]:
        odds, question = self._odds, self.question
        ordinary = [list(self._turns(odds.at_foe_aggression(n))) for n in question.foe_aggressions]
        opened = odds.with_effects((), tuple(self._world.tables.moves.off_balance))
        in_opening = list(self._turns_in_opening(opened))
        against = [list(self._answers(move_id)) for move_id in question.windups]
        respite = self._value_of_respite() if against else 0
        amounts = range(self._own.stats.max_meters.get(self._meter_id, 0) + 1)
        plans = [MeterPlan([0.0] * len(amounts), [0.0] * len(amounts))]
        for _ in range(LONGEST_PLAN):
            later, usually = plans[-1], []
            for points in amounts:
                worth = fmean([_best(steps, points, later) for steps in ordinary])
                if against:
                    meeting = respite + fmean([_best(steps, points, later) for steps in against])
                    worth += self._windup_chance * (meeting - worth)
                usually.append(worth)
            plans.append(MeterPlan(usually, [_best(in_opening, n, later) for n in amounts]))
        return plans

    @cached_property
    def _windup_chance(self) -> float:
        """The chance that an ordinary turn turns out to be one that meets a wind-up."""
        tables, moves = self._world.tables.moves, self._world.catalog.moves
        wait = self._odds.foe.stats.swing_ticks * 100 / max(1, tables.chance)
        rate = sum(
            1 / (wait + (moves[key].windup or 0) + (moves[key].cooldown or 0))
            for key in self.question.windups
        )
        return min(rate, 1 / (wait + tables.lull)) * self._own.stats.swing_ticks

    def _value_of_respite(self) -> float:
        """Return what it saves that the foe makes no plain swing while it winds up."""
        moves, odds = self._world.catalog.moves, self._odds
        ticks = fmean([moves[key].windup or 0 for key in self.question.windups])
        damage = odds.foes_swing(self._aggressions[-1]).damage
        return ticks / odds.foe.stats.swing_ticks * self.question.swing_price * damage

    def _attacks(self, odds: SituationOdds, aggression: int) -> Iterator[_Step]:
        """Yield a plain turn and, at the highest aggression, each paid attack."""
        plain = odds.damage_dealt(aggression, odds.best_aim(aggression))
        is_careful = self._uses_aggression and aggression <= self._earnings.careful_up_to
        yield _Step(plain, 0, self._earnings.careful_turn if is_careful else 0)
        if aggression == self._aggressions[-1]:
            for name in self.question.maneuvers:
                cost = self._world.base.moves[name].cost.get(self._meter_id, 0)
                yield _Step(odds.damage_of_maneuver(name, aggression, plain), cost, 0)

    def _turns(self, odds: SituationOdds, share: float = 1) -> Iterator[_Step]:
        """Yield the ways to spend a turn while the foe makes this share of its plain swings."""
        swings = share * self._own.stats.swing_ticks / odds.foe.stats.swing_ticks
        for aggression in self._aggressions:
            chance, damage = odds.foes_swing(aggression)
            exposure = swings * self.question.swing_price * damage
            by_misses = swings * (1 - chance) * self._earnings.foe_miss
            for step in self._attacks(odds, aggression):
                yield _Step(step.value - exposure, step.cost, step.earned + by_misses)

    def _turns_in_opening(self, opened: SituationOdds) -> Iterator[_Step]:
        """Yield the ways to spend an opening's first turn, with what its other turns will add."""
        ticks = max(self._world.tables.moves.off_balance.values(), default=0)
        further_turns = max(0, ticks / self._own.stats.swing_ticks - 1)
        aggression = self._aggressions[-1]
        open_now, usual = (
            next(self._attacks(one, aggression)).value for one in (opened, self._odds)
        )
        for step in self._turns(opened, SWINGS_IN_OPENING):
            yield step._replace(value=step.value + further_turns * (open_now - usual))

    def _answers(self, move_id: str) -> Iterator[_Step]:
        """Yield the ways to spend the last turn before a wind-up lands."""
        odds, price = self._odds, self.question.blow_price
        move, compete = self._world.catalog.moves[move_id], self._world.tables.moves.answers_compete
        opens_if_guarded = not compete and move.right_answer == "guard"
        for aggression in self._aggressions:
            harm = price * odds.foes_move(move_id, aggression, None, True).damage
            for step in self._attacks(odds, aggression):
                yield _Step(step.value - harm, step.cost, step.earned, compete)
            for name, answer in self._own.stats.maneuvers.items():
                cost = answer.cost.get(self._meter_id, 0)
                if answer.interrupts:
                    chance, damage = odds.attempt_to_stop(WindUpResponse(name), aggression)
                    yield _Step(damage - (1 - chance) * harm, cost, 0, compete * (1 - chance))
                elif self._protects(answer, move):
                    paid = odds.foes_move(move_id, aggression, name, True).damage
                    yield _Step(-price * paid, cost, 0, opens_if_guarded)

    def _protects(self, answer: Move, move: Move) -> bool:
        needed = move.stance_against(self._world.tables.moves.answers_compete)
        return needed is not None and stance_among(self._world.base, answer.own_effects) == needed


def _best(steps: list[_Step], points: int, later: MeterPlan) -> float:
    """Return the value of the best step that these points pay for, with all that follows it."""
    best = -float("inf")
    for step in steps:
        if step.cost <= points:
            left = points - step.cost + step.earned
            value = worth_of(later.usually, left)
            if step.opening_chance:
                value += step.opening_chance * (worth_of(later.in_opening, left) - value)
            best = max(best, step.value + value)
    return best
