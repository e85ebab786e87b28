"""A swing in words: its sentence, its critical, its roll line, and its part in a summary."""

from functools import cache, lru_cache

from combat import lycadican
from combat.dice import Dice
from combat.losttrail import system as losttrail
from combat.system import Outcome
from combat.tables import HIGHEST_RANK
from content.schema.base import Base
from server.screen.text import Display
from world.model.facts.fighting import Swung


def swing_phrase(base: Base, swung: Swung, dice: Dice) -> str:
    outcome, wording = swung.outcome, base.wording
    if swung.spell:
        if outcome.landed:
            return base.spells[swung.spell].says
        return dice.pick(wording.spell_fumble if outcome.fumble else wording.spell_miss)
    phrase: str = dice.pick(getattr(wording, outcome.result))
    if not outcome.landed:
        return phrase
    armament = swung.armament
    verb = armament.verb or dice.pick(base.damage_types[armament.damage_type].verbs)
    return _with_verb(phrase, verb)


@lru_cache(maxsize=4096)  # The very same string is quicker to look up than an equal one.
def _with_verb(phrase: str, verb: str) -> str:
    return phrase.replace("[hit]", f"[{verb}]")


def critical_phrase(base: Base, swung: Swung) -> str:
    spell_type = base.spells[swung.spell].type if swung.spell else None
    wording = base.damage_types[spell_type or swung.armament.damage_type].wording
    return wording[(swung.outcome.critical_rank - 1) * len(wording) // HIGHEST_RANK]


def amount_of(swung: Swung) -> int:
    """The damage dealt or, for a healing spell, the health restored rather than the roll."""
    outcome = swung.outcome
    if outcome.part:
        return outcome.amount
    return max(0, min(outcome.amount, swung.target.stats.max_health - swung.target_health))


def swing_words(swung: Swung) -> dict[str, object]:
    outcome = swung.outcome
    return {
        "part": outcome.part.name if outcome.part else "body",
        "damage": amount_of(swung),
        "weapon": swung.armament.name,
        "spell": swung.spell or "",
    }


def roll_figures(outcome: Outcome) -> tuple[tuple[str, ...], tuple[int, ...]]:
    """The labels and the numbers that the two sides see unasked, and no others."""
    steps = outcome.steps
    if type(steps) is losttrail.LosttrailSteps:
        contest = steps.contest
        tpd, tpo = contest.defense.total, contest.offense.total
        return ("To hit", "TPD", "TPO", "d100"), (contest.to_hit, tpd, tpo, steps.roll)
    if type(steps) is lycadican.LycadicanSteps:
        against = "Resistance" if steps.contest.against_resistance else "DR"
        figures = steps.score, steps.contest.defense.total, steps.degree
        return ("Score", against, "Degree"), figures
    return (), ()


def roll_line(outcome: Outcome, display: Display) -> str:
    """It gives up its indent sooner than wrap."""
    labels, figures = roll_figures(outcome)
    line = _roll_pattern(labels, display.screen_reader) % figures
    return line if len(line) <= display.width else line.lstrip()


@cache
def _roll_pattern(labels: tuple[str, ...], spoken: bool) -> str:
    figures = [f"{label} %d" for label in labels]
    return f"{', '.join(figures)}." if spoken else f"  [{' | '.join(figures)}]"


def own_clause(swung: Swung) -> str:
    outcome, foe = swung.outcome, swung.target.names.name
    if outcome.landed:
        return f"you hit {foe} for {outcome.amount}"
    return "you fumble" if outcome.fumble else f"you miss {foe}"
