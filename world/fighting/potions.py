"""Drinking potions."""

from content.schema.items import Potion
from world.fight_state.effects import apply_effects, end_effects
from world.fighting.health import heal
from world.items.containers import open_to_reach
from world.items.placement import destroy_item
from world.model.entities import Actor, Character, Item
from world.model.facts.items import (
    Drank,
)
from world.model.refusal import Refusal
from world.model.world import World
from world.rules.expeditions import may_drink, run_member
from world.rules.fight_meters import is_in_breather
from world.rules.meters import Cost, change_meter, is_full, spend, unaffordable
from world.rules.restrictions import check_able


def would_help(drinker: Actor, potion: Potion) -> bool:
    """Return whether the potion has effects, or would cure, heal or restore a meter."""
    would_cure = potion.cures and drinker.effect_with("harmful")
    return bool(potion.effects or would_cure or would_refill(drinker, potion))


def cost_of_drinking(world: World, drinker: Actor, potion: Potion) -> Cost:
    """Return what a potion takes from a character's meters, which limits healing in a fight."""
    cost = world.tables.stakes.healing_cost
    if not (cost and isinstance(drinker, Character)):
        return {}
    regenerates = any(world.base.effects[name].health_per_pulse > 0 for name in potion.effects)
    is_healing = potion.heals or potion.restores or regenerates
    is_in_fight = drinker.combat.target or is_in_breather(world, drinker)
    return cost if is_healing and is_in_fight else {}


def quaff(world: World, drinker: Actor, item: Item) -> None:
    """Drink a potion, opening the bag that it is in. In a fight, this delays the next swing."""
    potion = item.type.definition.potion
    if potion is None:
        raise Refusal("drink-not-potion", item=item.definite_name)
    if not may_drink(drinker, item):
        raise Refusal("expedition-only-doses")
    if not would_help(drinker, potion):
        raise Refusal("drink-no-need", item=item.definite_name)
    if drinker.combat.target and drinker.readiness.may_drink_at > world.tick:
        raise Refusal("drink-too-soon")
    cost = cost_of_drinking(world, drinker, potion)
    if unaffordable(drinker, cost):
        raise Refusal("drink-cannot-pay")
    check_able(drinker, "acting")
    if isinstance(drinker, Character) and isinstance(item.holder, Item):
        open_to_reach(world, drinker, item.holder)
    destroy_item(world, item, "potion")
    spend(world, drinker, cost)
    if drinker.combat.target:
        drinker.readiness.may_drink_at = world.tick + drinker.stats.swing_ticks
        drinker.readiness.ready_at = (
            max(drinker.readiness.ready_at, world.tick) + drinker.stats.swing_ticks
        )
    health = drinker.health
    heal(drinker, world.dice.within(potion.heals) if potion.heals else 0)
    healed = drinker.health - health if potion.heals else None
    if member := run_member(drinker):
        member.mendable_to = min(drinker.stats.max_health, member.mendable_to + (healed or 0))
    regained = {
        meter_id: change_meter(world, drinker, meter_id, world.dice.within(points))
        for meter_id, points in potion.restores.items()
        if meter_id in world.base.meters
    }
    world.emit(Drank(drinker, item, healed, regained))
    if potion.cures:
        end_effects(world, drinker, "harmful")
    apply_effects(world, drinker, potion.effects)


def would_refill(drinker: Actor, potion: Potion) -> bool:
    """True if the potion restores health or a meter that the drinker lacks."""
    return bool(
        (potion.heals and drinker.health < drinker.stats.max_health)
        or not all(is_full(drinker, meter_id) for meter_id in potion.restores)
    )
