"""Tuning: finding the health or the damage at which a creature is beaten as often as wanted.

The best play depends on the creature's numbers, and a search is slow. So the two take turns: find
the best play at one value, then the value at which that play meets the goal, and so on.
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
from world.simulation.search.questions import ANY_WIN_RATE, MeasuredPlay, Question, answer
from world.simulation.setup.matchups import Matchup
from world.simulation.setup.plays import CreatureSpec, PartyPlay
from world.simulation.setup.teams import CharacterSpec, team

Varied = Literal["health", "damage"]
VARIED: tuple[Varied, ...] = get_args(Varied)
FIELDS: dict[Varied, str] = {"health": "health", "damage": "weapon.damage"}

CLOSE_ENOUGH = 0.04
"""A win rate this near the goal meets it."""
MOST_SEARCHES = 5
MOST_DAMAGE = 1000
CHECK = SampleSize(125, 1000)
"""For the best play at a value. Only one that seems to meet the goal gets the most."""
STEP = SampleSize(40, 320)
"""For each value that is tried with a play that is already known."""
OTHER_CALLINGS = SampleSize.exactly(150)
FIRST_FACTOR = 1.2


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
    """At that value, for each calling alone."""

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

    def miss(size: int) -> float:
        return abs(tried[size].results.win_rate - goal)

    size = scale.current_size
    while size not in tried and len(tried) < MOST_SEARCHES:
        matchup = scale.matchup_at(size)
        tried[size] = answer(replace(question, matchup=matchup, size=CHECK, band=(goal, 1)), run)
        if miss(size) <= min(CLOSE_ENOUGH, tried[size].results.win_margin):
            break
        size = _size_for_goal(scale, tried[size], size, goal, question.seed, run)

    nearest = min(tried, key=miss)
    tuned = replace(question, matchup=scale.matchup_at(nearest))
    by_calling = _each_calling(tuned, tried[nearest], run)
    return Tuning(
        question, goal, varied, scale.current, scale.value(nearest), tried[nearest], by_calling
    )


def _size_for_goal(
    scale: ValueScale, known: MeasuredPlay, start: int, goal: float, seed: int, run: JobRunner
) -> int:
    """Find the size at which a play wins as often as the goal, given how it does at the start.

    It takes growing steps until the goal lies between two sizes, and then halves that range.
    """
    rates = {start: known.results.win_rate}
    too_easy, too_hard = (start, None) if rates[start] > goal else (None, start)
    size, factor = start, FIRST_FACTOR
    while True:
        if too_easy and too_hard:
            size = round(sqrt(too_easy * too_hard))
        elif too_easy:
            size, factor = scale.bounded(size * factor + 1), factor**2
        else:
            size, factor = scale.bounded(size / factor - 1), factor**2
        if size in rates:
            # Of two that are as near to the goal, the later is nearer to where the rate changes.
            return min(reversed(rates), key=lambda each: abs(rates[each] - goal))
        rates[size] = _win_rate(scale.matchup_at(size), known.play, goal, seed, run)
        if rates[size] > goal:
            too_easy = size
        else:
            too_hard = size
        if too_easy and too_hard and rates[too_easy] - rates[too_hard] < 6 * CLOSE_ENOUGH:
            share = (rates[too_easy] - goal) / (rates[too_easy] - rates[too_hard])
            return round(too_easy + share * (too_hard - too_easy))


def _win_rate(matchup: Matchup, play: PartyPlay, goal: float, seed: int, run: JobRunner) -> float:
    is_near = partial(is_near_an_end, (goal, 1))
    return measure_play(matchup, play, STEP, is_near, measuring_seeds(seed), run, "tuning").win_rate


def _each_calling(tuned: Question, known: MeasuredPlay, run: JobRunner) -> dict[str, MeasuredPlay]:
    """Measure each calling alone, at the level of the party's leader if that is a reference."""
    matchup, leader = tuned.matchup, tuned.matchup.party.members[0]
    if not isinstance(leader, CharacterSpec):
        return {}
    found = {leader.calling: known} if len(matchup.party.members) == 1 else {}
    jobs = {}
    for calling in matchup.arena.base.callings:
        if calling not in found:
            alone = team(CharacterSpec(calling, leader.level, leader.race))
            question = replace(tuned, matchup=replace(matchup, party=alone), size=OTHER_CALLINGS)
            jobs[calling] = partial(answer, replace(question, band=ANY_WIN_RATE))
    found.update(zip(jobs, run("comparing callings", list(jobs.values())), strict=True))
    return {calling: found[calling] for calling in matchup.arena.base.callings}
