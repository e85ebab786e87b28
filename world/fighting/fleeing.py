"""Running from a fight."""

from combat.arithmetic import percent_of
from content.schema.directions import DirectionName
from content.text.messages import Message
from world.model.entities import Actor
from world.model.facts import Notice
from world.model.refusal import Refusal
from world.model.world import World
from world.places.movement import open_exits, stand_up, step
from world.rules.expeditions import run_in
from world.rules.restrictions import blocking_effect, check_able


def can_flee(world: World, actor: Actor) -> bool:
    """Return whether the actor may try to flee on this tick, and has an open exit to flee by."""
    is_free = actor.readiness.may_flee_at <= world.tick and not blocking_effect(actor, "moving")
    return is_free and bool(open_exits(world, actor))


def flee(world: World, actor: Actor, direction: DirectionName | None = None) -> None:
    """Try to run from the fight.

    Straight after attacking or after a failed try, the attempt waits for the actor's next turn.
    """
    if actor.combat.target is None:
        raise Refusal("not-in-fight")
    if run_in(actor.room):
        raise Refusal("flee-nowhere")
    check_able(actor, "moving")
    exits = open_exits(world, actor)
    if direction and direction not in exits:
        is_shut = direction in actor.room.definition.exits
        raise Refusal("flee-door-shut" if is_shut else "flee-no-exit")
    if not exits:
        is_shut = bool(actor.room.definition.exits)
        raise Refusal("flee-all-doors-shut" if is_shut else "flee-nowhere")
    actor.combat.fleeing = direction or "anywhere"
    if actor.readiness.may_flee_at > world.tick:
        world.emit(Notice(actor, Message("meant-to-flee")))
    else:
        try_to_flee(world, actor)


def try_to_flee(world: World, actor: Actor) -> None:
    """Roll to escape by the chosen exit or, if that is shut, by any. Failure costs a swing."""
    preferred, actor.combat.fleeing = actor.combat.fleeing, None
    stand_up(world, actor)
    chance = world.tables.stakes.flee_chance + actor.stats.sheet.bonuses["coordination"]
    if world.dice.chance(percent_of(chance, max(0, 100 - actor.stats.status_penalty))):
        exits = open_exits(world, actor)
        chosen = [direction for direction in exits if direction == preferred]
        step(world, actor, world.dice.pick(chosen or exits), "fleeing")
    else:
        actor.readiness.may_flee_at = actor.readiness.ready_at = max(
            actor.readiness.ready_at, world.tick + actor.stats.swing_ticks
        )
        world.emit(Notice(actor, Message("failed-to-flee"), "fight", readers="room", urgent=True))
