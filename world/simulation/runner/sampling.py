"""Fighting until a question is settled, in batches that any number of processes can share."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, Protocol

from combat.record import Record
from world.simulation.runner.fights import run_fights
from world.simulation.runner.results import Key, Results
from world.simulation.setup.matchups import Matchup
from world.simulation.setup.plays import PartyPlay

SMALLEST_BATCH = 25
MOST_BATCHES = 40
LARGEST_BATCH = 1000
_SEEDS_PER_STREAM = 2**32
LONG_STAGES = (
    "judging creatures",
    "comparing settings",
    "judging the base",
    "comparing callings",
    "playing expeditions",
)
"""In these stages each job is a whole measurement, which is worth a process and worth caching."""

Band = tuple[float, float]
"""The lowest and the highest value that a figure may have."""
Unsettled = Callable[[dict[Any, Results]], Iterable[Any]]
"""Given the results so far, it names the plays that need more fights."""


class JobRunner(Protocol):
    def __call__(self, stage: str, jobs: Sequence[Callable[[], Any]], /) -> list[Any]:
        """Call each job, in this process or another, and return their results in order.

        `stage` is a word for the work, to show as its progress.
        """


def run_here(stage: str, jobs: Sequence[Callable[[], Any]], /) -> list[Any]:
    return [job() for job in jobs]


def measuring_seeds(seed: int) -> int:
    """Return the first fight's seed for figures that are reported."""
    stream = 2 * seed if seed >= 0 else -2 * seed - 1
    return (2 * stream + 1) * _SEEDS_PER_STREAM


def search_seeds(stream: int) -> int:
    """Return the first fight's seed for a part of a search. No reported figure uses these."""
    return 2 * stream * _SEEDS_PER_STREAM


class SampleSize(Record, frozen=True):
    """The fights that a play gets at first, and the most that it gets while it is unsettled."""

    least: int
    most: int

    @classmethod
    def exactly(cls, fights: int) -> "SampleSize":
        return cls(fights, fights)


def fight_until_settled(
    matchup: Matchup,
    plays: Mapping[Key, PartyPlay],
    size: SampleSize,
    unsettled: Unsettled,
    first_seed: int,
    run: JobRunner = run_here,
    stage: str = "measuring",
) -> dict[Key, Results]:
    """Fight with each play, and double the fights of those that are unsettled until none is.

    The plays all get the same seeds, and so meet the same creatures. Batches are cut by their
    count alone, so that even the sums of fractions do not depend on how they are run.
    """
    results = {key: Results() for key in plays}
    running: Collection[Key] = plays
    done, wanted = 0, min(size.least, size.most)
    while running and done < wanted:
        step = min(max(SMALLEST_BATCH, (wanted - done) // MOST_BATCHES), LARGEST_BATCH)
        seeds = range(first_seed + done, first_seed + wanted)
        batches = [
            (key, seeds[at : at + step]) for key in running for at in range(0, len(seeds), step)
        ]
        jobs = [partial(_fight_batch, matchup, plays[key], batch) for key, batch in batches]
        for (key, _), more in zip(batches, run(stage, jobs), strict=True):
            results[key] += more
        running = [key for key in unsettled(results) if key in running]
        done, wanted = wanted, min(2 * wanted, size.most)
    return results


def _fight_batch(matchup: Matchup, play: PartyPlay, seeds: range) -> Results:
    return Results.of(run_fights(matchup, play, seeds))


def measure_play(
    matchup: Matchup,
    play: PartyPlay,
    size: SampleSize,
    is_unsettled: Callable[[Results], bool],
    first_seed: int,
    run: JobRunner = run_here,
    stage: str = "measuring",
) -> Results:
    """Do as `fight_until_settled` does, for a single play."""
    plays = {"only": play}
    return fight_until_settled(matchup, plays, size, each(is_unsettled), first_seed, run, stage)[
        "only"
    ]


def each(is_unsettled: Callable[[Results], bool]) -> Unsettled:
    """Make a rule that looks at every play by itself."""
    return lambda results: [key for key, row in results.items() if is_unsettled(row)]


def is_near_an_end(band: Band, results: Results) -> bool:
    """True if the win rate is within its margin of an end of the band."""
    return any(0 < end < 1 and abs(results.win_rate - end) <= results.win_margin for end in band)


def still_racing(outdoes: Callable[[Results, Results], bool]) -> Unsettled:
    """Make a rule that drops each play which another surely outdoes, until one is left."""

    def unsettled(results: dict[Any, Results]) -> list[Any]:
        rows = results.values()
        left = [key for key, row in results.items() if not any(outdoes(one, row) for one in rows)]
        return left if len(left) > 1 else []

    return unsettled
