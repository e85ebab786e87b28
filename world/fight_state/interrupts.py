"""Interrupts wind-ups and spells before they land."""

from collections.abc import Iterable

from content.schema.base import Base
from content.schema.fighting import Effect
from content.text.messages import Message
from world.model.entities import Actor, Casting
from world.model.facts import Notice
from world.model.facts.fighting import Answered, InterruptedPartly, WindUpEnded
from world.model.world import World


def stops_windups(effect: Effect) -> bool:
    return effect.interrupts or effect.floors or effect.sleeps


def stuns(base: Base, effect_ids: Iterable[str]) -> bool:
    """Return whether any of the effects would stop a wind-up."""
    return any(stops_windups(base.effects[effect_id]) for effect_id in effect_ids)


def interrupt(world: World, actor: Actor, effect: Effect, source: Actor | None) -> None:
    """Cancel the actor's spell or wind-up if this effect interrupts it.

    It does so even when the actor resists the effect itself.
    """
    if isinstance(actor.intent, Casting) and (effect.interrupts or effect.sleeps):
        actor.intent = None
        world.emit(Notice(actor, Message("lost-spell"), "fight", readers="room", urgent=True))
    windup = actor.combat.windup
    if windup and (effect.sleeps or (windup.answer == "stop" and stops_windups(effect))):
        interrupt_windup(world, actor, source)


def interrupt_windup(world: World, actor: Actor, stopper: Actor | None) -> None:
    """Count an interruption of the actor's wind-up, and stop it once enough fighters have."""
    windup = actor.combat.windup
    if windup is None or (stopper and stopper.id in windup.interrupted_by):
        return
    left = windup.interruptions - len(windup.interrupted_by) - 1
    if not left:
        stop_windup(world, actor, stopper)
    elif stopper and stopper is not actor:
        actor.combat.windup = windup._replace(interrupted_by=(*windup.interrupted_by, stopper.id))
        world.emit(InterruptedPartly(stopper, actor, windup.move, left))


def stop_windup(world: World, actor: Actor, stopper: Actor | None) -> None:
    """Cancel the actor's wind-up, and bring its next turn to at most one swing from now.

    The move's cooldown stays spent.
    """
    windup, actor.combat.windup = actor.combat.windup, None
    if windup is None:
        return
    world.timers.cancel("windup", actor.id)
    actor.readiness.ready_at = min(actor.readiness.ready_at, world.tick + actor.stats.swing_ticks)
    world.timers.set(max(actor.readiness.ready_at, world.tick + 1), "turn", actor.id)
    if stopper and stopper is not actor:
        world.emit(Answered(stopper, actor, windup.move, windup.answer, "stop", right=True))
    world.emit(WindUpEnded(actor, windup.move, "stopped" if actor.combat.target else "dropped"))
