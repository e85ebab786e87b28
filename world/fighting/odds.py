"""The exact chances of a fight, from the same rules and sheets that the fight itself uses."""

from fractions import Fraction

from combat.system import Odds
from content.schema.fighting import Body, Effect
from content.schema.moves import Move
from content.vocabulary.tactics import NO_AIM
from world.entities import Actor
from world.fighting.answers import Reply
from world.fighting.facts import PLAIN
from world.fighting.spells import magic_of
from world.fighting.strokes import (
    accuracy_of,
    aggression_behind,
    aim_at,
    effects_on,
    force_between,
    move_force,
    striker,
    swing_force,
)
from world.fighting.tactics import aggression_under, aim_under, holding
from world.state import World

AGGRESSIONS = (0, 25, 50, 75, 100)
"""Those that a table of odds or of simulated fights compares."""


def aims_at(body: Body) -> list[str]:
    """The aims that such a table compares."""
    return [NO_AIM, *body.kinds]


def odds_of_hitting(attacker: Actor, target: Actor, aggression: int, aim: str = "") -> Odds:
    fighter = striker(attacker, aggression, force_between(attacker, target, swing_force(target)))
    return attacker.room.rules.swing_odds(fighter, target.defender(), aim_at(attacker, target, aim))


def odds_of_being_hit(
    world: World, defender: Actor, foe: Actor, aggression: int, percent: int = 100
) -> Odds:
    """By a plain swing or, at its percentage, by a counter."""
    orders = holding(world, foe, defender)
    force = swing_force(defender, percent)
    return defender.room.rules.swing_odds(
        striker(foe, aggression_under(foe, orders), force),
        defender.fighter(aggression),
        aim_at(foe, defender, aim_under(foe, orders) if percent == 100 else ""),
    )


def odds_of_making(
    world: World, maker: Actor, target: Actor, move: Move, aggression: int, part: str = ""
) -> Odds:
    """For each of the move's swings."""
    aim = aim_at(maker, target, part if move.aim == "chosen" else move.aim or "")
    force = force_between(maker, target, move_force(world, effects_on(target), move))
    accuracy = accuracy_of(world, move, target, aim)
    fighter = striker(maker, aggression, force, move, accuracy)
    return maker.room.rules.swing_odds(fighter, target.defender(), aim)


def odds_of_suffering(
    world: World, defender: Actor, foe: Actor, move: Move, aggression: int, guarded: bool = False
) -> Odds:
    """For each of the move's swings, with a guard or with no stance."""
    effects = [effect for effect in effects_on(defender) if not effect.answers]
    effects += [Effect(name="on guard", answers="guard")] if guarded else []
    usual = aggression_under(foe, holding(world, foe, defender))
    bent_on = aggression_behind(world, foe, move, usual)
    fighter = striker(foe, bent_on, move_force(world, effects, move), move, move.accuracy)
    aim = aim_at(foe, defender, move.aim or "")
    return defender.room.rules.swing_odds(fighter, defender.fighter(aggression), aim)


def chance_of_stopping(
    world: World, actor: Actor, foe: Actor, move: Move, aggression: int, part: str
) -> Fraction:
    """With a maneuver that would stop a wind-up, whether or not the foe has begun one."""
    accuracy = move.accuracy + world.tables.moves.stopping_accuracy
    fighter, aim = striker(actor, aggression, PLAIN, move, accuracy), aim_at(actor, foe, part)
    missing = 1 - actor.room.rules.swing_odds(fighter, foe.defender(), aim).hit_chance
    return 1 - missing**move.swings if move.strikes else Fraction(1)


def odds_of_casting(
    world: World, caster: Actor, target: Actor, spell: str, aggression: int
) -> Odds:
    magic = magic_of(world.base, caster, world.base.spells[spell])
    fighter = striker(caster, aggression, force_between(caster, target))
    return caster.room.rules.cast_odds(fighter, target.defender(), magic)


def chance_of_reply(
    world: World, actor: Actor, foe: Actor, reply: Reply, aggression: int
) -> Fraction:
    """That it stops a wind-up."""
    if reply.is_spell:
        return odds_of_casting(world, actor, foe, reply.name, aggression).hit_chance
    move = world.base.moves[reply.name]
    return chance_of_stopping(world, actor, foe, move, aggression, reply.part)
