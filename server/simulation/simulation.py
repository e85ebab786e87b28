"""A simulation as plain text, within 80 columns, and as JSON."""

import textwrap
from collections.abc import Iterator, Mapping

from combat.system import Odds
from content.schema.tactics import NO_AIM
from content.text.phrases import counted, listed
from world.simulation.runner.plans import Plan
from world.simulation.runner.results import LONGEST_GOOD_FIGHT, Choice, Results, leaders
from world.simulation.simulator import FirstSwing, Simulation

WIDTH = 80
BAR_WIDTH = 20
_LABELS = {"to_hit": "To hit", "tpd": "TPD", "tpo": "TPO", "modifier": "Modifier", "dr": "DR"}


def simulation_text(simulation: Simulation) -> str:
    lines = (
        *summary_lines(simulation),
        *_table("Aggression", simulation.by_aggression),
        *_table("Aim", simulation.by_aim),
    )
    return "\n".join(line.rstrip() for line in lines)


def summary_lines(simulation: Simulation) -> Iterator[str]:
    results, sides = simulation.results, (simulation.challenger, simulation.foe)
    party, foes = simulation.matchup
    yield f"{party} against {foes}"
    if foes.room:
        yield from _wrapped(f"It holds {listed([*map(str, foes.members)])}.", "")
    play = "" if simulation.play == "fixed" else f", {simulation.play} play"
    fights = counted(results.fights, "fight")
    yield f"{simulation.rules} rules, {fights}, seed {simulation.seed}{play}"
    for member, plan in zip(party.members, simulation.plans, strict=True):
        if plan.tactics is not None:
            yield ""
            yield f"The best play found for {member}"
            yield from _wrapped("; ".join(_plan_terms(plan)) or "plain swings", "  ")
    for side in sides:
        stance = f" (aggression {side.aggression}, aim {side.aim or NO_AIM})"
        yield ""
        yield f"First swing of {side.name}{stance if simulation.uses_aggression_and_aim else ''}"
        yield f"  {_odds_line(side.swing)}"
        if side.spell_odds:
            yield f"  It casts {side.spell} instead:"
            yield f"  {_odds_line(side.spell_odds)}"
    yield ""
    yield f"Wins         {results.win_rate:.1%} ± {results.win_margin:.1%}"
    yield (
        f"Other ends   {results.losses:,} lost, {results.foe_fled:,} got away, "
        f"{results.fled:,} fled from, {results.stalled:,} stalled"
    )
    yield f"Length       {results.seconds:.1f} s, {results.swings / results.fights:.1f} swings"
    if results.win_seconds is not None:
        yield f"Wins take    {results.win_seconds:.1f} s"
    if len(party.members) > 1:
        yield f"Attacked in  {', '.join(f'{share:.0%}' for share in simulation.attacked)} of fights"
    yield f"Swings hit   {results.hit_rate:.1%}"
    yield f"Health lost  {results.health_lost:.1%} ± {results.health_lost_margin:.1%}"
    if not simulation.uses_aggression_and_aim:
        yield ""
        yield f"Aggression and aim have no effect under the {simulation.rules} rules."


def _wrapped(text: str, indent: str) -> list[str]:
    return textwrap.wrap(
        text, WIDTH, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False
    )


def _plan_terms(plan: Plan) -> Iterator[str]:
    if plan.aggression is not None:
        yield f"aggression {plan.aggression}"
    if plan.aim:
        yield f"aim {plan.aim}"
    yield from map(str, plan.tactics or ())
    if plan.attentive:
        yield "answers wind-ups"
        habits = {
            "presses a foe that is laid open": plan.presses == "openings",
            "presses a foe that is laid open or winding up": plan.presses == "wind-ups",
            "takes foes off friends": plan.protects,
            "kills helpers first": plan.helpers_first,
            "puts other foes to sleep": plan.lulls,
            "lets spells pass": not plan.stops_spells,
        }
        yield from (habit for habit, has_it in habits.items() if has_it)


def plan_json(plan: Plan) -> list[str]:
    return [*_plan_terms(plan)]


def _odds_line(odds: Odds) -> str:
    figures = " | ".join(f"{_LABELS.get(name, name)} {n}" for name, n in odds.figures.items())
    return (
        f"[{figures}]  hits {float(odds.hit_chance):.0%}, "
        f"{float(odds.expected_damage):.1f} damage a try"
    )


def ranked(rows: Mapping[Choice, Results]) -> Iterator[tuple[Choice, Results, str]]:
    """Each row with its note: best, tied, slow or none."""
    ahead = leaders(rows)
    for key, results in rows.items():
        note = ("best" if len(ahead) == 1 else "tied") if key in ahead else ""
        yield key, results, "slow" if results.seconds > LONGEST_GOOD_FIGHT else note


def _table(title: str, rows: Mapping[Choice, Results]) -> Iterator[str]:
    if not rows:
        return
    yield ""
    yield f"{title:<12}{'Wins':<{BAR_WIDTH + 12}}Length  Hits  Health lost"
    for key, results, note in ranked(rows):
        bar = "█" * round(results.win_rate * BAR_WIDTH)
        yield (
            f"{key!s:<12}{bar:·<{BAR_WIDTH}} {results.win_rate:4.0%} ±{results.win_margin:<4.0%}"
            f"{results.seconds:5.0f} s  {results.hit_rate:4.0%}  "
            f"{results.health_lost:11.0%}  {note}"
        )


def tally_json(results: Results) -> dict[str, float | None]:
    counts = ("fights", "wins", "losses", "foe_fled", "fled", "stalled")
    means = ("win_rate", "win_margin", "seconds", "hit_rate", "health_lost", "health_lost_margin")
    figures = {name: getattr(results, name) for name in (*counts, *means, "win_seconds")}
    return {name: figure and round(figure, 6) for name, figure in figures.items()}


def table_json(rows: Mapping[Choice, Results]) -> dict[str, object]:
    return {str(key): tally_json(results) for key, results in rows.items()}


def _odds_json(odds: Odds) -> dict[str, object]:
    """Every rule system's figures have a key; those of the other are null."""
    chances = {"hit_chance": odds.hit_chance, "expected_damage": odds.expected_damage}
    return {
        **dict.fromkeys(_LABELS),
        **odds.figures,
        **{name: float(fraction) for name, fraction in chances.items()},
    }


def _spell_json(side: FirstSwing) -> dict[str, object] | None:
    return {"spell": side.spell, **_odds_json(side.spell_odds)} if side.spell_odds else None


def simulation_json(simulation: Simulation) -> dict[str, object]:
    challenger = simulation.challenger
    sweeps: dict[str, object] = {
        "by_aggression": table_json(simulation.by_aggression),
        "by_aim": table_json(simulation.by_aim),
    }
    return {
        "a": str(simulation.matchup.party),
        "b": str(simulation.matchup.foes),
        "rules": simulation.rules.lower(),
        "seed": simulation.seed,
        "play": simulation.play,
        "plans": [plan_json(plan) for plan in simulation.plans],
        "attacked": simulation.attacked,
        "aggression": challenger.aggression,
        "aim": challenger.aim or NO_AIM,
        **tally_json(simulation.results),
        "first_swing": _odds_json(challenger.swing),
        "first_spell": _spell_json(challenger),
        "foe_first_swing": _odds_json(simulation.foe.swing),
        **{name: rows for name, rows in sweeps.items() if rows},
    }
