"""Whether a survey shows a well-balanced world."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from combat.fighter import PART_KINDS
from content.schema.tactics import NO_AIM
from content.text.phrases import counted, listed
from world.fighting.odds import AGGRESSIONS
from world.simulation.balance.ability_value import AbilityValue
from world.simulation.balance.creature_report import CreatureReport, Sweep
from world.simulation.balance.targets import TARGETS, Target, problems_of
from world.simulation.balance.world_report import BaseReport, WorldReport
from world.simulation.runner.characters import CharacterSpec
from world.simulation.runner.results import Choice, Results, best, leaders

EVEN_ODDS = 0.5
LEAST_BEST_AGGRESSIONS = 3
MOST_BEST_SHARE = 0.6
MOST_UNDECIDED_SHARE = 1 / 3
LEAST_GOOD_MANEUVERS = 6


class Measure(NamedTuple):
    target: str
    holds: bool | None
    """None where the world has nothing to measure it on."""
    figures: str


class Balance(NamedTuple):
    survey: WorldReport
    problems: list[str]
    measures: list[Measure]

    @property
    def holds(self) -> bool:
        return not self.problems and all(measure.holds is not False for measure in self.measures)


def judge(survey: WorldReport) -> Balance:
    findings = survey.findings
    sweeps = [finding.sweep for finding in findings if finding.sweep]
    problems = [
        f"{finding.kind.id} (level {finding.kind.definition.level}) {problem}"
        for finding in findings
        for problem in problems_of(finding)
    ]
    measures = [_measure(target, findings) for target in TARGETS]
    if survey.is_whole:
        problems += _best_everywhere("aggression", [sweep.by_aggression for sweep in sweeps])
        problems += _best_everywhere("aim", [sweep.by_aim for sweep in sweeps])
        measures += (
            _aggression_measure(sweeps),
            _aim_measure(sweeps),
            _all_offense_measure(sweeps),
        )
    measures.append(_decided_measure(sweeps))
    if base := survey.base:
        problems += (*_choice_problems(base.worths), *base.overpriced)
        measures += (
            _ladder_measure("race", standings(base, lambda who: who.race)),
            _ladder_measure("calling", standings(base, lambda who: who.calling)),
            _hope_measure(base.ladder),
            *_choice_measures(base),
        )
    if not survey.is_whole:
        measures = [measure for measure in measures if measure.holds is not None]
    return Balance(survey, problems, measures)


def _best_everywhere(setting: str, tables: Sequence[Mapping[Choice, Results]]) -> Iterator[str]:
    bests = Counter(map(best, tables))
    for choice, count in bests.items():
        if choice is not None and count == len(tables) > 1:
            yield f"{setting} {choice} is the best against all {count} creatures tried"


def _measure(target: Target, findings: list[CreatureReport]) -> Measure:
    values = [reading.value for reading in map(target.read, findings) if reading]
    if not values:
        return Measure(target.wording, None, "no such creature")
    inside = sum(target.band[0] <= value <= target.band[1] for value in values)
    ends = " to ".join(dict.fromkeys(map(target.form.format, (min(values), max(values)))))
    figures = f"{ends}; {inside:,} of {len(values):,} inside"
    return Measure(target.wording, inside == len(values), figures)


def _count_bests(
    choices: Iterable[Choice], tables: Sequence[Mapping[Choice, Results]]
) -> tuple[list[int], str]:
    bests = Counter(map(best, tables))
    counts = {choice: bests[choice] for choice in choices}
    figures = ", ".join(f"{choice}: {count}" for choice, count in counts.items())
    return [*counts.values()], f"{figures}; no clear best: {bests[None]}"


def _aggression_measure(sweeps: list[Sweep]) -> Measure:
    target = (
        f"At least {LEAST_BEST_AGGRESSIONS} aggressions are best somewhere, "
        f"and none for over {MOST_BEST_SHARE:.0%}"
    )
    counts, figures = _count_bests(AGGRESSIONS, [sweep.by_aggression for sweep in sweeps])
    varied = sum(map(bool, counts)) >= LEAST_BEST_AGGRESSIONS
    holds = varied and max(counts) <= MOST_BEST_SHARE * len(sweeps)
    return Measure(target, holds if len(sweeps) >= LEAST_BEST_AGGRESSIONS else None, figures)


def _decided_measure(sweeps: list[Sweep]) -> Measure:
    undecided = sum(best(sweep.by_aggression) is None for sweep in sweeps)
    return Measure(
        "At most a third of creatures have no best aggression beyond the margin",
        undecided <= MOST_UNDECIDED_SHARE * len(sweeps) if sweeps else None,
        f"{undecided} of {len(sweeps)}",
    )


def _aim_measure(sweeps: list[Sweep]) -> Measure:
    counts, figures = _count_bests((NO_AIM, *PART_KINDS), [sweep.by_aim for sweep in sweeps])
    holds = all(counts) if len(sweeps) >= len(counts) else None
    return Measure("Each aim, and not aiming, is best somewhere", holds, figures)


def _all_offense_is_outdone(sweep: Sweep) -> bool:
    rivals = {str(aggression): results for aggression, results in sweep.by_aggression.items()}
    return "all offense" not in leaders(rivals | {"all offense": sweep.all_offense})


def _all_offense_measure(sweeps: list[Sweep]) -> Measure:
    outdone = sum(map(_all_offense_is_outdone, sweeps))
    figures = f"the reference does better against {outdone} of {counted(len(sweeps), 'creature')}"
    target = "All offense at aggression 100 is not best everywhere"
    return Measure(target, outdone > 0 if len(sweeps) > 1 else None, figures)


def standings(
    base: BaseReport, group_of: Callable[[CharacterSpec], str]
) -> dict[int, dict[str, Results]]:
    """The ladder by level, with the races or the callings pooled."""
    levels: dict[int, dict[str, Results]] = {}
    for who, results in base.ladder.items():
        groups = levels.setdefault(who.level, {})
        groups[group_of(who)] = groups.get(group_of(who), Results()) + results
    return levels


def _ladder_measure(noun: str, levels: dict[int, dict[str, Results]]) -> Measure:
    """To be ahead at every level fails, however slight the lead."""
    ahead = {
        level: max(groups.items(), key=lambda group: group[1].win_rate)[0]
        for level, groups in levels.items()
    }
    has_rivals = len(levels) > 1 and all(len(groups) > 1 for groups in levels.values())
    return Measure(
        f"No {noun} is best at every level",
        len(set(ahead.values())) > 1 if has_rivals else None,
        ", ".join(f"{name} at {level}" for level, name in ahead.items()),
    )


def _hope_measure(ladder: dict[CharacterSpec, Results]) -> Measure:
    who, results = min(ladder.items(), key=lambda rung: rung[1].win_rate)
    return Measure(
        f"Every race and calling wins at least {EVEN_ODDS:.0%} at every level",
        results.win_rate >= EVEN_ODDS,
        f"the lowest is {who}, with {results.win_rate:.1%}",
    )


def _choice_problems(worths: list[AbilityValue]) -> Iterator[str]:
    for worth in worths:
        if worth.best_in is None:
            yield f"{worth.choice} is the best choice nowhere, for {worth.who}"
        elif worth.is_best_everywhere:
            yield f"{worth.choice} is the best choice everywhere, for {worth.who}"


def _choice_measures(base: BaseReport) -> Iterator[Measure]:
    worths = base.worths
    good = [worth for worth in worths if worth.best_in and not worth.is_best_everywhere]
    untried = f"; no calling learns {listed(base.unlearned)}" if base.unlearned else ""
    yield Measure(
        "Each maneuver and spell is the best choice somewhere, and none everywhere",
        len(good) == len(worths) if worths else None,
        f"{len(good)} of {len(worths)}{untried}",
    )
    if worths:
        its_own = [worth.choice for worth in good if worth.who == worths[0].who]
        yield Measure(
            f"{worths[0].who} has at least {LEAST_GOOD_MANEUVERS} that are best at some moment",
            len(its_own) >= LEAST_GOOD_MANEUVERS,
            ", ".join(its_own) or "none",
        )
    yield Measure(
        "No dearer spell is worse than a cheaper one at the same job",
        not base.overpriced,
        f"{counted(len(base.overpriced), 'such pair')}",
    )
