"""The search for the best play of a matchup. It has seeds of its own, so no other seed changes it.

Each region of the search space has an experiment. They run side by side in rounds, on the same
seeds, and the regions that trail drop out. A final between the best plays picks the winner.
"""

from dataclasses import dataclass
from functools import partial
from math import ceil
from statistics import fmean
from typing import Literal

from combat.record import Record
from world.fighting.odds import AGGRESSIONS
from world.simulation.runner.fights import LONGEST_FIGHT, run_fights
from world.simulation.runner.results import FightResult, Results
from world.simulation.runner.sampling import (
    JobRunner,
    SampleSize,
    fight_until_settled,
    measure_play,
    run_here,
    search_seeds,
    still_racing,
)
from world.simulation.search.experiment import Experiment, Trial
from world.simulation.search.fight_choices import foe_types
from world.simulation.search.search_space import Region, Scope, regions_of
from world.simulation.setup.matchups import Matchup
from world.simulation.setup.plays import PartyPlay, PlayKind

ROUNDS = 9
BRIEF_ROUNDS = 3
TICKS_PER_ROUND = 80_000
"""The game time of a round's fights, summed over the members. It bounds the round's cost."""
USUAL_TICKS = 600
"""How long fights are taken to last, until the first round has shown."""
FIGHTS_PER_ROUND = 256
"""The most that a round has, however short they are. The first two rounds have half of this."""
FIGHTS_PER_BUILD = 4
"""A build is slow to set up, so each one that is drawn is tried in several fights."""
BUILDS_PER_SEED = 8
"""How many builds of a round meet the same seeds, and so the same luck."""
LEAST_BUILDS_PER_REGION = 4
UNBEATABLE = 0.96
"""No play can do much better than one with this win rate."""
SEARCH_MARGIN = 0.10
"""About the most by which a pinned option has been seen to beat the search, on generated bosses."""
TRYOUT = SampleSize(15, 120)
"""For seeing whether the leading play is good enough already."""
HOPE_PER_ROUND = 0.1
ROUNDS_TO_WIN = 5
"""A search is hopeless unless its best trial gains this score a round. Only a win scores 0.5."""
LEADERS_FIGHTS = 20
"""The fights of each region's best play after a round, by which the regions are ranked."""
TRAILING_ALLOWED = 1.0
"""How far a region may trail after the first round. After the nth, it is this divided by n."""
SURE_LEAD = 2
"""In standard errors."""
CLOSE_SECONDS = 3
"""How many variants of the leading play join the final."""
FINAL = SampleSize(20, 160)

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
    """A brief search has few rounds and no final. It finds a good play, and seldom the best."""


def _score(fight: FightResult, goal: Goal) -> float:
    """Return what a fight counts for in the search. A higher score is better."""
    if fight.ending != "wins":
        return fight.merit if goal == "wins" else 0
    if goal == "wins":
        # A win that only just beats the limit of time would be a stall against a tougher foe.
        return fight.merit - 0.3 * (fight.ticks / LONGEST_FIGHT) ** 4
    return 0.5 / max(1, fight.swings) + 25 / (fight.ticks + 50)


@dataclass
class RegionSearch:
    """What has been learned so far about one region of the search space."""

    region: Region
    experiment: Experiment
    ticks_per_fight: float = USUAL_TICKS
    highest_score: float = 0
    standing: float = 0
    """The score to expect from its best play, by which regions are compared."""

    def learn(self, fights: list[tuple[Trial, int]]) -> None:
        """Take in a round's trials, each with the ticks that its fight took."""
        self.experiment.learn([trial for trial, _ in fights])
        self.ticks_per_fight = max(1, fmean(ticks for _, ticks in fights))
        self.highest_score = max(self.highest_score, *(trial.score for trial, _ in fights))

    def draw_picks(self, count: int) -> list[list[int]]:
        """Draw the options for several fights with one build."""
        choices, draw = list(enumerate(self.region.choices)), self.experiment.draw
        build = {index: draw(index) for index, choice in choices if choice.changes_build}
        return [
            [build[index] if index in build else draw(index) for index, _ in choices]
            for _ in range(count)
        ]

    def best_play(self) -> PartyPlay:
        return self.region.play(self.experiment.best_picks())

    def close_seconds(self) -> list[PartyPlay]:
        """List the plays that differ from the best in one option, and are likeliest to beat it."""
        return [self.region.play(picks) for picks in self.experiment.close_seconds(CLOSE_SECONDS)]


def find_best_play(
    matchup: Matchup, settings: SearchSettings, run: JobRunner = run_here
) -> PartyPlay:
    """Return the best play that can be found. Whatever is pinned is kept."""
    if settings.scope == "nothing":
        return matchup.usual_play(settings.kind)
    regions = regions_of(matchup, settings.kind, settings.scope, settings.aggressions)
    searches = [
        RegionSearch(region, Experiment([len(choice.options) for choice in region.choices], seed))
        for seed, region in enumerate(regions)
    ]
    if len(regions) == 1 and all(len(choice.options) == 1 for choice in regions[0].choices):
        return searches[0].best_play()

    everyone = searches
    for number in range(BRIEF_ROUNDS if settings.is_brief else ROUNDS):
        if settings.goal == "wins" and _may_stop(searches, settings, number, run):
            return searches[0].best_play()
        _run_round(searches, settings.goal, number, run)
        searches = _still_in_the_running(searches, settings.goal, number, run)
    if settings.is_brief or _affordable_fights(searches) < 2 * FINAL.least:
        return searches[0].best_play()
    finalists = [search.best_play() for search in everyone] + searches[0].close_seconds()
    return _winner_of_final(matchup, finalists, search_seeds(2 * ROUNDS), run)


def _may_stop(
    searches: list[RegionSearch], settings: SearchSettings, rounds: int, run: JobRunner
) -> bool:
    """Return whether, after this many rounds, the leading play is good enough or hopeless."""
    leader = searches[0]
    matchup, score = leader.region.matchup, leader.standing
    highest = max(search.highest_score for search in searches)
    if rounds and highest < HOPE_PER_ROUND * min(rounds, ROUNDS_TO_WIN):
        return True
    if rounds < 2 and not any(kind.boss for kind in foe_types(matchup)):
        return False  # Short fights are cheap, and a sure win can still be made to cost less.
    if rounds and score < settings.enough:
        return False

    def may_prove_enough(results: Results) -> bool:
        return 0 <= results.win_rate - settings.enough < results.win_margin

    play, first_seed = leader.best_play(), search_seeds(2 * rounds + 1)
    results = measure_play(matchup, play, TRYOUT, may_prove_enough, first_seed, run, "searching")
    return results.win_rate - results.win_margin >= settings.enough


def _affordable_fights(searches: list[RegionSearch]) -> int:
    """Return how many fights a round can pay for, going by the length of the latest ones."""
    members = len(searches[0].region.matchup.party.members)
    return round(TICKS_PER_ROUND / members / fmean(search.ticks_per_fight for search in searches))


def _run_round(searches: list[RegionSearch], goal: Goal, number: int, run: JobRunner) -> None:
    most = FIGHTS_PER_ROUND // 2 if number < 2 else FIGHTS_PER_ROUND
    fights = min(_affordable_fights(searches), most)
    builds = max(LEAST_BUILDS_PER_REGION, fights // FIGHTS_PER_BUILD // len(searches))
    jobs = [
        partial(
            _run_trials,
            search.region,
            search.draw_picks(FIGHTS_PER_BUILD),
            search_seeds(2 * number) + index % max(1, builds // BUILDS_PER_SEED) * FIGHTS_PER_BUILD,
            goal,
        )
        for search in searches
        for index in range(builds)
    ]
    batches = iter(run("searching", jobs))
    for search in searches:
        search.learn([fight for _ in range(builds) for fight in next(batches)])


def _run_trials(
    region: Region, draws: list[list[int]], first_seed: int, goal: Goal
) -> list[tuple[Trial, int]]:
    trials = []
    for seed, picks in enumerate(draws, first_seed):
        [fight] = run_fights(region.matchup, region.play(picks), [seed])
        trials.append(
            (Trial(picks, _score(fight, goal), seed, (fight.luck, fight.foe_luck)), fight.ticks)
        )
    return trials


def _still_in_the_running(
    searches: list[RegionSearch], goal: Goal, number: int, run: JobRunner
) -> list[RegionSearch]:
    """Rank the regions after a round, and drop those that trail."""
    for search in searches:
        search.standing = search.experiment.expected_score()
    if len(searches) > 1:
        # A region with many choices wastes more of its early trials, so its best play fights too.
        count = min(LEADERS_FIGHTS, max(FIGHTS_PER_BUILD, _affordable_fights(searches) // 6))
        first_seed = search_seeds(2 * (ROUNDS + 1 + number))
        jobs = [
            partial(
                _run_trials, one.region, [one.experiment.best_picks()] * count, first_seed, goal
            )
            for one in searches
        ]
        for search, fights in zip(searches, run("searching", jobs), strict=True):
            search.standing = (search.standing + 2 * fmean(trial.score for trial, _ in fights)) / 3
    ranked = sorted(searches, key=lambda search: -search.standing)
    allowed = TRAILING_ALLOWED / (number + 1)
    kept = ranked[: max(2, ceil(len(ranked) * 0.6))]
    return [search for search in kept if ranked[0].standing - search.standing <= allowed]


def _winner_of_final(
    matchup: Matchup, finalists: list[PartyPlay], first_seed: int, run: JobRunner
) -> PartyPlay:
    plays = {play: play for play in finalists}
    if len(plays) == 1:
        return finalists[0]
    racing = still_racing(lambda one, other: one.lead_over(other) > SURE_LEAD)
    results = fight_until_settled(matchup, plays, FINAL, racing, first_seed, run, "searching")
    return max(plays, key=lambda play: (results[play].fights, results[play].merit_without_luck()))
