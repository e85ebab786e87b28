"""One simulation, as a report and as JSON."""

from collections.abc import Iterator, Mapping

from combat.system import Odds
from content.schema.tactics import NO_AIM
from content.text.phrases import counted, listed
from server.simulation.play_as_commands import lines_json, party_lines
from server.simulation.report_blocks import Bar, Block, LabelledLines, ReportTable
from server.simulation.sides import member_name, team_name
from world.simulation.runner.results import LONGEST_GOOD_FIGHT, Key, Results, leaders
from world.simulation.search.best_play import SEARCH_MARGIN
from world.simulation.search.questions import MeasuredPlay, Question
from world.simulation.search.sweep import Sweep
from world.simulation.setup.options import NO_OPTIONS
from world.simulation.simulator import FirstSwing, Simulation

_FIGURES = {"to_hit": "To hit", "tpd": "TPD", "tpo": "TPO", "modifier": "Modifier", "dr": "DR"}
_IN_JSON = (
    *("fights", "wins", "losses", "foe_fled", "fled", "stalled", "win_rate", "win_margin"),
    *("seconds", "hit_rate", "health_lost", "health_lost_margin", "win_seconds"),
)


def simulation_blocks(simulation: Simulation) -> Iterator[Block]:
    question, results = simulation.question, simulation.measured.results
    matchup, kind = question.matchup, question.search.kind
    arena, foes = matchup.arena, matchup.foes
    rules = arena.base.rule_systems[arena.contents.rules].name
    party = party_lines(arena, matchup.party, simulation.measured.play)

    heading = [f"{'+'.join(member.name for member in party)} against {team_name(foes)}"]
    if foes.room:
        heading.append(f"It holds {listed([member_name(foe) for foe in foes.members])}.")
    play = "" if kind == "fixed" else f", {kind} play"
    heading.append(f"{rules} rules, {counted(results.fights, 'fight')}, seed {question.seed}{play}")
    yield "\n".join(heading)

    is_searched = question.search.scope != "nothing"
    if is_searched or matchup.pinned._replace(aggression=None, aim=None) != NO_OPTIONS:
        for member in party:
            title = "The best play found for" if is_searched else "The play of"
            yield member.block(f"{title} {member.name}")
    leaders_swings = (
        (party[0].name, simulation.first_swing),
        (member_name(foes.members[0]), simulation.foes_first_swing),
    )
    for name, first in leaders_swings:
        yield "\n".join(_first_swing_lines(name, first, arena.uses_aggression_and_aim))
    yield LabelledLines(list(_result_rows(results)))
    if not arena.uses_aggression_and_aim:
        yield f"Aggression and aim have no effect under the {rules} rules."
    if simulation.sweep:
        yield _sweep_table("Aggression", simulation.sweep.by_aggression)
        yield _sweep_table("Aim", simulation.sweep.by_aim)
    if is_searched and results.win_rate < 1 - SEARCH_MARGIN:
        points = round(100 * SEARCH_MARGIN)
        yield f"The search is not exact: another play may win {points} points more."


def _first_swing_lines(name: str, first: FirstSwing, has_settings: bool) -> Iterator[str]:
    settings = (
        f" (aggression {first.aggression}, aim {first.aim or NO_AIM})" if has_settings else ""
    )
    yield f"First swing of {name}{settings}"
    yield f"  {_odds_line(first.swing)}"
    if first.spell_odds:
        yield f"  It casts {first.spell} instead:"
        yield f"  {_odds_line(first.spell_odds)}"


def _odds_line(odds: Odds) -> str:
    figures = " | ".join(f"{_FIGURES.get(name, name)} {n}" for name, n in odds.figures.items())
    hits, damage = float(odds.hit_chance), float(odds.expected_damage)
    return f"[{figures}]  hits {hits:.0%}, {damage:.1f} damage a try"


def _result_rows(results: Results) -> Iterator[tuple[str, str]]:
    yield "Wins", f"{results.win_rate:.1%} ± {results.win_margin:.1%}"
    yield (
        "Other ends",
        f"{results.losses:,} lost, {results.foe_fled:,} got away, "
        f"{results.fled:,} fled from, {results.stalled:,} stalled",
    )
    yield "Length", f"{results.seconds:.1f} s, {results.swings / results.fights:.1f} swings"
    if results.win_seconds is not None:
        yield "Wins take", f"{results.win_seconds:.1f} s"
    if len(results.attacked) > 1:
        shares = ", ".join(f"{count / results.fights:.0%}" for count in results.attacked)
        yield "Attacked in", f"{shares} of fights"
    if results.turns:
        cautious, bold = results.cautious_turns / results.turns, results.bold_turns / results.turns
        yield "Turns", f"{cautious:.0%} at aggression up to 25, {bold:.0%} at 75 or more"
    yield "Swings hit", f"{results.hit_rate:.1%}"
    yield "Health lost", f"{results.health_lost:.1%} ± {results.health_lost_margin:.1%}"


def wins_cell(results: Results) -> str:
    return f"{results.win_rate:.0%} ±{results.win_margin:.0%}"


def win_seconds_cell(results: Results) -> str:
    return "" if results.win_seconds is None else f"{results.win_seconds:.0f} s"


def _sweep_table(setting: str, rows: Mapping[Key, Results]) -> ReportTable:
    ahead = leaders(rows)

    def note(key: Key) -> str:
        if key in ahead:
            return "best" if len(ahead) == 1 else "tied"
        return "slow" if rows[key].seconds > LONGEST_GOOD_FIGHT else ""

    return ReportTable(
        (setting, "", "Wins", "Length", "Hits", "Health lost", ""),
        [
            (
                str(key),
                Bar(row.win_rate),
                wins_cell(row),
                f"{row.seconds:.0f} s",
                f"{row.hit_rate:.0%}",
                f"{row.health_lost:.0%}",
                note(key),
            )
            for key, row in rows.items()
        ],
    )


def results_json(results: Results) -> dict[str, object]:
    figures = {name: getattr(results, name) for name in _IN_JSON}
    figures["first_swing_kills"] = results.first_swing_kills / results.fights
    if results.turns:
        figures["cautious_turns"] = results.cautious_turns / results.turns
        figures["bold_turns"] = results.bold_turns / results.turns
    return {name: figure and round(figure, 6) for name, figure in figures.items()}


def rows_json(rows: Mapping[Key, Results]) -> dict[str, object]:
    return {str(key): results_json(results) for key, results in rows.items()}


def sweep_json(sweep: Sweep) -> dict[str, object]:
    return {"by_aggression": rows_json(sweep.by_aggression), "by_aim": rows_json(sweep.by_aim)}


def measured_json(question: Question, measured: MeasuredPlay) -> dict[str, object]:
    party = party_lines(question.matchup.arena, question.matchup.party, measured.play)
    return {
        "a": "+".join(member.name for member in party),
        "b": team_name(question.matchup.foes),
        "play": question.search.kind,
        "plans": [[line.removeprefix("tactic ") for line in member.in_brief()] for member in party],
        "plays": [lines_json(member) for member in party],
        **results_json(measured.results),
    }


def _odds_json(odds: Odds) -> dict[str, object]:
    """Every rule system's figures have a key, which is null under the others."""
    return {
        **dict.fromkeys(_FIGURES),
        **odds.figures,
        "hit_chance": float(odds.hit_chance),
        "expected_damage": float(odds.expected_damage),
    }


def simulation_json(simulation: Simulation) -> dict[str, object]:
    question, results, first = (
        simulation.question,
        simulation.measured.results,
        simulation.first_swing,
    )
    return {
        **measured_json(question, simulation.measured),
        "rules": question.matchup.arena.contents.rules,
        "seed": question.seed,
        "search_margin": None if question.search.scope == "nothing" else SEARCH_MARGIN,
        "attacked": [count / results.fights for count in results.attacked],
        "aggression": first.aggression,
        "aim": first.aim or NO_AIM,
        "first_swing": _odds_json(first.swing),
        "first_spell": first.spell_odds and {"spell": first.spell, **_odds_json(first.spell_odds)},
        "foe_first_swing": _odds_json(simulation.foes_first_swing.swing),
        **(sweep_json(simulation.sweep) if simulation.sweep else {}),
    }
