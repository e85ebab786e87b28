"""A swing as it is put to the rules. The fight and `odds` both ask here.

A move adds no term to either system: its accuracy counts as an effect on offense, and its force
as a factor in the last, house, step of damage.
"""

from collections.abc import Iterable
from functools import reduce

from combat.arithmetic import percent_of
from combat.fighter import Aim, Fighter
from content.schema.base import Base
from content.schema.fighting import Effect
from content.schema.moves import Move
from world.abilities import obstacle
from world.characters.sheets import let_through
from world.entities import Actor, Creature
from world.fighting.facts import PLAIN, Force
from world.fighting.interrupts import stuns
from world.state import World


def aim_at(attacker: Actor, target: Actor, aim: str) -> Aim:
    """Nothing, where the target lacks the part or the attacker cannot aim."""
    if not aim or not attacker.sheet.targeting_ranks or obstacle(attacker, "seeing"):
        return ()
    return target.body.aims.get(aim, ())


def effects_on(actor: Actor) -> list[Effect]:
    return [active.definition for active in actor.effects.values()]


def swing_force(target: Actor, made: int = 100) -> Force:
    """Of a plain swing or, at its percentage, a counter."""
    return PLAIN if made == 100 == target.damage_taken else Force(made, target.damage_taken)


def _force_under(effects: Iterable[Effect], made: int) -> Force:
    return Force(made, reduce(let_through, effects, 100))


def move_force(world: World, effects: list[Effect], move: Move) -> Force:
    """Against a wind-up, a stance counts only if it is the right answer."""
    if move.right_answer is None:
        return _force_under(effects, move.damage)
    force = _force_under((effect for effect in effects if not effect.answers), move.damage)
    if any(effect.answers == move.right_answer == "guard" for effect in effects):
        left = percent_of(force.taken, world.tables.moves.guarded_percent)
        return Force(move.damage, left, guarded=True)
    return force


def force_between(attacker: Actor, target: Actor, force: Force = PLAIN) -> Force:
    """A boss outmatches those who are far below it, however they harm it."""
    if type(target) is Creature and attacker.level in target.type.outmatches:
        return force._replace(outmatched=target.type.outmatches[attacker.level])
    return force


def would_stop(world: World, move: Move, target: Actor, aim: Aim) -> bool:
    """Whether the move, if it lands, stops the target's wind-up."""
    windup = target.windup
    if windup is None or windup.answer != "stop":
        return False
    return stops(world.base, move, target, aim)


def stops(base: Base, move: Move, target: Actor, aim: Aim) -> bool:
    """By a stun, or by a hit on the part that the target's wind-up exposes."""
    return stuns(base, move.effects) or hits_the_part(target, aim)


def hits_the_part(target: Actor, aim: Aim) -> bool:
    windup = target.windup
    return bool(
        windup and aim and aim[0].kind == windup.part and target.room.rules.uses_aggression_and_aim
    )


def accuracy_of(world: World, move: Move, target: Actor, aim: Aim) -> int:
    stopping = would_stop(world, move, target, aim)
    return move.accuracy + (world.tables.moves.stopping_accuracy if stopping else 0)


def aggression_behind(world: World, attacker: Actor, move: Move, usual: int) -> int:
    """A boss puts all that it has into a wind-up, though it goes on defending as before."""
    is_all_out = move.windup and isinstance(attacker, Creature) and attacker.type.boss
    return max(usual, world.tables.bosses.windup_aggression) if is_all_out else usual


def striker(
    attacker: Actor, aggression: int, force: Force, move: Move | None = None, accuracy: int = 0
) -> Fighter:
    sheet, percent = attacker.sheet, 100
    if move is not None and (accuracy or move.type):
        sheet = sheet._replace(
            offense_spells=sheet.offense_spells + accuracy,
            damage_type=move.type or sheet.damage_type,
        )
    if force is not PLAIN:
        percent = percent_of(percent_of(force.made, force.taken), force.outmatched)
    penalty = attacker.status_penalty
    return Fighter(sheet, aggression, penalty, attacker.health, attacker.max_health, percent)
