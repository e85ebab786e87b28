"""A creature's verdict and a world's balance, as reports and as JSON."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict

from content.text.phrases import counted
from server.simulation.creature_targets import Finding, findings_about
from server.simulation.play_as_commands import party_lines
from server.simulation.report_blocks import Block, LabelledLines, ReportTable
from server.simulation.sides import member_name, team_name
from server.simulation.simulation_report import (
    measured_json,
    results_json,
    sweep_json,
    win_seconds_cell,
    wins_cell,
)
from server.simulation.world_targets import LADDERS, Balance, rewards_caution, standings
from world.simulation.balance.creature_report import CreatureReport, usual_options
from world.simulation.balance.world_report import BaseReport
from world.simulation.runner.results import Key, Results, leaders, sole_leader
from world.simulation.search.best_play import UNBEATABLE

MOST_CREATURES_TABLED = 100
"""A larger world gets only its problems named. Its JSON has every row."""
_OUTCOMES = {True: "holds", False: "FAILS", None: "n/a"}


def verdict_blocks(report: CreatureReport) -> Iterator[Block]:
    """Yield one creature's verdict: a boss's plays, and then each target that it misses."""
    if report.kind.boss:
        yield from _boss_table(report)
    findings = list(findings_about(report))
    yield from _finding_blocks(report, findings)
    if not findings:
        yield f"{_subject(report)} is balanced."


def _subject(report: CreatureReport) -> str:
    return f"{report.kind.id} (level {report.kind.definition.level})"


def _boss_table(report: CreatureReport) -> Iterator[Block]:
    rows = []
    for role, measured in report.plays.items():
        question = report.questions[role]
        if question.search.scope != "nothing":
            party = party_lines(question.matchup.arena, question.matchup.party, measured.play)
            wins = wins_cell(measured.results)
            is_floor = question.search.enough <= measured.results.win_rate < UNBEATABLE
            who = ", ".join(member.name for member in party)
            rows.append(
                (
                    role,
                    f"{wins} or more" if is_floor else wins,
                    win_seconds_cell(measured.results),
                    who,
                )
            )
    if rows:
        room = report.questions["usual"].matchup.foes.room
        yield f"{report.kind.id}, in {room}" if room else report.kind.id
        yield ReportTable(("Play", "Wins", "Take", "Who"), rows)


def _finding_blocks(report: CreatureReport, findings: list[Finding]) -> Iterator[Block]:
    """Yield the findings about each play together, followed by the lines of that play."""
    for role in dict.fromkeys(finding.role for finding in findings):
        said = "\n".join(f"{_subject(report)} {one.text}." for one in findings if one.role == role)
        if not role:
            yield said
            continue
        matchup = report.questions[role].matchup
        rows = [
            (member.name, "; ".join([*member.build, *member.in_brief()]))
            for member in party_lines(matchup.arena, matchup.party, report.plays[role].play)
        ]
        yield LabelledLines(rows, said)


def balance_blocks(balance: Balance) -> Iterator[Block]:
    if 0 < len(balance.creatures) <= MOST_CREATURES_TABLED:
        yield _creature_table(balance.creatures)
    for report in balance.creatures:
        if report.kind.boss:
            yield from _boss_table(report)
        yield from _finding_blocks(report, balance.findings[report.kind.id])
    if balance.base:
        yield from _base_tables(balance.base)
    if balance.other_problems:
        yield "\n".join(balance.other_problems)
    rows = [(_OUTCOMES[one.holds], f"{one.target}\n  {one.figures}") for one in balance.judgements]
    yield LabelledLines(rows)


def balance_summary(balance: Balance) -> str:
    problems, missed = (
        counted(balance.problem_count, "problem"),
        counted(balance.targets_missed, "target"),
    )
    return f"Balance: {problems}, {missed} missed."


def _creature_table(reports: list[CreatureReport]) -> ReportTable:
    rows = [
        (
            report.kind.id,
            str(report.kind.definition.level),
            f"{report.usual.win_rate:.0%}",
            f"{report.usual.seconds:.0f} s",
            f"{report.usual.hit_rate:.0%}",
            _leaders(report.sweep.by_aggression) if report.sweep else "",
            _leaders(report.sweep.by_aim) if report.sweep else "",
            f"{report.health_saved[0]:.0%}" if report.health_saved else "",
            _note(report),
        )
        for report in sorted(reports, key=lambda report: report.kind.definition.level)
    ]
    headings = "Creature", "Level", "Beaten", "Length", "Hits", "Aggr.", "Aim", "Saved", ""
    return ReportTable(headings, rows)


def _leaders(rows: Mapping[Key, Results]) -> str:
    """Name the best row, or two that tie for it."""
    ahead = leaders(rows)
    return "/".join(map(str, ahead)) if 0 < len(ahead) <= 2 else "-"


def _note(report: CreatureReport) -> str:
    if report.kind.boss:
        return "early boss" if report.is_introductory else "boss"
    if usual_options(report.kind).aim:
        return "runs"
    if rewards_caution(report):
        return "caution"
    return "" if report.kind.ordinary else "weak"


def _base_tables(report: BaseReport) -> Iterator[Block]:
    for noun in LADDERS:
        levels = standings(report, noun)
        rows = [
            (name, *(f"{groups[name].win_rate:.1%}" for groups in levels.values()))
            for name in next(iter(levels.values()))
        ]
        yield ReportTable((noun.capitalize(), *(f"Level {level}" for level in levels)), rows)
    uses = [(one.name, member_name(one.who), one.best_in or "nowhere") for one in report.abilities]
    if uses:
        yield ReportTable(("Choice", "Tried by", "Best against"), uses)


def _creature_json(report: CreatureReport) -> dict[str, object]:
    kind, sweep = report.kind, report.sweep
    plays = {role: measured_json(report.questions[role], one) for role, one in report.plays.items()}
    boss = {
        "b": team_name(report.questions["usual"].matchup.foes),
        **{role: plays.get(role) for role in ("fixed", "quickest", "tactics", "reflex")},
        "attentive": {calling: plays[f"attentive {calling}"] for calling in report.by_calling},
        "party": plays.get("party attentive"),
        "party_tactics": plays.get("party tactics"),
        "any_party_tactics": plays.get("any party tactics"),
        "idle": report.idle_callings,
        "too_low": plays.get("too low"),
    }
    return {
        "level": kind.definition.level,
        "ordinary": kind.ordinary,
        "boss": kind.boss,
        "introductory": report.is_introductory,
        "aim": usual_options(kind).aim or None,
        **results_json(report.usual),
        "attentive": plays.get("best attentive") or plays.get("attentive"),
        "quickest": plays.get("quickest"),
        "all_offense": plays.get("reckless"),
        "cautious": plays.get("cautious"),
        "group": plays.get("party attentive"),
        "best_play": boss if report.by_calling else None,
        "best_aggression": sweep and sole_leader(sweep.by_aggression),
        "best_aim": sweep and sole_leader(sweep.by_aim),
        **(sweep_json(sweep) if sweep else {"by_aggression": None, "by_aim": None}),
    }


def balance_json(balance: Balance) -> dict[str, object]:
    findings = [
        (f"{_subject(report)} {finding.text}", finding)
        for report in balance.creatures
        for finding in balance.findings[report.kind.id]
    ]
    ladder = balance.base.ladder if balance.base else {}
    abilities = balance.base.abilities if balance.base else []
    return {
        "holds": balance.holds,
        "problems": [text for text, finding in findings if finding.is_miss]
        + balance.other_problems,
        "too_close_to_call": [text for text, finding in findings if not finding.is_sure],
        "measures": [asdict(judgement) for judgement in balance.judgements],
        "creatures": {report.kind.id: _creature_json(report) for report in balance.creatures},
        "characters": {member_name(who): results_json(results) for who, results in ladder.items()},
        "choices": {
            value.name: {
                "who": member_name(value.who),
                "best_in": value.best_in,
                "best_everywhere": value.is_best_everywhere,
            }
            for value in abilities
        },
    }
