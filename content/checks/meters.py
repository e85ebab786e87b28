"""Warns of drains that no one can survive or escape, and of meters that are named in vain."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

from content.catalog.catalog import Catalog, zone_of
from content.catalog.defaults import creature_type
from content.checks import ContentWarning, check_catalog, check_each, definition_warning
from content.checks.reachability import Exploration
from content.schema.conditions import Condition
from content.schema.creatures import CreatureDef
from content.schema.items import ItemDef
from content.schema.meters import ESSENCE, Drain, Meter
from content.schema.reactions import ReactingModel, Step

_CATEGORY = "deadly drains"


@check_catalog
def deadly_drains(catalog: Catalog) -> Iterator[ContentWarning]:
    """A drain that no one can avoid, and that kills at its first pulse, has no way out, takes
    from a meter that nothing restores, or is in the room where the dead wake.
    """
    deadly = {meter_id: meter for meter_id, meter in catalog.base.meters.items() if meter.can_kill}
    if not deadly:
        return
    obtainable = Exploration(catalog).found
    for meter_id, meter in deadly.items():
        drains = {
            room_id: drain
            for room_id in catalog.rooms
            if (drain := catalog.drains_in(room_id).get(meter_id))
            and all(_always_holds(one, obtainable) for one in drain.conditions)
        }
        warned = set()
        for room_id, problem in _problems(catalog, meter_id, meter, drains):
            warning = _drain_warning(catalog, room_id, meter_id, problem)
            if (warning.zone, warning.location) not in warned:  # A zone's drain is reported once.
                warned.add((warning.zone, warning.location))
                yield warning


def _always_holds(condition: Condition, obtainable: set[str]) -> bool:
    """Return whether no player can make a condition false, as when a suit is nowhere to be had."""
    needs_item = condition.negated and condition.subject in ("wearing", "wielding", "carrying")
    return condition == Condition() or (needs_item and condition.name not in obtainable)


def _problems(
    catalog: Catalog, meter_id: str, meter: Meter, drains: dict[str, Drain]
) -> Iterator[tuple[str, str]]:
    """Yield each room whose unavoidable drain dooms a player, with the reason."""
    if not drains:
        return
    assert meter.empty
    growth = catalog.base.growth
    most, health = (
        meter.character_max.at(growth.highest_level),
        growth.health.at(growth.highest_level),
    )
    is_restored = _is_restored(catalog, meter_id)
    # Where every room drains a meter, as with hunger, players are meant to live on supplies.
    lives_on_supplies = is_restored and len(drains) == len(catalog.rooms)
    escapable = _rooms_with_a_way_out(catalog, drains)
    for room_id, drain in drains.items():
        if drain.amount.of(most) >= most and meter.empty.damage.of(health) >= health:
            yield room_id, "its first pulse empties the meter and kills"
        elif room_id not in escapable and not lives_on_supplies:
            yield room_id, "no exit leads to a room without it"
        elif not (meter.regain or is_restored):
            yield room_id, "the meter has no `regain`, and no potion or step restores it"
        elif room_id == catalog.recall_room and not lives_on_supplies:
            yield room_id, "the dead wake there, so an idle player dies again and again"


def _steps_of(owner: ReactingModel) -> Iterator[Step]:
    return (step for reaction in owner.reactions for step in reaction.do)


def _is_restored(catalog: Catalog, meter_id: str) -> bool:
    """Return whether any potion or step adds to a player's meter."""
    if any(item.potion and meter_id in item.potion.restores for item in catalog.items.values()):
        return True
    owners: Iterable[ReactingModel] = chain(
        catalog.zones.values(),
        catalog.rooms.values(),
        catalog.creatures.values(),
        catalog.items.values(),
    )
    steps = (step for owner in owners for step in _steps_of(owner))
    changes = (step.meters.get(meter_id) for step in steps if step.meters)
    return any(change and change.number > 0 for change in changes)


def _rooms_with_a_way_out(catalog: Catalog, draining: dict[str, Drain]) -> set[str]:
    """Return the draining rooms from which exits or `send` steps lead to one that is not."""
    leading_to: defaultdict[str, list[str]] = defaultdict(list)
    for room_id in draining:
        room = catalog.rooms[room_id]
        sends = (step.send for step in _steps_of(room) if step.send)
        for beyond in chain(room.exits.values(), sends):
            leading_to[beyond].append(room_id)
    frontier = [room_id for room_id in leading_to if room_id not in draining]
    escapable: set[str] = set()
    while frontier:
        found = set(leading_to.pop(frontier.pop(), ())) - escapable
        escapable |= found
        frontier += found
    return escapable


def _drain_warning(catalog: Catalog, room_id: str, meter_id: str, problem: str) -> ContentWarning:
    """Return a warning at the drain's own line, which is in the room or at the top of its zone."""
    message = f"no one can survive the drain of `{meter_id}` in `{room_id}`: {problem}"
    if meter_id in (catalog.rooms[room_id].drains or ()):
        return definition_warning(_CATEGORY, message, "rooms", room_id, "drains", meter_id)
    return ContentWarning(_CATEGORY, message, zone_of(room_id), ("drains", meter_id))


@check_each("creatures")
def meters_that_a_creature_lacks(
    catalog: Catalog, creature_id: str, creature: CreatureDef
) -> Iterator[ContentWarning]:
    """A creature's tactic or reaction that reads or changes a meter that it does not have."""
    conditions = chain(
        (tactic.condition for tactic in creature.tactics),
        *(reaction.conditions for reaction in creature.reactions),
    )
    named = [condition.meter for condition in conditions if condition.subject == "meter"]
    named += (meter_id for step in _steps_of(creature) for meter_id in step.own_meters or ())
    if not named:
        return
    own = creature_type(creature_id, creature, catalog.base, catalog.moves).meters
    for meter_id in dict.fromkeys(named):
        if meter_id not in own:
            message = (
                f"`{creature_id}` has no {meter_id}; give it `meters: {meter_id}`, "
                f"or read the player's with `target {meter_id} below 50%`"
            )
            yield definition_warning("meters that are missing", message, "creatures", creature_id)


@check_each("items")
def potions_of_missing_essence(
    catalog: Catalog, item_id: str, item: ItemDef
) -> Iterator[ContentWarning]:
    """A potion that restores `essence` in a world that has none."""
    if item.potion and item.potion.essence and ESSENCE not in catalog.base.meters:
        message = f"`{item_id}` restores essence, but this world has no such meter"
        yield definition_warning(
            "meters that are missing", message, "items", item_id, "potion", "essence"
        )
