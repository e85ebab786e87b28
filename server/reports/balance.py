"""A world's balance as plain text and as JSON."""

from collections.abc import Iterator, Mapping

from server.reports.simulation import table_json, tally_json
from world.simulation.balance import Balance, standings
from world.simulation.results import Choice, Results, best, leaders
from world.simulation.survey import Finding

MOST_CREATURES_TABLED = 100
_VERDICTS = {True: "holds", False: "FAILS", None: "n/a"}


def balance_text(balance: Balance) -> str:
    survey = balance.survey
    sections = (
        _creature_table(survey.findings),
        _ladder_table("Race", standings(survey, lambda who: who.race)),
        _ladder_table("Calling", standings(survey, lambda who: who.calling)),
        balance.problems,
        (
            f"{_VERDICTS[measure.holds]:<7}{measure.target}\n{'':<9}{measure.figures}"
            for measure in balance.measures
        ),
    )
    texts = ("\n".join(line.rstrip() for line in section) for section in sections)
    return "\n\n".join(filter(None, texts))


def _creature_table(findings: list[Finding]) -> Iterator[str]:
    """A big world gets only its problems named; its JSON has every row."""
    if not 0 < len(findings) <= MOST_CREATURES_TABLED:
        return
    width = max(len("Creature"), *(len(finding.kind.id) for finding in findings))
    yield f"{'Creature':<{width}} Level Beaten Length  Hits  Aggr.  Aim"
    for finding in sorted(findings, key=lambda finding: finding.kind.definition.level):
        kind, results = finding.kind, finding.results
        sweep = finding.sweep
        aggression = _leaders(sweep.by_aggression) if sweep else ""
        aim = _leaders(sweep.by_aim) if sweep else ""
        yield (
            f"{kind.id:<{width}} {kind.definition.level:5} {results.win_rate:6.0%} "
            f"{results.seconds:4.0f} s {results.hit_rate:5.0%}  "
            f"{aggression:<7}{aim:<11}{_note(finding)}"
        )


def _leaders(rows: Mapping[Choice, Results]) -> str:
    """The best, or two that tie for it."""
    ahead = leaders(rows)
    return "/".join(map(str, ahead)) if 0 < len(ahead) <= 2 else "-"


def _note(finding: Finding) -> str:
    if finding.group:
        rows = finding.sweep.by_aim.values() if finding.sweep else ()
        aimed = f", aimed {max(row.win_rate for row in rows):.0%}" if rows else ""
        return f"boss: group {finding.group.win_rate:.0%}{aimed}"
    if finding.aim:
        return f"runs: aim {finding.aim}"
    return "" if finding.kind.ordinary else "not ordinary"


def _ladder_table(title: str, levels: dict[int, dict[str, Results]]) -> Iterator[str]:
    names = [*next(iter(levels.values()))]
    width = max(map(len, (title, *names)))
    yield title.ljust(width) + "".join(f"{f'Level {level}':>10}" for level in levels)
    for name in names:
        rates = (f"{groups[name].win_rate:10.1%}" for groups in levels.values())
        yield name.ljust(width) + "".join(rates)


def _finding_json(finding: Finding) -> dict[str, object]:
    kind, sweep = finding.kind, finding.sweep
    return {
        "level": kind.definition.level,
        "ordinary": kind.ordinary,
        "boss": kind.boss,
        "aim": finding.aim or None,
        **tally_json(finding.results),
        "group": finding.group and tally_json(finding.group),
        "best_aggression": sweep and best(sweep.by_aggression),
        "best_aim": sweep and best(sweep.by_aim),
        "by_aggression": sweep and table_json(sweep.by_aggression),
        "by_aim": sweep and table_json(sweep.by_aim),
        "all_offense": sweep and tally_json(sweep.all_offense),
    }


def balance_json(balance: Balance) -> dict[str, object]:
    survey = balance.survey
    return {
        "holds": balance.holds,
        "problems": balance.problems,
        "measures": [measure._asdict() for measure in balance.measures],
        "creatures": {finding.kind.id: _finding_json(finding) for finding in survey.findings},
        "characters": table_json(survey.ladder),
    }
