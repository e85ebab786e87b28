"""Evaluates conditions about a fight, such as `below 30%`. It changes nothing and rolls no dice."""

from content.schema.conditions import Condition
from world.model.entities import Actor, Casting
from world.model.world import World
from world.rules.sides import allies_of, foes_winding_up, most_wounded


def condition_holds(world: World, actor: Actor, target: Actor | None, condition: Condition) -> bool:
    """Return whether the condition is true of the actor as it fights the target."""
    # Every turn runs this, and `type(x) is` instead of `isinstance` saves 1-2% of a swing in all.
    match condition.subject:
        case "always":
            is_met = True
        case "health":
            is_met = meets_percent(actor.health, actor.stats.max_health, condition)
        case "target" if target and condition.name:
            is_met = _meter_meets(target, condition)
        case "target" if target:
            is_met = meets_percent(target.health, target.stats.max_health, condition)
        case "stalled" if actor.combat.target:
            is_met = world.tick - actor.combat.last_blood >= world.tables.timing.stalled
        case "meter":
            is_met = _meter_meets(actor, condition)
        case "fighting":
            is_met = actor.combat.target is not None
        case "winding up":
            is_met = bool(foes_winding_up(actor))
        case "ally":
            ally = most_wounded(allies_of(actor))
            is_met = meets_percent(ally.health, ally.stats.max_health, condition)
        case "casting" if target:
            is_met = type(target.intent) is Casting
        case "stunned" if target:
            is_met = target.effect_with("interrupts") is not None
        case _:
            is_met = False
    return is_met != condition.negated


def _meter_meets(actor: Actor, condition: Condition) -> bool:
    """Return whether a meter is as the condition says. One that the actor lacks never is."""
    maximum = actor.stats.max_meters.get(condition.name)
    return maximum is not None and meets_percent(actor.meters[condition.name], maximum, condition)


def meets_percent(amount: int, whole: int, condition: Condition) -> bool:
    """Return whether `amount` out of `whole` is below, or above, the condition's percentage."""
    margin = amount * 100 - condition.number * whole
    return margin < 0 if condition.below else margin > 0
