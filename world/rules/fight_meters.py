"""Meters that belong to one fight, such as poise and doses: how they are earned and reset.

Nothing is gained by breaking off and starting again, or by sparring with a harmless foe. So what a
fighter has saved is lost on leaving a fight or meeting a stronger foe, and what it has spent comes
back only with a victory or after a breather.
"""

from collections.abc import Mapping

from content.text.messages import Message
from world.model.entities import Actor, Creature
from world.model.facts import Notice
from world.model.facts.fighting import Recovered
from world.model.world import World
from world.rules.meters import change_meter, points_in
from world.rules.sides import allies_of


def _strength(foe: Actor) -> tuple[int, ...]:
    if isinstance(foe, Creature):
        return int(foe.type.boss), foe.level, foe.type.experience
    return 0, foe.level, 0


def meet_foe(world: World, actor: Actor, foe: Actor) -> None:
    """Note a foe of the actor's. If it is the strongest yet, what the actor has saved is lost."""
    if not actor.meters:
        return
    strength, earlier = _strength(foe), actor.combat.strongest_foe
    if strength <= earlier:
        return
    actor.combat.strongest_foe = strength
    for meter_id, start in world.base.fight_meters.items():
        if _drop_to(world, actor, meter_id, start) and earlier:
            name = world.base.meter_name(meter_id)
            world.emit(
                Notice(actor, Message("meter-unsettled", meter=name, points=start), "danger")
            )


def _drop_to(world: World, actor: Actor, meter_id: str, most: int) -> bool:
    """Lower a meter that holds more than `most`. Return whether it did."""
    excess = points_in(actor, meter_id) - most
    return excess > 0 and bool(change_meter(world, actor, meter_id, -excess))


def end_fight_meters(world: World, actor: Actor, broke_off: bool) -> None:
    """Reset the meters of an actor that has stopped fighting, now or else after a breather."""
    if not actor.meters:
        return
    for meter_id, start in world.base.fight_meters.items():
        _drop_to(world, actor, meter_id, start)
    targets = (ally.combat.target for ally in allies_of(actor))
    if broke_off or any(target and target.health for target in targets):
        world.after(world.tables.timing.breather, "breather", actor.id)
    elif not is_in_breather(world, actor):
        reset_fight_meters(world, actor)


def is_in_breather(world: World, actor: Actor) -> bool:
    """Return whether the actor has only lately left a fight unfinished."""
    return world.timers.due_at("breather", actor.id) is not None


def reset_fight_meters(world: World, actor: Actor) -> None:
    """Give an actor that is not fighting the points with which a fight starts."""
    if actor.combat.target:
        return
    changes = [
        change_meter(world, actor, meter_id, start - points_in(actor, meter_id))
        for meter_id, start in world.base.fight_meters.items()
    ]
    if any(changes):
        world.emit(Recovered(actor, actor.health))


def earn_by_turn(world: World, actor: Actor, before: Mapping[str, int], held_back: bool) -> None:
    """Pay an actor for a careful turn, in each meter that it has not spent from since `before`."""
    for meter_id, earnings in world.base.earned_meters.items():
        is_low = actor.readiness.held_aggression <= earnings.careful_up_to
        is_careful = held_back or (is_low and actor.room.rules.uses_aggression_and_aim)
        if is_careful and actor.meters.get(meter_id, 0) >= before.get(meter_id, 0):
            change_meter(world, actor, meter_id, earnings.careful_turn)


def earn_by_miss(world: World, actor: Actor, foe: Actor) -> None:
    """Pay an actor whom a foe has missed, unless it has faced a stronger foe in this fight."""
    if actor.meters and actor.combat.target and _strength(foe) >= actor.combat.strongest_foe:
        for meter_id, earnings in world.base.earned_meters.items():
            change_meter(world, actor, meter_id, earnings.foe_miss)
