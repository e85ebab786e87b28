"""The words for a swing: its sentence, its critical, its roll line and its clause in a summary."""

from functools import lru_cache

from combat.dice import Dice
from combat.system import Outcome
from combat.tables import HIGHEST_RANK
from content.schema.base import Base
from content.text.phrases import fill
from server.screen.text import Display
from server.screen.text_cache import quick_fill
from world.model.facts.fighting import Swung


def swing_phrase(base: Base, swung: Swung, dice: Dice) -> str:
    """Choose at random among the phrases that fit a swing's result."""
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


@lru_cache(maxsize=4096)  # Returning the same string object speeds up later look-ups.
def _with_verb(phrase: str, verb: str) -> str:
    return phrase.replace("[hit]", f"[{verb}]")


def critical_phrase(base: Base, swung: Swung) -> str:
    """Return the phrase for a critical, by its rank and the body hit or the type of damage."""
    spell_type = base.spells[swung.spell].type if swung.spell else None
    damage_type = base.damage_types[spell_type or swung.armament.damage_type]
    wording = swung.target.stats.body.wording or damage_type.wording
    return wording[(swung.outcome.critical_rank - 1) * len(wording) // HIGHEST_RANK]


def amount_of(swung: Swung) -> int:
    """Return the damage that a swing dealt, or the health that a healing spell really restored."""
    outcome = swung.outcome
    if outcome.part is not None or not outcome.landed:
        return outcome.amount
    return max(0, min(outcome.amount, swung.target.stats.max_health - swung.target_health))


def swing_words(base: Base, swung: Swung) -> dict[str, object]:
    """Return the words that fill the fields of a swing's phrase."""
    part = swung.outcome.part
    return {
        "part": part.name if part else base.messages["swing-no-part"],
        "damage": amount_of(swung),
        "weapon": swung.armament.name,
        "spell": swung.spell or "",
    }


@lru_cache(maxsize=64)
def _roll_pattern(phrase: str, names: tuple[str, ...], spoken: bool) -> str:
    """Turn a roll line's phrase into a `str.format` pattern that takes the numbers in order."""
    places = {field: f"{{{place}}}" for place, field in enumerate(names)}
    line = fill(phrase, places)
    return f"{line}." if spoken else f"  [{line.replace(', ', ' | ')}]"


def roll_line(base: Base, outcome: Outcome, display: Display) -> str:
    """Return the line of numbers under a swing. It loses its indent if it would otherwise wrap."""
    line_id, names, numbers = outcome.steps.roll_line()
    if not line_id:
        return ""
    line = _roll_pattern(base.messages[line_id], names, display.screen_reader).format(*numbers)
    return line if len(line) <= display.width else line.lstrip()


def summary_clause(base: Base, swung: Swung) -> str:
    """Return the clause by which a round's summary tells the attacker of its own swing."""
    outcome, foe = swung.outcome, swung.target.names.name
    if outcome.landed:
        return quick_fill(base.messages["summary-hit"], foe=foe, damage=outcome.amount)
    return quick_fill(
        base.messages["summary-fumble" if outcome.fumble else "summary-miss"], foe=foe
    )
