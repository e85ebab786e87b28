"""Lists the maneuvers and spells with which a character could answer a foe's wind-up."""

from combat.record import Record
from content.schema.base import Base
from content.schema.moves import Move, move_name
from content.schema.values import Answer
from content.text.messages import Message
from world.fight_state.interrupts import stuns
from world.fight_state.swing_inputs import aimed_parts, can_stop_windup
from world.fighting.move_choice import maneuver_id
from world.fighting.move_execution import stance_among, stance_answer_of
from world.fighting.spells import knows_spell
from world.model.entities import Actor, Casting, Character, PlannedMove
from world.model.facts import Notice
from world.model.world import World
from world.rules.meters import unaffordable
from world.rules.sides import foes_winding_up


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
    base: Base, tick: int | None, character: Character, foe: Actor, needed: Answer, part: str | None
) -> list[WindUpResponse]:
    """Return the character's ready responses that give the needed answer, the best first.

    Maneuvers with shorter cooldowns come first. A caster's cheapest spell comes before them all,
    since its weapon is seldom as sure. With no `tick`, maneuvers count even if they are on
    cooldown or cannot be paid for.
    """
    can_aim = character.room.rules.uses_aggression_and_aim and part in foe.stats.body.aims
    responses = []
    for name, move in character.stats.maneuvers.items():
        is_aimed = needed == "stop" and move.aim == "chosen" and can_aim
        if needed == "stop":
            answers = is_aimed or stuns(base, move.effects)
        else:
            answers = stance_among(base, move.own_effects) == needed
        if answers and _can_make(tick, character, name, move):
            responses.append(WindUpResponse(name, part if is_aimed and part else ""))
    responses.sort(key=lambda response: base.moves[response.name].cooldown or 0)
    spells = stunning_spells(base, character) if needed == "stop" else []
    casts = [WindUpResponse(name, is_spell=True) for name in spells]
    return casts[:1] + responses + casts[1:]


def responses_to_move(
    base: Base, tick: int | None, character: Character, foe: Actor, move: Move
) -> list[WindUpResponse]:
    """Return every ready response to a wind-up: the stances, and then those that stop it."""
    responses = []
    if stance := move.stance_against(base.tables.moves.answers_compete):
        responses += responses_to(base, tick, character, foe, stance, None)
    if move.right_answer == "stop":
        responses += responses_to(base, tick, character, foe, "stop", move.stopped_by)
    for name, maneuver in character.stats.maneuvers.items():
        if maneuver.interrupts and _can_make(tick, character, name, maneuver):
            responses.append(WindUpResponse(name))
    return list(dict.fromkeys(responses))


def _can_make(tick: int | None, character: Character, name: str, move: Move) -> bool:
    """Return whether a maneuver is off its cooldown, and is affordable or has a weaker form."""
    if tick is None:
        return True
    is_ready = character.readiness.cooldowns.get(maneuver_id(name), 0) <= tick
    return is_ready and bool(move.unpaid or not unaffordable(character, move.cost))


def _planned_maneuver(base: Base, character: Character) -> Move | None:
    plan = character.intent
    return base.moves.get(plan.move.partition("/")[2]) if isinstance(plan, PlannedMove) else None


def will_try_to_stop(base: Base, character: Character, foe: Actor, needed: Answer) -> bool:
    """Return whether the character's next turn may stop the foe's wind-up or spell."""
    intent = character.intent
    if intent is None or intent.target is not foe:
        return False
    if isinstance(intent, Casting):
        spell = base.spells.get(intent.spell)
        return bool(needed == "stop" and spell and stuns(base, spell.effects))
    move = _planned_maneuver(base, character)
    if move is None:
        return False
    if move.interrupts and foe.combat.windup:
        return True
    parts = aimed_parts(character, foe, intent.aim)
    return needed == "stop" and can_stop_windup(base, move, foe, parts)


def is_ready_for(base: Base, character: Character, foe: Actor, needed: Answer) -> bool:
    """Return whether the character is in a stance that protects it, or will answer next turn."""
    coming = None
    if character.intent is not None:
        if will_try_to_stop(base, character, foe, needed):
            return True
        if move := _planned_maneuver(base, character):
            coming = stance_among(base, move.own_effects)
    windup = foe.combat.windup
    protecting = windup.stance if windup else needed
    return protecting is not None and (coming or stance_answer_of(character)) == protecting


def choose_intent(world: World, actor: Actor, intent: Casting | PlannedMove) -> None:
    """Set what the actor does next, and tell a character if that undoes its earlier answer."""
    answered = _answered_foes(world.base, actor)
    actor.intent = intent
    for foe in answered:
        if foe.combat.windup and foe not in _answered_foes(world.base, actor):
            message = Message("answer-dropped", move=move_name(foe.combat.windup.move))
            world.emit(Notice(actor, message, "danger", target=foe))


def _answered_foes(base: Base, actor: Actor) -> list[Actor]:
    """Return the foes whose wind-ups a character is ready for."""
    if not isinstance(actor, Character):
        return []
    return [
        foe
        for foe in foes_winding_up(actor)
        if foe.combat.windup and is_ready_for(base, actor, foe, foe.combat.windup.answer)
    ]
