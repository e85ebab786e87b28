"""What `tune` found, as a report and as JSON."""

from collections.abc import Iterator

from content.text.phrases import counted
from server.simulation.play_as_commands import party_lines
from server.simulation.report_blocks import Block, ReportTable
from server.simulation.sides import member_name, team_name
from server.simulation.simulation_report import (
    measured_json,
    results_json,
    win_seconds_cell,
    wins_cell,
)
from world.simulation.tuning import FIELDS, Tuning

NOTABLE_STALLS = 0.05


def tuned_creature(tuning: Tuning) -> str:
    return member_name(tuning.question.matchup.foes.members[0])


def tuning_changes(tuning: Tuning) -> dict[str, str]:
    """Return the fields to change, each with its value as a file or `--set` takes it."""
    return {FIELDS[tuning.varied]: str(tuning.after)}


def tuning_blocks(tuning: Tuning) -> Iterator[Block]:
    question, results = tuning.question, tuning.measured.results
    matchup, field = question.matchup, FIELDS[tuning.varied]
    who = f"{team_name(matchup.party)} with {question.search.kind} play"
    wins = (
        f"{results.win_rate:.1%} ± {results.win_margin:.1%} of {counted(results.fights, 'fight')}"
    )
    if not tuning.is_reached:
        lines = [
            f"No {field} makes {who} win {tuning.goal:.0%} against {team_name(matchup.foes)}.",
            f"The nearest is {field} {tuning.after}, at which it wins {wins}.",
        ]
    elif tuning.after == tuning.before:
        lines = [f"{tuned_creature(tuning)}: {field} stays {tuning.before}", f"{who} wins {wins}."]
    else:
        change = f"{tuned_creature(tuning)}: {field} {tuning.before} -> {tuning.after}"
        lines = [change, f"{who} then wins {wins}."]
    if results.stalled > NOTABLE_STALLS * results.fights:
        lines.append(f"{results.stalled / results.fights:.0%} of them stall, and count as no win.")
    yield "\n".join(lines)

    if question.search.scope != "nothing":
        for member in party_lines(matchup.arena, matchup.party, tuning.measured.play):
            yield member.block(f"The best play found for {member.name}")
    rows = [
        (calling, wins_cell(row), win_seconds_cell(row), f"{row.health_lost:.0%}")
        for calling, row in ((name, each.results) for name, each in tuning.by_calling.items())
    ]
    if rows:
        yield ReportTable(("Alone", "Wins", "Wins take", "Health lost"), rows)
        if question.search.scope != "nothing":
            yield "The other callings had a brief search, so `simulate` may find them better plays."


def tuning_json(tuning: Tuning) -> dict[str, object]:
    return {
        "creature": tuned_creature(tuning),
        "goal": tuning.goal,
        "reached": tuning.is_reached,
        "before": {FIELDS[tuning.varied]: str(tuning.before)},
        "changes": tuning_changes(tuning),
        **measured_json(tuning.question, tuning.measured),
        "callings": {name: results_json(each.results) for name, each in tuning.by_calling.items()},
    }
