"""Lists the maneuvers and spells with which a character could answer a foe's wind-up."""

from combat.record import Record
from content.schema.base import Base
from content.schema.values import Answer
from world.fight_state.interrupts import stuns
from world.fight_state.swing_inputs import aimed_parts, can_stop_windup
from world.fighting.move_choice import maneuver_id
from world.fighting.move_execution import stance_among, stance_of
from world.fighting.spells import knows_spell
from world.model.entities import Actor, Casting, Character, PlannedMove
from world.rules.meters import unaffordable


class WindUpResponse(Record, frozen=True):
    """A maneuver or a spell that answers a wind-up. `str` gives the command to type."""

    name: str
    part: str = ""
    is_spell: bool = False

    def __str__(self) -> str:
        return f"cast {self.name}" if self.is_spell else f"{self.name} {self.part}".strip()


def stunning_spells(base: Base, character: Character) -> list[str]:
    """Return the stunning spells that the character knows and can afford, the cheapest first."""
    spells = base.player_spells
    found = [
        name
        for name, spell in spells.items()
        if not unaffordable(character, spell.cost)
        and knows_spell(character, name, spell)
        and stuns(base, spell.effects)
    ]
    return sorted(found, key=lambda name: spells[name].total_cost)


def responses_to(
    base: Base, tick: int, character: Character, foe: Actor, needed: Answer, part: str | None
) -> list[WindUpResponse]:
    """Return the character's ready responses that give the needed answer, the best first.

    Maneuvers with shorter cooldowns come first. A caster's cheapest spell comes before them all,
    since its weapon is seldom as sure.
    """
    can_aim = character.room.rules.uses_aggression_and_aim and part in foe.stats.body.aims
    responses = []
    for name, move in character.stats.maneuvers.items():
        if character.readiness.cooldowns.get(maneuver_id(name), 0) > tick:
            continue
        if unaffordable(character, move.cost):
            continue
        if needed != "stop":
            if stance_among(base, move.own_effects) == needed:
                responses.append(WindUpResponse(name))
        elif move.aim == "chosen" and can_aim:
            responses.append(WindUpResponse(name, part or ""))
        elif stuns(base, move.effects):
            responses.append(WindUpResponse(name))
    responses.sort(key=lambda response: base.moves[response.name].cooldown or 0)
    spells = stunning_spells(base, character) if needed == "stop" else []
    casts = [WindUpResponse(name, is_spell=True) for name in spells]
    return casts[:1] + responses + casts[1:]


def is_ready_for(base: Base, character: Character, foe: Actor, needed: Answer) -> bool:
    """Return whether the character is in the needed stance, or will answer on its next turn."""
    plan = character.intent if isinstance(character.intent, PlannedMove) else None
    move = base.moves.get(plan.move.partition("/")[2]) if plan else None
    if needed == "stop":
        casting = character.intent
        if isinstance(casting, Casting):
            spell = base.spells.get(casting.spell)
            return bool(spell and stuns(base, spell.effects) and casting.target is foe)
        if not (plan and move and plan.target is foe):
            return False
        return can_stop_windup(base, move, foe, aimed_parts(character, foe, plan.aim))
    coming = stance_among(base, move.own_effects) if move else None
    return (coming or stance_of(character)) == needed
