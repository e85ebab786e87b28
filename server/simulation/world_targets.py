"""Judging a world: each creature's targets in sum, and the targets that only a whole world has."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from combat.fighter import PART_KINDS
from content.schema.base import Base
from content.schema.tactics import NO_AIM
from content.text.phrases import counted, listed
from server.screen.descriptions.meters import describe_cost
from server.simulation.creature_targets import TARGETS, CreatureTarget, Finding, findings_about
from server.simulation.sides import member_name
from world.fighting.odds import AGGRESSIONS
from world.simulation.balance.creature_report import CAUTIOUS_WINS, CreatureReport
from world.simulation.balance.dominated_spells import DominatedSpell
from world.simulation.balance.talent_value import MOST_BEST_SHARE
from world.simulation.balance.world_report import BaseReport
from world.simulation.runner.results import BOLD_FROM, Key, Results, leaders, sole_leader
from world.simulation.search.sweep import Sweep
from world.simulation.setup.teams import CharacterSpec

EVEN_ODDS = 0.5
LEAST_BEST_AGGRESSIONS = 3
MOST_BEST_AGGRESSION_SHARE = 0.6
MOST_BEST_AIM_SHARE = MOST_UNDECIDED_SHARE = 1 / 3
LEAST_SHARE_OF_A_KIND = 1 / 4
LEVEL_BANDS = 4
LEAST_GOOD_MANEUVERS = 6


@dataclass(frozen=True)
class Judgement:
    target: str
    holds: bool | None
    """None where the world has nothing to measure it on."""
    figures: str


@dataclass(frozen=True)
class Balance:
    creatures: list[CreatureReport]
    base: BaseReport | None
    findings: dict[str, list[Finding]]
    """By the id of the creature."""
    other_problems: list[str]
    judgements: list[Judgement]

    @property
    def problem_count(self) -> int:
        misses = [one for found in self.findings.values() for one in found if one.is_miss]
        return len(misses) + len(self.other_problems)

    @property
    def targets_missed(self) -> int:
        return sum(judgement.holds is False for judgement in self.judgements)

    @property
    def holds(self) -> bool:
        return not (self.problem_count or self.targets_missed)


def judge(
    base: Base, creatures: list[CreatureReport], base_report: BaseReport | None, is_whole: bool
) -> Balance:
    """Only a whole world's report can say what is best somewhere, and what everywhere."""
    sweeps = [report.sweep for report in creatures if report.sweep]
    judgements = [_in_sum(target, creatures) for target in TARGETS]
    problems: list[str] = []
    if is_whole:
        problems += _best_everywhere("aggression", [sweep.by_aggression for sweep in sweeps])
        problems += _best_everywhere("aim", [sweep.by_aim for sweep in sweeps])
        judgements += (*_caution_and_boldness(creatures), *_variety(sweeps))
    judgements.append(_decided(sweeps))
    if base_report:
        problems += _ability_problems(base, base_report)
        judgements += (*_ladder_judgements(base_report), *_ability_judgements(base_report))
    if not is_whole:
        judgements = [judgement for judgement in judgements if judgement.holds is not None]
    findings = {report.kind.id: list(findings_about(report)) for report in creatures}
    return Balance(creatures, base_report, findings, problems, judgements)


def _in_sum(target: CreatureTarget, creatures: list[CreatureReport]) -> Judgement:
    figures = [figure for figure in map(target.read, creatures) if figure]
    if not figures:
        return Judgement(target.wording, None, "no such creature")
    values = [figure.value for figure in figures]
    ends = " to ".join(dict.fromkeys(map(target.form.format, (min(values), max(values)))))
    inside = sum(map(target.is_met_by, figures))
    shown = f"{ends}; {inside:,} of {len(figures):,} inside"
    if close := sum(target.end_in_doubt(figure) is not None for figure in figures):
        shown += f"; {close:,} too close to call"
    return Judgement(target.wording, inside == len(figures), shown)


def _best_everywhere(setting: str, tables: Sequence[Mapping[Key, Results]]) -> Iterator[str]:
    for choice, count in Counter(map(sole_leader, tables)).items():
        if choice is not None and count == len(tables) > 1:
            yield f"{setting} {choice} is the best against all {count} creatures tried"


def rewards_caution(report: CreatureReport) -> bool:
    """True if the best play at aggression 100 often loses, and a cautious one seldom does."""
    cautious = report.plays.get("cautious")
    return cautious is not None and cautious.results.win_rate >= CAUTIOUS_WINS[0]


def _rewards_boldness(sweep: Sweep) -> bool:
    rows = sweep.by_aggression
    safest = leaders(rows)
    quickest = min(rows, key=lambda aggression: rows[aggression].seconds)
    return bool(safest) and min(*safest, quickest) >= BOLD_FROM


def _caution_and_boldness(creatures: list[CreatureReport]) -> Iterator[Judgement]:
    tried = [report for report in creatures if "reckless" in report.plays and report.sweep]
    can_tell = len(tried) >= 1 / LEAST_SHARE_OF_A_KIND
    top = max((report.kind.definition.level for report in tried), default=1)

    def level_bands(reports: list[CreatureReport]) -> set[int]:
        return {(report.kind.definition.level - 1) * LEVEL_BANDS // top for report in reports}

    cautious = [report for report in tried if rewards_caution(report)]
    is_spread = level_bands(cautious) == level_bands(tried)
    yield Judgement(
        "Against a quarter of ordinary creatures, at all levels, aggression 100 loses one fight in "
        "five and caution at most one in fifteen",
        is_spread and len(cautious) >= LEAST_SHARE_OF_A_KIND * len(tried) if can_tell else None,
        f"{len(cautious)} of {len(tried)}, "
        f"in {len(level_bands(cautious))} of {len(level_bands(tried))} ranges of levels",
    )
    others = [report.sweep for report in tried if report.sweep and not rewards_caution(report)]
    bold = sum(map(_rewards_boldness, others))
    yield Judgement(
        "Against another quarter, aggression 75 or more is both quickest and safest",
        bold >= LEAST_SHARE_OF_A_KIND * len(tried) if can_tell else None,
        f"{bold} of {len(tried)}",
    )


def _count_bests(
    choices: Iterable[Key], tables: Sequence[Mapping[Key, Results]]
) -> tuple[list[int], str]:
    """Count the tables in which each choice is the best, and spell the counts out."""
    bests = Counter(map(sole_leader, tables))
    counts = {choice: bests[choice] for choice in choices}
    figures = ", ".join(f"{choice}: {count}" for choice, count in counts.items())
    return list(counts.values()), f"{figures}; no clear best: {bests[None]}"


def _variety(sweeps: list[Sweep]) -> Iterator[Judgement]:
    counts, figures = _count_bests(AGGRESSIONS, [sweep.by_aggression for sweep in sweeps])
    is_varied = sum(map(bool, counts)) >= LEAST_BEST_AGGRESSIONS
    holds = is_varied and max(counts) <= MOST_BEST_AGGRESSION_SHARE * len(sweeps)
    yield Judgement(
        f"At least {LEAST_BEST_AGGRESSIONS} aggressions are best somewhere, "
        f"and none for over {MOST_BEST_AGGRESSION_SHARE:.0%}",
        holds if len(sweeps) >= LEAST_BEST_AGGRESSIONS else None,
        figures,
    )
    counts, figures = _count_bests((NO_AIM, *PART_KINDS), [sweep.by_aim for sweep in sweeps])
    holds = all(counts) and max(counts) <= MOST_BEST_AIM_SHARE * len(sweeps)
    yield Judgement(
        "Each aim, and not aiming, is best somewhere, and none for over a third",
        holds if len(sweeps) >= len(counts) else None,
        figures,
    )


def _decided(sweeps: list[Sweep]) -> Judgement:
    undecided = sum(sole_leader(sweep.by_aggression) is None for sweep in sweeps)
    return Judgement(
        "At most a third of creatures have no best aggression beyond the margin",
        undecided <= MOST_UNDECIDED_SHARE * len(sweeps) if sweeps else None,
        f"{undecided} of {len(sweeps)}",
    )


LADDERS: dict[str, Callable[[CharacterSpec], str]] = {
    "race": lambda who: who.race,
    "calling": lambda who: who.calling,
}


def standings(report: BaseReport, noun: str) -> dict[int, dict[str, Results]]:
    """Return the ladder by level, with the fights of each race, or of each calling, added up."""
    levels: dict[int, dict[str, Results]] = {}
    for who, results in report.ladder.items():
        groups, name = levels.setdefault(who.level, {}), LADDERS[noun](who)
        groups[name] = groups.get(name, Results()) + results
    return levels


def _ladder_judgements(report: BaseReport) -> Iterator[Judgement]:
    for noun in LADDERS:
        levels = standings(report, noun)
        # To be ahead at every level fails, however slight the lead.
        ahead = {
            level: max(groups.items(), key=lambda group: group[1].win_rate)[0]
            for level, groups in levels.items()
        }
        has_rivals = len(levels) > 1 and all(len(groups) > 1 for groups in levels.values())
        yield Judgement(
            f"No {noun} is best at every level",
            len(set(ahead.values())) > 1 if has_rivals else None,
            ", ".join(f"{name} at {level}" for level, name in ahead.items()),
        )
    who, lowest = min(report.ladder.items(), key=lambda rung: rung[1].win_rate)
    yield Judgement(
        f"Every race and calling wins at least {EVEN_ODDS:.0%} at every level",
        lowest.win_rate >= EVEN_ODDS,
        f"the lowest is {member_name(who)}, with {lowest.win_rate:.1%}",
    )


def _ability_problems(base: Base, report: BaseReport) -> Iterator[str]:
    for value in report.abilities:
        if value.best_in is None or value.is_best_everywhere:
            where = "everywhere" if value.is_best_everywhere else "nowhere"
            yield f"{value.name} is the best choice {where}, for {member_name(value.who)}"
    for talent in report.talents:
        if not talent.is_a_choice:
            share = talent.clearly_best if talent.best else "none"
            where = f"in {share} of {talent.offers} kinds of fight"
            yield f"{talent.name} is the best talent {where}, for {member_name(talent.who)}"
    for pair in report.dominated:
        opening = f"{pair.dear} is worse than the cheaper {pair.cheap}"
        yield f"{opening}: for {member_name(pair.who)}, {_comparison(base, pair)}"


def _comparison(base: Base, pair: DominatedSpell) -> str:
    if pair.amounts is None:
        return "its effects are no stronger, and last no longer"
    dear, cheap = (
        describe_cost(base, base.spells[pair.dear].cost),
        base.spells[pair.cheap].total_cost,
    )
    return f"{pair.amounts[0]:.1f} for {dear} against {pair.amounts[1]:.1f} for {cheap}"


def _ability_judgements(report: BaseReport) -> Iterator[Judgement]:
    values = report.abilities
    good = [value for value in values if value.best_in and not value.is_best_everywhere]
    untried = f"; no calling learns {listed(report.unlearned)}" if report.unlearned else ""
    yield Judgement(
        "Each maneuver and spell is the best choice somewhere, and none everywhere",
        len(good) == len(values) if values else None,
        f"{len(good)} of {len(values)}{untried}",
    )
    if values:
        name = member_name(values[0].who)
        its_own = [value.name for value in good if value.who == values[0].who]
        yield Judgement(
            f"{name} has at least {LEAST_GOOD_MANEUVERS} that are best at some moment",
            len(its_own) >= LEAST_GOOD_MANEUVERS,
            ", ".join(its_own) or "none",
        )
    if talents := report.talents:
        yield Judgement(
            f"No talent is the best pick over {MOST_BEST_SHARE:.0%} of the time, or never",
            all(talent.is_a_choice for talent in talents),
            f"{sum(talent.is_a_choice for talent in talents)} of {len(talents)}",
        )
    yield Judgement(
        "No dearer spell is worse than a cheaper one at the same job",
        not report.dominated,
        counted(len(report.dominated), "such pair"),
    )
