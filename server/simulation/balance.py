"""A world's balance as plain text and as JSON."""

from collections.abc import Iterator, Mapping

from server.simulation.simulation import plan_json, table_json, tally_json
from world.simulation.balance.bosses import Attempt, BossReport
from world.simulation.balance.creature_report import CreatureReport
from world.simulation.balance.measures import Balance, standings
from world.simulation.balance.targets import health_saved, setting_of
from world.simulation.balance.world_report import BaseReport
from world.simulation.runner.results import Choice, Results, best, leaders

MOST_CREATURES_TABLED = 100
_VERDICTS = {True: "holds", False: "FAILS", None: "n/a"}


def balance_text(balance: Balance) -> str:
    survey = balance.survey
    sections = (
        _creature_table(survey.findings),
        *(boss_lines(one.kind.id, one.boss) for one in survey.findings if one.boss),
        *(_base_sections(survey.base) if survey.base else ()),
        balance.problems,
        (
            f"{_VERDICTS[measure.holds]:<7}{measure.target}\n{'':<9}{measure.figures}"
            for measure in balance.measures
        ),
    )
    texts = ("\n".join(line.rstrip() for line in section) for section in sections)
    return "\n\n".join(filter(None, texts))


def _creature_table(findings: list[CreatureReport]) -> Iterator[str]:
    """A big world gets only its problems named; its JSON has every row."""
    if not 0 < len(findings) <= MOST_CREATURES_TABLED:
        return
    width = max(len("Creature"), *(len(finding.kind.id) for finding in findings))
    yield f"{'Creature':<{width}} Level Beaten Length  Hits  Aggr.  Aim        Saved"
    for finding in sorted(findings, key=lambda finding: finding.kind.definition.level):
        kind, results = finding.kind, finding.results
        sweep, saved = finding.sweep, health_saved(finding)
        aggression = _leaders(sweep.by_aggression) if sweep else ""
        aim = _leaders(sweep.by_aim) if sweep else ""
        yield (
            f"{kind.id:<{width}} {kind.definition.level:5} {results.win_rate:6.0%} "
            f"{results.seconds:4.0f} s {results.hit_rate:5.0%}  "
            f"{aggression:<7}{aim:<11}{f'{saved.value:5.0%}' if saved else '':<7}{_note(finding)}"
        )


def _leaders(rows: Mapping[Choice, Results]) -> str:
    """The best, or two that tie for it."""
    ahead = leaders(rows)
    return "/".join(map(str, ahead)) if 0 < len(ahead) <= 2 else "-"


def _note(finding: CreatureReport) -> str:
    if finding.kind.boss:
        return "boss"
    if finding.aim:
        return f"runs: aim {finding.aim}"
    return "" if finding.kind.ordinary else "not ordinary"


def boss_lines(boss_id: str, boss: BossReport) -> Iterator[str]:
    yield f"{boss_id}{f', in {boss.lair.room}' if boss.lair.room else ''}"
    attempts = (
        ("best fixed", boss.fixed),
        ("quickest", boss.quickest),
        *(("attentive", attempt) for attempt in boss.attentive.values()),
        ("party", boss.party),
        ("too low", boss.too_low),
    )
    for label, attempt in attempts:
        if attempt:
            results, is_alone = attempt.results, len(attempt.plans) == 1
            length = f"in {results.win_seconds:3.0f} s" if results.win_seconds else ""
            who = setting_of(attempt) if is_alone else str(attempt.party).replace("+", ", ")
            yield f"  {label:<11}wins {results.win_rate:4.0%} {length:<9} {who}"


def _base_sections(base: BaseReport) -> Iterator[Iterator[str]]:
    yield _ladder_table("Race", standings(base, lambda who: who.race))
    yield _ladder_table("Calling", standings(base, lambda who: who.calling))
    yield _choice_table(base)


def _choice_table(base: BaseReport) -> Iterator[str]:
    rows = [(one.choice, str(one.who), one.best_in or "nowhere") for one in base.worths]
    rows = [("Choice", "Tried by", "Best against"), *rows] if rows else []
    widths = [max(map(len, column)) + 2 for column in zip(*rows, strict=True)]
    for row in rows:
        yield "".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True))


def _ladder_table(title: str, levels: dict[int, dict[str, Results]]) -> Iterator[str]:
    names = [*next(iter(levels.values()))]
    width = max(map(len, (title, *names)))
    yield title.ljust(width) + "".join(f"{f'Level {level}':>10}" for level in levels)
    for name in names:
        rates = (f"{groups[name].win_rate:10.1%}" for groups in levels.values())
        yield name.ljust(width) + "".join(rates)


def _attempt_json(attempt: Attempt) -> dict[str, object]:
    plans = [plan_json(plan) for plan in attempt.plans]
    return {"a": str(attempt.party), "plans": plans, **tally_json(attempt.results)}


def _boss_json(boss: BossReport) -> dict[str, object]:
    return {
        "b": str(boss.lair),
        "fixed": _attempt_json(boss.fixed),
        "quickest": boss.quickest and _attempt_json(boss.quickest),
        "attentive": {name: _attempt_json(one) for name, one in boss.attentive.items()},
        "party": _attempt_json(boss.party),
        "idle": boss.idle,
        "too_low": boss.too_low and _attempt_json(boss.too_low),
    }


def _finding_json(finding: CreatureReport) -> dict[str, object]:
    kind, sweep = finding.kind, finding.sweep
    return {
        "level": kind.definition.level,
        "ordinary": kind.ordinary,
        "boss": kind.boss,
        "aim": finding.aim or None,
        **tally_json(finding.results),
        "attentive": finding.attentive and tally_json(finding.attentive),
        "group": finding.boss and tally_json(finding.boss.party.results),
        "best_play": finding.boss and _boss_json(finding.boss),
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
        "characters": table_json(survey.base.ladder if survey.base else {}),
        "choices": {
            worth.choice: {
                "who": str(worth.who),
                "best_in": worth.best_in,
                "best_everywhere": worth.is_best_everywhere,
            }
            for worth in (survey.base.worths if survey.base else ())
        },
    }
