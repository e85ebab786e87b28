"""The one question that `simulate`, `check` and `tune` all ask: how well does the best play do?

They share `answer`, and with it the search and the seeds. So they can differ only in how many
fights they go on for.
"""

from dataclasses import dataclass
from functools import partial

from combat.record import Record
from world.simulation.runner.results import Results
from world.simulation.runner.sampling import (
    Band,
    JobRunner,
    SampleSize,
    is_near_an_end,
    measure_play,
    measuring_seeds,
    run_here,
)
from world.simulation.search.best_play import SearchSettings, find_best_play
from world.simulation.setup.matchups import Matchup
from world.simulation.setup.plays import PartyPlay

ANY_WIN_RATE: Band = (0, 1)


@dataclass(frozen=True)
class Question:
    matchup: Matchup
    search: SearchSettings
    size: SampleSize
    band: Band = ANY_WIN_RATE
    """The fights go on while the win rate is too near an end of this to call."""
    seed: int = 1


class MeasuredPlay(Record, frozen=True):
    play: PartyPlay
    results: Results


def answer(question: Question, run: JobRunner = run_here) -> MeasuredPlay:
    """Find the best play, and measure it on seeds that the search has not seen."""
    return measure(question, find_best_play(question.matchup, question.search, run), run)


def measure(question: Question, play: PartyPlay, run: JobRunner) -> MeasuredPlay:
    """Measure a play with the question's fights and seeds."""
    is_near, first_seed = partial(is_near_an_end, question.band), measuring_seeds(question.seed)
    results = measure_play(question.matchup, play, question.size, is_near, first_seed, run)
    return MeasuredPlay(play, results)
