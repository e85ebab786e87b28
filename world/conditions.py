"""Whether a condition about a fight holds. Telling changes nothing, the dice included."""

from content.vocabulary.conditions import Condition
from world.entities import Actor, Casting
from world.fighting.sides import allies_of, winding_up_against, worst_hurt
from world.state import World


def holds(world: World, actor: Actor, target: Actor | None, condition: Condition) -> bool:
    return _is_so(world, actor, target, condition) != condition.negated


def _is_so(world: World, actor: Actor, target: Actor | None, condition: Condition) -> bool:
    match condition.subject:
        case "always":
            return True
        case "health":
            return passes(actor.health, actor.max_health, condition)
        case "essence":
            return passes(actor.essence, actor.max_essence, condition)
        case "stalled":
            return bool(actor.target) and world.tick - actor.last_blood >= world.timing.stalled
        case "fighting":
            return actor.target is not None
        case "winding up":
            return bool(winding_up_against(actor))
        case "ally":
            ally = worst_hurt(allies_of(actor))
            return passes(ally.health, ally.max_health, condition)
        case "target" if target:
            return passes(target.health, target.max_health, condition)
        case "casting" if target:
            return type(target.intent) is Casting
        case "stunned" if target:
            return target.hindrance("interrupts") is not None
    return False


def passes(amount: int, whole: int, condition: Condition) -> bool:
    """Whether the amount is on the condition's side of its percentage."""
    margin = amount * 100 - condition.number * whole
    return margin < 0 if condition.below else margin > 0
