"""Tuning: finding the health or the damage at which a creature is beaten as often as wanted.

The best play depends on the creature's numbers, and a search is slow. So the two take turns: find
the best play at one value, then the value at which that play meets the goal, and so on. The search
is brief until the value first nearly settles, and its play is then kept for each small step.
"""

from dataclasses import dataclass, replace
from functools import partial
from math import sqrt
from typing import Literal, get_args

from combat.dice import Span
from content.schema.values import LARGEST
from world.simulation.runner.sampling import (
    JobRunner,
    SampleSize,
    is_near_an_end,
    measure_play,
    measuring_seeds,
    run_here,
)
from world.simulation.search.best_play import UNBEATABLE, cost_per_fight, find_best_play
from world.simulation.search.questions import ANY_WIN_RATE, MeasuredPlay, Question, answer, measure
from world.simulation.setup.matchups import Matchup
from world.simulation.setup.plays import CreatureSpec, PartyPlay
from world.simulation.setup.teams import CharacterSpec, team

Varied = Literal["health", "damage"]
VARIED: tuple[Varied, ...] = get_args(Varied)
FIELDS: dict[Varied, str] = {"health": "health", "damage": "weapon.damage"}

CLOSE_ENOUGH = 0.04
"""A win rate this near the goal meets it."""
MOST_VALUES_TRIED = 8
NEAR = 1.15
"""The best play at one value serves for another that is within this factor of it."""
MOST_DAMAGE = 1000
USUAL_TICKS = 600
CHECK = SampleSize(125, 1000)
"""For the best play at a value. Only one that seems to meet the goal gets the most."""
STEP = SampleSize(30, 240)
"""For each value that is tried with a play that is already known."""
BRIEF_CHECK = SampleSize(16, 32)
"""For both of those, with the play of a brief search."""
OTHER_CALLINGS = SampleSize.exactly(120)
FIRST_FACTOR = 1.2
"""The first step away from a value multiplies or divides it by this."""
STRAIGHT_WITHIN = 0.3
"""Between two win rates this close, the rate is taken to follow the value in a straight line."""
OVERSHOOT = 0.3
"""The share of the goal to aim for next, when the play at hand cannot lose."""


@dataclass(frozen=True)
class Tuning:
    question: Question
    """As it was asked, about the creature as it is."""
    goal: float
    varied: Varied
    before: Span
    after: Span
    """The value that came nearest to the goal."""
    measured: MeasuredPlay
    by_calling: dict[str, MeasuredPlay]
    """At that value, for each calling alone. The other callings get only a brief search."""

    @property
    def is_reached(self) -> bool:
        return abs(self.measured.results.win_rate - self.goal) <= CLOSE_ENOUGH


@dataclass(frozen=True)
class ValueScale:
    """The values that a field may take. A value's size is the sum of its two ends."""

    matchup: Matchup
    varied: Varied

    @property
    def creature_id(self) -> str:
        leader = self.matchup.foes.members[0]
        assert isinstance(leader, CreatureSpec)
        return leader.id

    @property
    def current(self) -> Span:
        kind = self.matchup.arena.creature_types[self.creature_id]
        return kind.health if self.varied == "health" else kind.armament.damage

    @property
    def current_size(self) -> int:
        return self.current.low + self.current.high

    def bounded(self, size: float) -> int:
        largest = LARGEST if self.varied == "health" else MOST_DAMAGE
        return round(min(max(size, 2), max(largest, self.current_size)))

    def value(self, size: int) -> Span:
        """Return the value of this size whose ends are in the same proportion as they are now."""
        if size == self.current_size:
            return self.current
        low = round(size * self.current.low / max(1, self.current_size))
        low = min(max(1, low), size // 2)
        is_one_number = self.varied == "health" and self.current.low == self.current.high
        return Span(low, low if is_one_number else size - low)

    def matchup_at(self, size: int) -> Matchup:
        arena, value = self.matchup.arena, self.value(size)
        creature = arena.contents.creatures[self.creature_id]
        if self.varied == "health":
            creature = creature.model_copy(update={"health": value})
        else:
            weapon = creature.weapon.model_copy(update={"damage": value})
            creature = creature.model_copy(update={"weapon": weapon})
        return replace(self.matchup, arena=arena.with_creature(self.creature_id, creature))


def tune(question: Question, goal: float, varied: Varied, run: JobRunner = run_here) -> Tuning:
    """Tune the leader of the question's foes, which must be a creature."""
    scale = ValueScale(question.matchup, varied)
    tried: dict[int, MeasuredPlay] = {}
    """At each size that had the play of a full search."""

    def miss(size: int) -> float:
        return abs(tried[size].results.win_rate - goal)

    size = last_size = scale.current_size
    cost, play, searched_at = float(USUAL_TICKS), PartyPlay(), 0
    for number in range(1, MOST_VALUES_TRIED + 1):
        check = _affordable(CHECK, cost)
        asked = replace(question, matchup=scale.matchup_at(size), size=check, band=(goal, 1))
        is_searched = question.search.scope != "nothing"
        is_settling = number > 1 and (_are_near(size, last_size) or number == MOST_VALUES_TRIED)
        # After a full search, a brief one would find a worse play and lead back the wrong way.
        is_brief = is_searched and not (is_settling or play)
        if is_brief:
            brief = question.search._replace(is_brief=True)
            found = answer(replace(asked, search=brief, size=BRIEF_CHECK), run)
        else:
            if not _are_near(size, searched_at):
                play, searched_at = find_best_play(asked.matchup, question.search, run), size
            found = tried[size] = measure(asked, play, run)
            if miss(size) <= min(CLOSE_ENOUGH, found.results.win_margin):
                break
        # A search stops at the first play that nearly always wins, and there may be far better
        # ones. So the next search is made where that play would mostly lose.
        is_unbeaten = is_searched and found.results.win_rate >= UNBEATABLE
        aim = goal * OVERSHOOT if is_unbeaten else goal
        last_size, step = size, BRIEF_CHECK if is_brief else _affordable(STEP, cost)
        size, cost = _size_for_goal(scale, found, size, aim, step, question.seed, run)
        if size in tried:
            break

    nearest = min(tried, key=miss)
    tuned = replace(question, matchup=scale.matchup_at(nearest))
    by_calling = _each_calling(tuned, tried[nearest], run)
    return Tuning(
        question, goal, varied, scale.current, scale.value(nearest), tried[nearest], by_calling
    )


def _are_near(size: int, other: int) -> bool:
    return max(size, other) <= NEAR * min(size, other)


def _affordable(size: SampleSize, cost: float) -> SampleSize:
    """Shrink a sample for fights that cost more than usual, by up to two thirds."""
    share = min(1, max(1 / 3, 1.5 * USUAL_TICKS / cost))
    return SampleSize(round(size.least * share), round(size.most * share))


def _size_for_goal(
    scale: ValueScale,
    known: MeasuredPlay,
    start: int,
    goal: float,
    step: SampleSize,
    seed: int,
    run: JobRunner,
) -> tuple[int, float]:
    """Find the size at which a play wins as often as the goal, and what its fights cost.

    It takes growing steps from the start until the goal lies between two sizes, and then halves
    that range until it can interpolate.
    """
    rates, latest = {start: known.results.win_rate}, known.results
    too_easy, too_hard = (start, None) if rates[start] > goal else (None, start)
    size, factor = start, FIRST_FACTOR
    while True:
        cost = cost_per_fight(latest, known.play[0].kind)
        if too_easy and too_hard:
            gap = rates[too_easy] - rates[too_hard]
            if gap < STRAIGHT_WITHIN:
                share = (rates[too_easy] - goal) / gap
                return round(too_easy + share * (too_hard - too_easy)), cost
            size = round(sqrt(too_easy * too_hard))
        elif too_easy:
            size, factor = scale.bounded(size * factor + 1), factor**1.5
        else:
            size, factor = scale.bounded(size / factor - 1), factor**1.5
        if size in rates:
            # Of two that are as near to the goal, the later is nearer to where the rate changes.
            return min(reversed(rates), key=lambda each: abs(rates[each] - goal)), cost

        is_near = partial(is_near_an_end, (goal, 1))
        matchup, first_seed = scale.matchup_at(size), measuring_seeds(seed)
        latest = measure_play(matchup, known.play, step, is_near, first_seed, run, "tuning")
        rates[size] = latest.win_rate
        if rates[size] > goal:
            too_easy = size
        else:
            too_hard = size


def _each_calling(tuned: Question, known: MeasuredPlay, run: JobRunner) -> dict[str, MeasuredPlay]:
    """Measure each calling alone, at the level of the party's leader if that is a reference."""
    matchup, leader = tuned.matchup, tuned.matchup.party.members[0]
    if not isinstance(leader, CharacterSpec):
        return {}
    found = {leader.calling: known} if len(matchup.party.members) == 1 else {}
    jobs, results, brief = {}, known.results, tuned.search._replace(is_brief=True)
    size = _affordable(OTHER_CALLINGS, cost_per_fight(results, tuned.search.kind))
    for calling in matchup.arena.base.callings:
        if calling not in found:
            alone = team(CharacterSpec(calling, leader.level, leader.race))
            question = replace(
                tuned, matchup=replace(matchup, party=alone), size=size, search=brief
            )
            jobs[calling] = partial(answer, replace(question, band=ANY_WIN_RATE))
    found.update(zip(jobs, run("comparing callings", list(jobs.values())), strict=True))
    return {calling: found[calling] for calling in matchup.arena.base.callings}
