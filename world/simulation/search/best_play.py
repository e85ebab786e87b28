"""The search for the best play of a matchup. It has seeds of its own, so no other seed changes it.

Several climbers set out from unlike plays. Before each stage their plays fight on the same seeds,
and only the better half goes on, so that the last stage is spent on one play alone.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import count, islice
from math import ceil, sqrt
from statistics import fmean
from typing import Literal, TypeVar

from combat.record import Record
from world.fighting.odds import AGGRESSIONS
from world.simulation.runner.fights import run_fights
from world.simulation.runner.merit import Rating, Scorer, merit, quickness, scores_without_luck
from world.simulation.runner.results import BOLD_FROM, FightResult, Results
from world.simulation.runner.sampling import (
    JobRunner,
    SampleSize,
    measure_play,
    run_here,
    search_seeds,
)
from world.simulation.search.climber import Climber
from world.simulation.search.fight_choices import foe_types
from world.simulation.search.search_space import Scope, SearchSpace, search_spaces
from world.simulation.search.starts import starting_climbers
from world.simulation.setup.matchups import Matchup
from world.simulation.setup.plays import PartyPlay, PlayKind


class Stage(Record, frozen=True):
    share: float
    """Of the search's fights."""
    rounds: int
    """The climbers learn and move after each round of trials."""
    race_share: float
    """The fights of the race that follows it, as a share of its own."""


FIRST_STAGE, SECOND_STAGE, LAST_STAGE = Stage(0.14, 3, 0.2), Stage(0.16, 3, 0.4), Stage(0.7, 7, 0)
FIGHTS_PER_ALTERNATIVE = 45
"""For each way of changing a play."""
MOST_TICKS = 2_000_000
"""The game time of a search's fights, summed over the members. It bounds the search's cost."""
CHEAP_TICKS = 300_000
"""A search that costs no more than this is never cut down."""
ATTENTIVE_COST = 4
"""How many times as much a tick costs with an attentive player."""
BRIEF_SHARE = 0.3
LEAST_TRIALS_PER_ALTERNATIVE = 1.6
"""A stage has only as many climbers as can each have this."""
LEAST_BATCH = 24
FIGHTS_PER_JOB = 8
"""The trials of a job share one seed, and so much of their luck."""
TRUST_IN_OTHERS = 0.3
"""The weight of another climber's trials, which were made with a different play."""
ERRORS_TO_CLIMB, ERRORS_AT_THE_END = 0.8, 0.3
HOPELESS = {FIRST_STAGE: 0.0, SECOND_STAGE: 0.3, LAST_STAGE: 0.55}
"""A stage is not worth running if the best play never wins, and takes less of the foes' health."""
UNBEATABLE = 0.96
"""No play can do much better than one with this win rate."""
SEARCH_MARGIN = 0.05
"""About the most by which a pinned option beats the search."""
TRYOUT = SampleSize(15, 120)
"""For seeing whether the leading play is good enough already."""

Item = TypeVar("Item")
Goal = Literal["wins", "speed"]
"""What makes a play the best: winning most often, or winning in the fewest swings."""


class SearchSettings(Record, frozen=True):
    kind: PlayKind
    scope: Scope = "all"
    goal: Goal = "wins"
    aggressions: tuple[int, ...] = AGGRESSIONS
    enough: float = UNBEATABLE
    """The search stops at a play whose win rate is surely this high."""
    is_brief: bool = False
    """A brief search has fewer fights. It finds a good play, and seldom the best."""


@dataclass(eq=False)
class Entrant:
    space: SearchSpace
    climber: Climber
    fights: list[FightResult] = field(default_factory=list)
    """Those of its play in the latest race."""

    @property
    def play(self) -> PartyPlay:
        return self.space.play(self.climber.picks)

    @property
    def traits(self) -> set[object]:
        """What most sets it apart: its callings, its leaning, and whether it is bold."""
        options = self.space.member_options(0, self.climber.picks)
        return {self.space, options.leaning, (options.aggression or 0) >= BOLD_FROM}


def cost_per_fight(results: Results, kind: PlayKind) -> float:
    """Estimate the work of one such fight, in ticks. Unlike a timing, it is the same everywhere."""
    ticks = len(results.attacked) * (1 + results.ticks.total / results.fights)
    return ticks * ATTENTIVE_COST if kind == "attentive" else ticks


def find_best_play(
    matchup: Matchup, settings: SearchSettings, run: JobRunner = run_here
) -> PartyPlay:
    """Return the best play that can be found. Whatever is pinned is kept."""
    if settings.scope == "nothing":
        return matchup.usual_play(settings.kind)
    return Search(matchup, settings, run).best_play()


class Search:
    def __init__(self, matchup: Matchup, settings: SearchSettings, run: JobRunner) -> None:
        self._matchup, self._settings, self._run = matchup, settings, run
        self._scorer: Scorer = merit if settings.goal == "wins" else quickness
        self._seeds = map(search_seeds, count())
        self._spaces = search_spaces(matchup, settings.kind, settings.scope, settings.aggressions)
        self._entrants = [
            Entrant(space, climber)
            for space in self._spaces
            for climber in starting_climbers(space)
        ]

    def best_play(self) -> PartyPlay:
        race_fights = 0.0
        for stage in (FIRST_STAGE, SECOND_STAGE, LAST_STAGE):
            self._race(race_fights)
            if self._settings.goal == "wins" and self._is_settled(stage):
                break
            fights = max(FIGHTS_PER_JOB, stage.share * self._affordable_fights(stage))
            self._drop_entrants(stage, fights)
            self._climb(stage, round(fights / len(self._entrants)))
            race_fights = stage.race_share * fights
        return self._entrants[0].play

    def _race(self, fights: float) -> None:
        """Put the entrants in order, by fights of their plays as they stand."""
        entrants = self._entrants
        each = max(FIGHTS_PER_JOB, round(fights / max(2, len(entrants))))
        draws = [[entrant.climber.picks] * each for entrant in entrants]
        for entrant, results in zip(entrants, self._fight(draws, per_seed=1), strict=True):
            entrant.fights = results
        entrants.sort(key=lambda entrant: Rating.of(entrant.fights, self._scorer), reverse=True)

    def _is_settled(self, stage: Stage) -> bool:
        """Return whether the leading play is good enough, or so bad that none will be."""
        leader, enough = self._entrants[0], self._settings.enough
        results = Results.of(leader.fights)
        if results.win_rate < enough:
            return not results.wins and results.foe_health_lost < HOPELESS[stage]
        is_boss = any(kind.boss for kind in foe_types(self._matchup))
        if stage is FIRST_STAGE and enough == UNBEATABLE and not is_boss:
            return False  # Short fights are cheap, and a sure win can still be made to cost less.

        def may_prove_enough(results: Results) -> bool:
            return 0 <= results.win_rate - enough < results.win_margin

        matchup, seed = leader.space.matchup, next(self._seeds)
        results = measure_play(
            matchup, leader.play, TRYOUT, may_prove_enough, seed, self._run, "searching"
        )
        return results.win_rate - results.win_margin >= enough

    def _affordable_fights(self, stage: Stage) -> float:
        """Return the fights for a stage, going by the options and by how long fights take."""
        leader, settings = self._entrants[0], self._settings
        cost = cost_per_fight(Results.of(leader.fights), settings.kind)
        fights = min(FIGHTS_PER_ALTERNATIVE * leader.space.alternatives, MOST_TICKS / cost)
        if stage is LAST_STAGE:
            # A small gain moves the win rate most near 50%, and hardly at all near either end.
            rate = (Results.of(leader.fights).wins + 2) / (len(leader.fights) + 4)
            fights *= max(0.2, 4 * rate * (1 - rate), min(1, CHEAP_TICKS / cost / (fights or 1)))
        else:
            fights *= sqrt(len({entrant.space for entrant in self._entrants}))
        return fights * (BRIEF_SHARE if settings.is_brief else 1)

    def _drop_entrants(self, stage: Stage, fights: float) -> None:
        """Keep as many as the stage affords. A slow start may lead higher, so unlike ones stay."""
        entrants, seen, unlike = self._entrants, set[object](), []
        for entrant in entrants:
            if not entrant.traits <= seen:
                unlike.append(entrant)
                seen |= entrant.traits
        entrants.sort(key=lambda entrant: entrant not in unlike)
        most = {FIRST_STAGE: len(entrants), SECOND_STAGE: ceil(len(entrants) / 2), LAST_STAGE: 1}
        needed = max(LEAST_BATCH, LEAST_TRIALS_PER_ALTERNATIVE * entrants[0].space.alternatives)
        del entrants[max(1, min(most[stage], round(fights / needed))) :]

    def _climb(self, stage: Stage, trials: int) -> None:
        """Give each entrant this many trials. At first each keeps its way, to stay unlike."""
        climbers = [entrant.climber for entrant in self._entrants]
        if stage is LAST_STAGE:
            climbers[0].forget(0.5)
        rounds = min(stage.rounds, ceil(trials / LEAST_BATCH))
        for left in reversed(range(rounds)):
            self._try_changes(trials // rounds, stage is FIRST_STAGE and len(climbers) > 1)
            is_last = stage is LAST_STAGE and not left
            for climber in climbers:
                climber.climb(ERRORS_AT_THE_END if is_last else ERRORS_TO_CLIMB)

    def _try_changes(self, trials: int, keeps_ways: bool) -> None:
        entrants = self._entrants
        changes = [[one.climber.draw(keeps_ways) for _ in range(trials)] for one in entrants]
        draws = [
            list(map(entrant.climber.picks_with, its_changes))
            for entrant, its_changes in zip(entrants, changes, strict=True)
        ]
        for entrant, its_changes, fights in zip(
            entrants, changes, self._fight(draws, FIGHTS_PER_JOB), strict=True
        ):
            scores = _leads_in_each_job(scores_without_luck(fights, self._scorer))
            evidence = entrant.climber.analyze(its_changes, scores)
            for other in entrants:
                if other.space is entrant.space:
                    other.climber.learn(evidence, 1 if other is entrant else TRUST_IN_OTHERS)

    def _fight(self, draws: list[list[list[int]]], per_seed: int) -> Iterator[list[FightResult]]:
        """Fight once with each list of picks of each entrant. They all meet the same seeds."""
        first_seed = next(self._seeds)
        seeds = [first_seed + at // per_seed for at in range(len(draws[0]))]
        jobs = [
            partial(_fight_with, entrant.space, batch)
            for entrant, picks in zip(self._entrants, draws, strict=True)
            for batch in _in_jobs(list(zip(picks, seeds, strict=True)))
        ]
        fights = (fight for batch in self._run("searching", jobs) for fight in batch)
        return (list(islice(fights, len(picks))) for picks in draws)


def _in_jobs(items: list[Item]) -> list[list[Item]]:
    return [items[at : at + FIGHTS_PER_JOB] for at in range(0, len(items), FIGHTS_PER_JOB)]


def _leads_in_each_job(scores: list[float]) -> list[float]:
    return [score - fmean(batch) for batch in _in_jobs(scores) for score in batch]


def _fight_with(space: SearchSpace, trials: list[tuple[list[int], int]]) -> list[FightResult]:
    return [
        run_fights(space.matchup, space.play(picks), [seed], counts_luck=True)[0]
        for picks, seed in trials
    ]
