"""Checks the invariants of items and coins, between any two actions."""

from world.items.containers import DEEPEST_NESTING
from world.items.inventory import MOST_CARRIED
from world.items.locks import state_of
from world.items.placement import is_durable
from world.model.entities import Character, Corpse, Item
from world.model.facts.items import Gave, Stowed, Took, TookCoins
from world.places.instance_ending import INSTANCE
from world.rules.item_holders import (
    containers_around,
    count_in,
    everything_in,
    outermost_holder,
    pounds_in,
)
from world.stories.item_exchange import STORY

COIN_SOURCES, COIN_SINKS = {"kit", "loot", "spawn"}, {"death", "decay", "refill"}
ITEM_SOURCES = {"kit", "loot", "corpse", "spawn", "shop"}
ITEM_SINKS = {"potion", "decay", "shelf", "refill"}


def all_items(play):
    """Return every item in the world, with those of players who are logged out."""
    bearers = dict.fromkeys((*getattr(play, "players", ()), *play.world.actors.values()))
    return [
        item for place in (*bearers, *play.world.rooms.values()) for item in everything_in(place)
    ]


def check_items(play, timers):
    world, items = play.world, all_items(play)
    assert len({item.id for item in items}) == len(items) == world.ledger.item_flow.total()
    purses = [player.progress.coins for player in play.players] + [item.coins for item in items]
    assert sum(purses) == world.ledger.coin_flow.total() and min(purses) >= 0
    for cause, amount in world.ledger.item_flow.items():
        assert not amount or cause in (
            STORY,
            INSTANCE,
            *(ITEM_SOURCES if amount > 0 else ITEM_SINKS),
        )
    for cause, amount in world.ledger.coin_flow.items():
        assert not amount or cause in (
            "shop",
            STORY,
            INSTANCE,
            *(COIN_SOURCES if amount > 0 else COIN_SINKS),
        )
    for item in items:
        _check_place(item, timers)
    for player in play.players:
        assert player.equipment == {item.slot: item for item in player.items.values() if item.slot}
        assert count_in(player) <= MOST_CARRIED
    for fact in play.facts:
        _check_fact(world, fact)
    _check_stored(play, items)


def _check_place(item, timers):
    assert item.holder.items[item.id] is item
    assert (item.decays_at is not None) == (("decay", item.id) in timers)
    assert item.slot is None or (
        item.slot in item.type.places and isinstance(item.holder, Character)
    )
    if isinstance(item.holder, Item):
        assert (
            len(containers_around(item)) + bool(item.type.definition.container) <= DEEPEST_NESTING
        )
        # What is carried never decays, and what is in a dropped bag has no time of its own.
        assert item.decays_at is None or not is_durable(item.holder)
    if item.coins:
        assert not is_durable(item)  # The store keeps no coins in an item.


def _check_fact(world, fact):
    if isinstance(fact, Took | TookCoins) and (source := fact.source):
        assert state_of(world, source) == "open"
        if isinstance(source, Corpse) and world.tick < source.owned_until:
            assert fact.actor.name in source.owners
    elif isinstance(fact, Stowed):
        assert is_durable(fact.item) and state_of(world, fact.container) == "open"
        assert pounds_in(fact.container) <= fact.container.type.definition.container.holds
    elif isinstance(fact, Gave):
        assert fact.item.holder is fact.target and fact.item.id not in fact.actor.offered


def _container_location(container):
    """Return what the stored row of a contained item repeats: the owner or room, and the decay."""
    place = outermost_holder(container)
    decays = [
        each.decays_at for each in (container, *containers_around(container)) if each.decays_at
    ]
    return place.name if isinstance(place, Character) else place.id, is_durable(container), decays


def _row_of(item):
    """Return the item as the database stores it. Its owner is a name, since ids change at login."""
    holder = item.holder
    if isinstance(holder, Item):
        place = holder.id, _container_location(holder)
    else:
        place = holder.name if isinstance(holder, Character) else holder.id
    return place, item.slot, item.state, item.decays_at


def _check_stored(play, items):
    stored, world = play.history.stored_items, play.world
    for item in world.ledger.moved_items.values():
        stored.pop(item.id, None)
        if is_durable(item):
            stored[item.id] = _row_of(item)
    world.ledger.moved_items.clear()
    assert stored == {item.id: _row_of(item) for item in items if is_durable(item)}
