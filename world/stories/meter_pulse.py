"""The pulse of a meter: it is drained or it regains, and if it is empty its owner suffers."""

from content.schema.meters import WhenEmpty
from world.fight_state.effects import apply_effects
from world.fighting.health import hurt
from world.model.empty import EMPTY
from world.model.entities import Actor, Character, Creature
from world.model.facts.fighting import Deprived, MeterDraining, Recovered
from world.model.world import World
from world.rules.meters import change_meter, drains_on, schedule_meter
from world.stories.requirements import all_hold


def meter_pulse(world: World, actor_id: int, meter_id: str) -> None:
    """Run one pulse of a meter. The next is scheduled only while there is more to do."""
    actor, meter = world.actors.get(actor_id), world.base.meters.get(meter_id)
    if actor is None or meter is None or meter_id not in actor.stats.max_meters:
        return
    maximum = actor.stats.max_meters[meter_id]
    drained = points_drained(world, actor, meter_id)
    _note_draining(world, actor, meter_id, drained > 0)
    points = -drained or meter.regain_per_pulse.of(maximum)
    if change_meter(world, actor, meter_id, points) and isinstance(actor, Character):
        world.emit(Recovered(actor, actor.health))
    schedule_meter(world, actor, meter_id)
    if meter.empty and not actor.meters[meter_id] and not _is_immune(actor):
        _suffer(world, actor, meter_id, meter.empty)


def _is_immune(actor: Actor) -> bool:
    return actor.unseen or (isinstance(actor, Creature) and actor.type.protected)


def points_drained(world: World, actor: Actor, meter_id: str) -> int:
    """Return what the drains whose conditions hold take from a meter at this pulse."""
    if _is_immune(actor):
        return 0
    player = actor if isinstance(actor, Character) else None
    creature = actor if isinstance(actor, Creature) else None
    return sum(
        drain.amount.of(actor.stats.max_meters[meter_id])
        for drain in drains_on(actor, meter_id)
        if all_hold(world, drain.conditions, actor.room, player, creature)
    )


def _note_draining(world: World, actor: Actor, meter_id: str, is_draining: bool) -> None:
    """Record whether a meter is being drained, and report it when that begins."""
    readiness = actor.readiness
    if is_draining and meter_id not in readiness.drained:
        readiness.drained += (meter_id,)
        world.emit(MeterDraining(actor, meter_id))
    elif not is_draining:
        readiness.drained = tuple(other for other in readiness.drained if other != meter_id)
        # A whole pulse has passed outside any draining room, so the time inside one is forgiven.
        exposure = {key: ticks for key, ticks in readiness.exposure.items() if key != meter_id}
        readiness.exposure = exposure or EMPTY


def _suffer(world: World, actor: Actor, meter_id: str, empty: WhenEmpty) -> None:
    damage = min(actor.health, empty.damage.of(actor.stats.max_health))
    world.emit(Deprived(actor, meter_id, empty.says, damage))
    if not damage or hurt(world, actor, damage, None):
        apply_effects(world, actor, empty.effects)
