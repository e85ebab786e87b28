"""The pulse of a meter: it is drained or it regains, and if it is empty its owner suffers."""

from content.schema.meters import WhenEmpty
from content.text.messages import Message
from world.fight_state.effects import apply_effects
from world.fighting.health import hurt
from world.model.entities import Actor, Character, Creature
from world.model.facts import Notice
from world.model.facts.fighting import Harmed, Recovered
from world.model.facts.stories import Narrated
from world.model.world import World
from world.rules.meters import change_meter, drains_on, quarter, schedule_meter
from world.stories.requirements import all_hold


def meter_pulse(world: World, actor_id: int, meter_id: str) -> None:
    """Run one pulse of a meter. The next is scheduled only while there is more to do."""
    actor, meter = world.actors.get(actor_id), world.base.meters.get(meter_id)
    if actor is None or meter is None or meter_id not in actor.stats.max_meters:
        return
    before, was_draining = actor.meters[meter_id], meter_id in actor.readiness.drained
    drained = points_drained(world, actor, meter_id)
    _note_draining(actor, meter_id, drained > 0)
    points = -drained or meter.regain_per_pulse.of(actor.stats.max_meters[meter_id])
    if change_meter(world, actor, meter_id, points) and isinstance(actor, Character):
        _report_change(world, actor, meter_id, before, was_draining)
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


def _report_change(
    world: World, character: Character, meter_id: str, before: int, was_draining: bool
) -> None:
    """Tell a player when a drain begins or passes a quarter, or a meter that can kill is full."""
    now, maximum = character.meters[meter_id], character.stats.max_meters[meter_id]
    name = world.base.meter_name(meter_id)
    world.emit(Recovered(character, character.health))
    if now < before and not (was_draining and quarter(now, maximum) == quarter(before, maximum)):
        warning = Message("meter-draining", meter=name, now=now, maximum=maximum)
        world.emit(Notice(character, warning, "danger"))
    elif now == maximum and world.base.meters[meter_id].can_kill:
        world.emit(Notice(character, Message("meter-full", meter=name), "good"))


def _note_draining(actor: Actor, meter_id: str, is_draining: bool) -> None:
    readiness = actor.readiness
    if is_draining and meter_id not in readiness.drained:
        readiness.drained += (meter_id,)
    elif not is_draining:
        readiness.drained = tuple(other for other in readiness.drained if other != meter_id)


def _suffer(world: World, actor: Actor, meter_id: str, empty: WhenEmpty) -> None:
    """Do to an actor what one pulse with an empty meter does."""
    if empty.says and isinstance(actor, Character):
        world.emit(Narrated(actor, actor, empty.says, (actor,)))
    elif empty.damage:
        name = world.base.meter_name(meter_id)
        world.emit(Notice(actor, Message("meter-empty", meter=name), "danger"))
    if damage := min(actor.health, empty.damage.of(actor.stats.max_health)):
        world.emit(Harmed(actor, damage, None, None))
        if not hurt(world, actor, damage, None):
            return
    apply_effects(world, actor, empty.effects)
