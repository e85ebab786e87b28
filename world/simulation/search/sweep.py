"""A sweep: one play at each aggression, and with each aim."""

from dataclasses import replace

from combat.record import Record
from content.schema.tactics import NO_AIM
from world.fighting.odds import AGGRESSIONS
from world.simulation.runner.results import Results
from world.simulation.runner.sampling import (
    JobRunner,
    SampleSize,
    Unsettled,
    fight_until_settled,
    measuring_seeds,
)
from world.simulation.search.fight_choices import aims_against
from world.simulation.search.questions import Question
from world.simulation.setup.options import PlayOptions, merged
from world.simulation.setup.plays import PartyPlay


class Sweep(Record, frozen=True):
    by_aggression: dict[int, Results]
    by_aim: dict[str, Results]


def sweep(
    question: Question,
    play: PartyPlay,
    size: SampleSize,
    unsettled: Unsettled,
    run: JobRunner,
    aim_size: SampleSize | None = None,
) -> Sweep:
    """Measure the play that answers a question again, with one setting changed in each row."""
    matchup, first_seed = question.matchup, measuring_seeds(question.seed)

    def varied(change: PlayOptions) -> PartyPlay:
        if question.search.scope == "nothing":
            pinned = merged(change, [matchup.pinned])
            return replace(matchup, pinned=pinned).usual_play(question.search.kind)
        if change.aim is None:
            return tuple(member._replace(aggression=change.aggression) for member in play)
        return tuple(member._replace(aim=change.aim) for member in play)

    by_aggression = {each: varied(PlayOptions(aggression=each)) for each in AGGRESSIONS}
    by_aim = {aim or NO_AIM: varied(PlayOptions(aim=aim)) for aim in aims_against(matchup)}
    return Sweep(
        fight_until_settled(matchup, by_aggression, size, unsettled, first_seed, run, "sweeping"),
        fight_until_settled(
            matchup, by_aim, aim_size or size, unsettled, first_seed, run, "sweeping"
        ),
    )
