"""Running from a fight."""

from combat.arithmetic import percent_of
from world.abilities import check_able, obstacle
from world.entities import Actor
from world.fighting.facts import FailedToFlee, MeantToFlee
from world.places.movement import rise, step, ways_out
from world.refusal import Refusal
from world.state import World


def can_flee(world: World, actor: Actor) -> bool:
    is_free = actor.may_flee_at <= world.tick and not obstacle(actor, "moving")
    return is_free and bool(ways_out(world, actor))


def flee(world: World, actor: Actor) -> None:
    """Try now or, straight after attacking or a failed try, in place of the next swing."""
    if actor.target is None:
        raise Refusal("You are not in a fight.")
    check_able(actor, "moving")
    if not ways_out(world, actor):
        raise Refusal("There is nowhere to run.")
    if actor.may_flee_at > world.tick:
        actor.fleeing = True
        world.emit(MeantToFlee(actor))
    else:
        try_to_flee(world, actor)


def try_to_flee(world: World, actor: Actor) -> None:
    actor.fleeing = False
    rise(world, actor)
    chance = world.stakes.flee_chance + actor.sheet.bonuses["coordination"]
    if world.dice.chance(percent_of(chance, max(0, 100 - actor.status_penalty))):
        step(world, actor, world.dice.pick(ways_out(world, actor)), "fleeing")
    else:
        actor.may_flee_at = actor.ready_at = max(actor.ready_at, world.tick + actor.swing_ticks)
        world.emit(FailedToFlee(actor))
