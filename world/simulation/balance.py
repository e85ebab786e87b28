"""What a well-balanced world is, and whether a survey shows one."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from combat.fighter import PART_KINDS
from content.phrases import counted
from content.tactics import NO_AIM
from world.fighting.odds import AGGRESSIONS
from world.simulation.contenders import Reference
from world.simulation.results import LONGEST_GOOD_FIGHT, Choice, Results, best, leaders
from world.simulation.survey import GROUP_SIZE, WIN_RATES, Finding, Survey, Sweep

SECONDS = (10, LONGEST_GOOD_FIGHT)
HIT_RATES = (0.40, 0.85)
MOST_STALLS = 0.02
EVEN_ODDS = 0.5
"""A lone character wins less than this against a boss, and a hopeless one against the ordinary."""
LEAST_BEST_AGGRESSIONS = 3
MOST_BEST_SHARE = 0.6


class Measure(NamedTuple):
    target: str
    holds: bool | None
    """None where the world has nothing to measure it on."""
    figures: str


class Balance(NamedTuple):
    survey: Survey
    problems: list[str]
    measures: list[Measure]

    @property
    def holds(self) -> bool:
        return not self.problems and all(measure.holds is not False for measure in self.measures)


def judge(survey: Survey) -> Balance:
    findings = survey.findings
    sweeps = [finding.sweep for finding in findings if finding.sweep]
    problems = [
        f"{finding.kind.id} (level {finding.kind.definition.level}) {problem}"
        for finding in findings
        for problem in problems_of(finding)
    ]
    problems += _best_everywhere("aggression", [sweep.by_aggression for sweep in sweeps])
    problems += _best_everywhere("aim", [sweep.by_aim for sweep in sweeps])
    measures = [
        *_ordinary_measures([finding.results for finding in findings if finding.kind.ordinary]),
        *_boss_measures([finding for finding in findings if finding.kind.boss]),
        _aggression_measure(sweeps),
        _aim_measure(sweeps),
        _all_offense_measure(sweeps),
        _ladder_measure("race", standings(survey, lambda who: who.race)),
        _ladder_measure("calling", standings(survey, lambda who: who.calling)),
        _hope_measure(survey.ladder),
    ]
    return Balance(survey, problems, measures)


def problems_of(finding: Finding) -> Iterator[str]:
    kind, results = finding.kind, finding.results
    beaten = f"beaten {results.win_rate:.1%} ± {results.win_margin:.1%}"
    if results.stalled > MOST_STALLS * results.fights:
        yield f"stalls: {results.stalled / results.fights:.0%} of its fights never end"
    if finding.group:
        if results.win_rate >= EVEN_ODDS:
            yield f"is too easy for a boss: {beaten} by one character with no tactics"
        if finding.group.win_rate < WIN_RATES[0]:
            yield f"is too hard: beaten {finding.group.win_rate:.1%} by a group of {GROUP_SIZE}"
    elif results.win_rate < WIN_RATES[0]:
        escapes = f", and gets away from {results.foe_fled / results.fights:.0%}"
        yield f"is too hard: {beaten}{escapes if results.foe_fled else ''}"
    elif kind.ordinary and results.win_rate > WIN_RATES[1]:
        yield f"is too easy: {beaten}"
    if kind.ordinary and (side := _outside(SECONDS, results.seconds, "short", "long")):
        yield f"makes too {side} a fight: {results.seconds:.1f} s"
    if kind.ordinary and (side := _outside(HIT_RATES, results.hit_rate, "hard", "easy")):
        yield f"is too {side} to hit: {results.hit_rate:.1%} of swings land"


def _outside(band: tuple[float, float], value: float, under: str, over: str) -> str:
    return under if value < band[0] else over if value > band[1] else ""


def _best_everywhere(setting: str, tables: Sequence[Mapping[Choice, Results]]) -> Iterator[str]:
    bests = Counter(map(best, tables))
    for choice, count in bests.items():
        if choice is not None and count == len(tables) > 1:
            yield f"{setting} {choice} is the best against all {count} creatures tried"


def _range_measure(target: str, values: list[float], form: str, holds: bool) -> Measure:
    if not values:
        return Measure(target, None, "no such creature")
    return Measure(target, holds, f"{form.format(min(values))} to {form.format(max(values))}")


def _ordinary_measures(measured: list[Results]) -> Iterator[Measure]:
    for target, figure, form, (low, high) in (
        ("Ordinary creatures are beaten {:.0%} to {:.0%}", "win_rate", "{:.1%}", WIN_RATES),
        ("Their fights take {} to {} s", "seconds", "{:.1f} s", SECONDS),
        ("{:.0%} to {:.0%} of swings hit them", "hit_rate", "{:.1%}", HIT_RATES),
    ):
        values = [getattr(results, figure) for results in measured]
        inside = sum(low <= value <= high for value in values)
        measure = _range_measure(target.format(low, high), values, form, inside == len(values))
        share = f"; {inside:,} of {len(values):,} inside" if values else ""
        yield measure._replace(figures=measure.figures + share)


def _boss_measures(bosses: list[Finding]) -> Iterator[Measure]:
    alone = [boss.results.win_rate for boss in bosses]
    target = f"One character with no tactics beats a boss under {EVEN_ODDS:.0%}"
    yield _range_measure(target, alone, "{:.1%}", all(rate < EVEN_ODDS for rate in alone))
    together = [boss.group.win_rate for boss in bosses if boss.group]
    target = f"A group of {GROUP_SIZE} beats a boss at least {WIN_RATES[0]:.0%}"
    yield _range_measure(target, together, "{:.1%}", all(r >= WIN_RATES[0] for r in together))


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
    survey: Survey, group_of: Callable[[Reference], str]
) -> dict[int, dict[str, Results]]:
    """The ladder by level, with the races or the callings pooled."""
    levels: dict[int, dict[str, Results]] = {}
    for who, results in survey.ladder.items():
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


def _hope_measure(ladder: dict[Reference, Results]) -> Measure:
    who, results = min(ladder.items(), key=lambda rung: rung[1].win_rate)
    return Measure(
        f"Every race and calling wins at least {EVEN_ODDS:.0%} at every level",
        results.win_rate >= EVEN_ODDS,
        f"the lowest is {who}, with {results.win_rate:.1%}",
    )
