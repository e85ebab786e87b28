"""Evaluates conditions about a fight, such as `below 30%`. It changes nothing and rolls no dice."""

from combat.fighter import Aim
from content.schema.conditions import Condition
from content.schema.values import TICKS_PER_SECOND
from world.model.entities import Actor, Casting, Creature
from world.model.world import World
from world.rules.encounters import ticks_fought
from world.rules.recent_settings import has_habit
from world.rules.sides import allies_of, foes_winding_up, most_wounded


def condition_holds(world: World, actor: Actor, target: Actor | None, condition: Condition) -> bool:
    """Return whether the condition is true of the actor as it fights the target."""
    # Every turn runs this, and `type(x) is` instead of `isinstance` saves 1-2% of a swing in all.
    match condition.subject:
        case "stalled" if actor.combat.target:  # It is first because every creature has it.
            is_met = world.tick - actor.combat.last_blood >= world.tables.timing.stalled
        case "always":
            is_met = True
        case "target aggression" | "target aiming" if target:
            is_met = has_habit(target, actor, condition, world.tick)
        case "fighting" if condition.seconds:
            is_met = _ticks_fighting(world, actor) >= condition.seconds * TICKS_PER_SECOND
        case "fighting":
            is_met = actor.combat.target is not None
        case "winding up":
            is_met = bool(foes_winding_up(actor))
        case "ally":
            ally = most_wounded(allies_of(actor))
            is_met = meets_percent(ally.health, ally.stats.max_health, condition)
        case "aggression" | "aiming":
            aim = target.stats.body.aims.get(actor.aim, ()) if target else ()
            return setting_holds(held_aggressions(actor, target or actor), aim, condition)
        case _:
            return state_holds(actor, target, condition)
    return is_met != condition.negated


def state_holds(actor: Actor, target: Actor | None, condition: Condition) -> bool:
    """Judge a condition that depends only on how the two fighters are at this instant."""
    match condition.subject:
        case "health":
            is_met = meets_percent(actor.health, actor.stats.max_health, condition)
        case "meter":
            is_met = _meter_meets(actor, condition)
        case "target" if target and condition.name:
            is_met = _meter_meets(target, condition)
        case "target" if target:
            is_met = meets_percent(target.health, target.stats.max_health, condition)
        case "has":
            is_met = condition.name in actor.effects
        case "target has" if target:
            is_met = condition.name in target.effects
        case "casting" if target:
            is_met = type(target.intent) is Casting
        case "stunned" if target:
            is_met = target.effect_with("interrupts") is not None
        case "broken":
            is_met = _is_broken(actor, condition.name)
        case "target broken":
            is_met = _is_broken(target, condition.name)
        case _:
            is_met = False
    return is_met != condition.negated


def held_aggressions(actor: Actor, target: Actor) -> tuple[int, int] | None:
    """Return the aggressions that two fighters last swung with, or None if the rules have none."""
    if not actor.room.rules.uses_aggression_and_aim:
        return None
    return actor.readiness.held_aggression, target.defender().aggression


def setting_holds(aggressions: tuple[int, int] | None, aim: Aim, condition: Condition) -> bool:
    """Judge a condition on a fighter's aim, or on its own or its target's aggression."""
    if aggressions is None:
        is_met = False
    elif condition.subject == "aiming":
        is_met = bool(aim) and condition.name in ("", aim[0].kind)
    else:
        own, targets = aggressions
        is_met = meets_percent(
            own if condition.subject == "aggression" else targets, 100, condition
        )
    return is_met != condition.negated


def _meter_meets(actor: Actor, condition: Condition) -> bool:
    """Return whether a meter is as the condition says. One that the actor lacks never is."""
    maximum = actor.stats.max_meters.get(condition.name)
    return maximum is not None and meets_percent(actor.meters[condition.name], maximum, condition)


def _ticks_fighting(world: World, actor: Actor) -> int:
    """Return how long the encounter of the creature, or of the player's target, has lasted."""
    creature = actor if isinstance(actor, Creature) else actor.combat.target
    if isinstance(creature, Creature) and actor.combat.target:
        return ticks_fought(world, creature)
    return 0


def _is_broken(actor: Actor | None, kind: str) -> bool:
    return isinstance(actor, Creature) and kind in actor.encounter.broken


def meets_percent(amount: int, whole: int, condition: Condition) -> bool:
    """Return whether `amount` out of `whole` is below, or above, the condition's percentage."""
    margin = amount * 100 - condition.number * whole
    return margin < 0 if condition.below else margin > 0
