"""Reads, changes and spends an actor's meters, such as essence or oxygen, and times their pulses.

A meter has a timer only while something may drain it, it is regaining, or being empty harms its
owner. `world.stories.meter_drains` runs that timer. A meter that regains by rest does so at its
owner's ordinary pulse, with health.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache

from content.schema.base import Base
from content.schema.meters import Drain, Meter, Quantity
from world.model.empty_mapping import EMPTY
from world.model.entities import Actor
from world.model.world import World

Cost = Mapping[str, int]
"""The points to take from each meter."""


def points_in(actor: Actor, meter_id: str) -> int:
    """Return the points in a meter, or 0 if the actor has no such meter."""
    return actor.meters[meter_id] if meter_id in actor.stats.max_meters else 0


def meters_of(base: Base, actor: Actor) -> Iterator[tuple[str, Meter]]:
    """Yield the id and the definition of each meter that the actor has."""
    for meter_id in actor.stats.max_meters:
        # During a reload, an actor may still have a meter that the world has dropped.
        if meter := base.meters.get(meter_id):
            yield meter_id, meter


def is_full(actor: Actor, meter_id: str) -> bool:
    """Return whether a meter has no room for more, as is so of one that the actor lacks."""
    return points_in(actor, meter_id) == actor.stats.max_meters.get(meter_id, 0)


def quarter(points: int, maximum: int) -> int:
    """Return which quarter of a meter the points reach, from 0 for the lowest to 3."""
    return min(3, 4 * points // max(1, maximum))


def unaffordable(actor: Actor, cost: Cost) -> str | None:
    """Return the id of a meter that has too little to pay the cost, or None if all have enough."""
    for meter_id, points in cost.items():
        if points_in(actor, meter_id) < points:
            return meter_id
    return None


def times_affordable(actor: Actor, cost: Cost) -> float:
    """Return how many times in a row the actor can pay a cost, which is infinite if it is free."""
    times = (points_in(actor, meter_id) // points for meter_id, points in cost.items() if points)
    return min(times, default=math.inf)


def shortfall_words(world: World, actor: Actor, cost: Cost, meter_id: str) -> dict[str, object]:
    """Return the words of a refusal to pay a cost from a meter that has too little."""
    name = world.base.meter_name(meter_id)
    return {"meter": name, "cost": cost[meter_id], "left": points_in(actor, meter_id)}


def change_meter(world: World, actor: Actor, meter_id: str, points: int) -> int:
    """Add points to a meter, or take them if negative, within its bounds. Return the change."""
    maximum = actor.stats.max_meters.get(meter_id)
    if maximum is None:
        return 0
    meters = actor.meters
    before = meters[meter_id]
    after = before + points
    if not 0 <= after <= maximum:
        after = 0 if after < 0 else maximum
    if after != before:
        actor.meters = {**meters, meter_id: after}
        schedule_meter(world, actor, meter_id)
        if actor.combat.target is None and after < before:
            world.start_pulse(actor)
    return after - before


def change_meters(world: World, actor: Actor, changes: Mapping[str, Quantity]) -> None:
    """Change each meter by a number of points, or by a percentage of its maximum."""
    for meter_id, change in changes.items():
        change_meter(world, actor, meter_id, change.of(actor.stats.max_meters.get(meter_id, 0)))


def spend(world: World, actor: Actor, cost: Cost, times: int = 1) -> None:
    """Take a cost from the actor's meters, or as much of it as they hold."""
    for meter_id, points in cost.items():
        change_meter(world, actor, meter_id, -points * times)


def fill_meters(actor: Actor, meter_ids: Iterable[str] | None = None) -> None:
    """Fill these meters, or all that the actor has."""
    full = actor.stats.max_meters
    if meter_ids is not None:
        full = {meter_id: full[meter_id] for meter_id in meter_ids}
    actor.meters = {**actor.meters, **full}


def set_meter_maximums(actor: Actor, maximums: Mapping[str, int]) -> None:
    """Give the actor these meters. A new one starts full, and none holds more than its maximum."""
    actor.stats.max_meters = _shared(tuple(maximums.items())) if maximums else EMPTY
    for meter_id, maximum in maximums.items():
        if actor.meters.get(meter_id, maximum + 1) > maximum:
            actor.meters = {**actor.meters, meter_id: maximum}


_shared: Callable[[tuple[tuple[str, int], ...]], Mapping[str, int]] = lru_cache(maxsize=1024)(dict)
"""Makes a dictionary that all who have the same maximums share, to save memory."""


def effect_drains(actor: Actor, meter_id: str) -> list[Drain]:
    """Return the drains that the actor's effects have on a meter."""
    found = []
    for active in actor.effects.values():
        if drain := active.definition.drains.get(meter_id):
            found.append(drain)
    return found


def drains_on(actor: Actor, meter_id: str) -> list[Drain]:
    """Return the drains of the actor's room and effects on a meter, whatever their conditions."""
    of_room = actor.room.drains.get(meter_id)
    return [*([of_room] if of_room else []), *effect_drains(actor, meter_id)]


def schedule_meter(world: World, actor: Actor, meter_id: str) -> None:
    """Start a meter's timer, if its next pulse may have something to do."""
    meter, points = world.base.meters.get(meter_id), actor.meters[meter_id]
    if meter and (
        (meter.regains_by_pulse and points < actor.stats.max_meters[meter_id])
        or (not points and meter.empty)
        or meter_id in actor.readiness.drained
        or meter_id in actor.room.drains
        or (actor.effects and effect_drains(actor, meter_id))
    ):
        world.timers.start(world.tick + world.tables.timing.pulse, "meter", (actor.id, meter_id))


def schedule_meters(world: World, actor: Actor) -> None:
    """Start the timer of each of the actor's meters that needs one."""
    for meter_id in actor.stats.max_meters:
        schedule_meter(world, actor, meter_id)
    if actor.combat.target is None:
        _settle_fight_meters(world, actor)


def _settle_fight_meters(world: World, actor: Actor) -> None:
    """Bring an idle actor's fight meters toward their starting points, as after a login."""
    for meter_id, start in world.base.fight_meters.items():
        maximum, points = actor.stats.max_meters.get(meter_id, 0), points_in(actor, meter_id)
        if points > start:
            change_meter(world, actor, meter_id, start - points)
        elif points < min(start, maximum):
            world.timers.start(world.tick + world.tables.timing.breather, "breather", actor.id)


# Time in a draining room is counted exactly, by a timer that pauses outside it. Otherwise a player
# could step out for the instant of each pulse, and both dodge the drain and regain.


def resume_room_drains(world: World, actor: Actor) -> None:
    """Time the drains of a room that the actor has entered, counting its earlier time in one."""
    exposure = dict(actor.readiness.exposure)
    for meter_id in _drained_by_room_alone(actor):
        ticks = world.tables.timing.pulse - exposure.pop(meter_id, 0)
        world.after(max(1, ticks), "meter", (actor.id, meter_id))
    actor.readiness.exposure = exposure or EMPTY


def pause_room_drains(world: World, actor: Actor) -> None:
    """Note how long a room that the actor is leaving has drained it since the last pulse."""
    pulse, exposure = world.tables.timing.pulse, dict(actor.readiness.exposure)
    for meter_id in _drained_by_room_alone(actor):
        due = world.timers.due_at("meter", (actor.id, meter_id))
        if due is not None and (ticks := pulse - (due - world.tick)) > 0:
            exposure[meter_id] = ticks
        world.after(pulse, "meter", (actor.id, meter_id))
    actor.readiness.exposure = exposure or EMPTY


def _drained_by_room_alone(actor: Actor) -> list[str]:
    """Return the meters that the actor's room drains. An effect's drain must never be paused."""
    return [
        meter_id
        for meter_id in actor.room.drains
        if meter_id in actor.stats.max_meters and not effect_drains(actor, meter_id)
    ]
