"""Describes maneuvers for `help`, and wind-ups for the prompt."""

from collections.abc import Iterator

from content.schema.base import Base
from content.schema.moves import Move
from content.schema.values import Answer, format_duration
from content.text.messages import Message
from server.screen.descriptions.meters import describe_cost
from world.fighting.windup_responses import is_ready_for
from world.model.entities import Actor, Character, Creature
from world.rules.hints import gets_hints
from world.rules.sides import foes_winding_up, must_answer


def maneuver_requirement(move: Move) -> str:
    """Return the skill and rank that a maneuver needs, such as `parry 4`, or its weapon style."""
    needs = move.maneuver
    if needs is None:
        return ""
    return f"{needs.skill} {needs.rank}" if needs.skill else needs.style or ""


def describe_maneuver(base: Base, move: Move) -> str:
    """Return a maneuver's description, followed by its requirements and figures."""
    figures = map(base.message_text, _figure_sentences(base, move))
    return " ".join(filter(None, (move.description, *figures)))


def _figure_sentences(base: Base, move: Move) -> Iterator[Message]:
    needs = move.maneuver
    if needs and needs.skill:
        yield Message("move-needs-rank", rank=needs.rank, skill=needs.skill)
    if needs and needs.style:
        yield Message("move-needs-style", style=needs.style)
    if move.strikes:
        damage = Message(
            "move-damage-accuracy" if move.accuracy else "move-damage",
            percent=move.damage,
            accuracy=f"{move.accuracy:+}",
        )
        yield Message(
            "move-many-swings" if move.swings > 1 else "move-one-swing",
            swings=move.swings,
            damage=damage,
        )
    for name, ticks in move.effects.items():
        effect, time = base.effects[name].name, format_duration(ticks)
        yield Message("move-target-effect", effect=effect, time=time)
    for name, ticks in move.own_effects.items():
        effect, time = base.effects[name].name, format_duration(ticks)
        yield Message("move-own-effect", effect=effect, time=time)
        if percent := base.effects[name].empowers:
            yield Message("move-empowers", percent=percent)
    for name in move.unpaid_effects:
        if percent := base.effects[name].lets_through:
            yield Message("move-unpaid", percent=percent)
    if move.time != 100:
        yield Message("move-time", percent=move.time)
    if move.cost:
        yield Message("move-cost", cost=describe_cost(base, move.cost))
    if move.cooldown:
        yield Message("move-cooldown", time=format_duration(move.cooldown))


_HINT_IDS: dict[Answer, tuple[str, str]] = {
    "guard": ("prompt-guard", "prompt-guard-ready"),
    "stop": ("prompt-stop", "prompt-stop-ready"),
    "evade": ("prompt-evade", "prompt-evade-ready"),
    "hold": ("prompt-hold", "prompt-hold-ready"),
}
"""The ids of the prompt's hint for each answer: before and after the player has readied it."""
_COMING_IDS: dict[Answer, str] = {
    "guard": "prompt-coming-guard",
    "stop": "prompt-coming-stop",
    "evade": "prompt-coming-evade",
    "hold": "prompt-coming-hold",
}
"""The ids of what the prompt calls each kind of wind-up, where it names no answer."""


def windup_hint(base: Base, character: Character, foe: Actor) -> str:
    """Return the prompt's hint at how to answer the soonest wind-up, or "" if there is none.

    The hint is in brackets, after a space. `foe` is the character's target.
    """
    attackers = character.attackers
    # Nearly every prompt in a fight has one foe, and then there is no need to look for the soonest.
    if len(attackers) != (foe.id in attackers) and (winding := foes_winding_up(character)):
        foe = winding[0]
    windup = foe.combat.windup
    if windup is not None and must_answer(character, foe, windup):
        needed = windup.answer
    elif "counters" in foe.stats.qualities and isinstance(foe, Creature):
        needed = "hold"
    else:
        return ""
    is_ready = is_ready_for(base, character, foe, needed)
    if base.tables.moves.answers_compete or not gets_hints(base, character, needed):
        coming = base.messages[_COMING_IDS[needed]]
        hint = base.message_text("prompt-coming-ready", coming=coming) if is_ready else coming
    else:
        unready, ready = _HINT_IDS[needed]
        # The phrase is used as it stands, because `fill` would give `guard!` a capital.
        hint = base.messages[ready if is_ready else unready]
    return f" [{hint}]" if hint else ""
