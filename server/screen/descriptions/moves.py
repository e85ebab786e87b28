"""Moves in words and figures: for help, for `odds`, and for the prompt."""

from collections.abc import Iterator

from content.schema.base import Base
from content.schema.moves import Move
from content.schema.values import Answer, format_duration
from world.fighting.windup_responses import is_ready_for
from world.model.entities import Character, Creature
from world.rules.sides import foes_winding_up

_CALLS: dict[Answer, str] = {"guard": "guard", "stop": "stop it", "evade": "evade", "hold": "hold"}


def maneuver_requirement(move: Move) -> str:
    """As in `parry 4`."""
    needs = move.maneuver
    return f"{needs.skill} {needs.rank}" if needs and needs.skill else (needs and needs.style) or ""


def describe_maneuver(base: Base, move: Move) -> str:
    return " ".join(filter(None, (move.description, *_figures(base, move))))


def _figures(base: Base, move: Move) -> Iterator[str]:
    needs = move.maneuver
    if needs and needs.skill:
        yield f"It takes rank {needs.rank} in {needs.skill}."
    if needs and needs.style:
        yield f"You must be fighting with {needs.style}."
    if move.strikes:
        each = f"Each of its {move.swings} swings" if move.swings > 1 else "It"
        accuracy = f", at {move.accuracy:+} offense" if move.accuracy else ""
        yield f"{each} does {move.damage}% damage{accuracy}."
    for whom, effects in (("The target is", move.effects), ("You are", move.own_effects)):
        for name, ticks in effects.items():
            yield f"{whom} {base.effects[name].name} for {format_duration(ticks)}."
    if move.time != 100:
        yield f"It takes {move.time}% of a swing's time."
    if move.cooldown:
        yield f"It is ready again after {format_duration(move.cooldown)}."


def windup_hint(base: Base, character: Character) -> str:
    """What the soonest wind-up that the character has to answer calls for, in a word or two."""
    foe, needed = character.combat.target, None
    is_one_on_one = foe and foe.combat.target is character and len(character.attackers) == 1
    if foe and is_one_on_one and not (foe.combat.windup or "counters" in foe.stats.qualities):
        return ""  # So it is at nearly every prompt.
    if winding := foes_winding_up(character):
        foe, needed = winding[0], winding[0].combat.windup and winding[0].combat.windup.answer
    elif type(foe) is Creature and "counters" in foe.stats.qualities:
        needed = "hold"
    if not (foe and needed):
        return ""
    return f"{_CALLS[needed]}{': ready' if is_ready_for(base, character, foe, needed) else '!'}"
