"""Reaching into chests, bags and corpses, and putting things in them."""

from content.schema.values import TICKS_PER_SECOND
from content.text.phrases import listed
from world.items.locks import can_open, ensure_open, state_of
from world.items.placement import is_durable, move_item, start_decay
from world.model.entities import Character, Corpse, Item, Room
from world.model.facts.items import Stowed
from world.model.refusal import Refusal
from world.model.world import World
from world.rules.item_holders import (
    Holder,
    containers_around,
    count_in,
    items_within,
    outermost_holder,
    pounds_in,
    weight_of,
)
from world.rules.restrictions import check_able
from world.rules.sight import can_see
from world.rules.unit_messages import seconds_amount

DEEPEST_NESTING = 3
"""How many containers may be one inside another. Three is a purse in a bag in a chest."""
MOST_IN_A_CONTAINER = 100
MOST_ON_A_FLOOR = 1000


def is_claimed_by_others(world: World, character: Character, item: Item) -> bool:
    """Return whether the item is a corpse that only other players may loot for now."""
    return (
        isinstance(item, Corpse)
        and world.tick < item.owned_until
        and character.name not in item.owners
    )


def check_reach(world: World, character: Character, holder: Item) -> None:
    """Refuse if the holder, or a container around it, is locked or is another player's kill."""
    check_able(character, "acting")
    for each in (holder, *containers_around(holder)):
        if isinstance(each, Corpse) and is_claimed_by_others(world, character, each):
            wait = seconds_amount(-((world.tick - each.owned_until) // TICKS_PER_SECOND))
            owners = listed(sorted(each.owners)[:3])
            raise Refusal("corpse-claimed", corpse=each.name, owners=owners, wait=wait)
        if not can_open(world, character, each):
            raise Refusal("open-locked", thing=each.definite_name)


def open_to_reach(world: World, character: Character, holder: Item) -> None:
    """Check that the character may reach into the holder, and open it and all around it.

    Every action that takes from a container or puts into one calls this.
    """
    check_reach(world, character, holder)
    for each in reversed((holder, *containers_around(holder))):
        ensure_open(world, character, each)


def visible_in(world: World, holder: Holder) -> list[Item]:
    """Return the holder's items, and those inside its open containers."""
    return items_within(holder, lambda container: state_of(world, container) == "open")


def visible_on_ground(world: World, character: Character) -> list[Item]:
    """Return the items that the character sees on the ground, and in open containers there."""
    return visible_in(world, character.room) if can_see(character) else []


def reachable_in(world: World, character: Character, holder: Holder) -> list[Item]:
    """Return the holder's items, and those inside containers that the character can open."""
    return items_within(holder, lambda container: can_open(world, character, container))


def check_floor_has_room(room: Room, item: Item) -> None:
    if count_in(room) + count_in(item) >= MOST_ON_A_FLOOR:
        raise Refusal("floor-full")


def _nesting_of(item: Item) -> int:
    """Return how many levels of container the item has, counting itself."""
    if item.items:
        return 1 + max(map(_nesting_of, item.items.values()))
    return 1 if item.type.definition.container else 0


def _check_fits(item: Item, container: Item) -> None:
    around = [container, *containers_around(container)]
    if item in around:
        raise Refusal("put-inside-itself", item=item.definite_name)
    if len(around) + _nesting_of(item) > DEEPEST_NESTING:
        raise Refusal("put-too-deep", most=DEEPEST_NESTING)
    already_in = containers_around(item)
    for each in (each for each in around if each not in already_in):
        definition = each.type.definition.container
        if definition is None:
            raise Refusal("put-not-container", container=each.definite_name)
        if count_in(each) + count_in(item) >= MOST_IN_A_CONTAINER:
            raise Refusal("put-too-many", container=each.definite_name, most=MOST_IN_A_CONTAINER)
        if pounds_in(each) + weight_of(item) > definition.holds:
            raise Refusal("put-too-heavy", item=item.definite_name, container=each.definite_name)


def put(world: World, character: Character, item: Item, container: Item) -> None:
    """Put an item into a container. On the ground, it then decays as if it had been dropped now."""
    check_reach(world, character, container)
    _check_fits(item, container)
    place = outermost_holder(container)
    if isinstance(place, Room):
        check_floor_has_room(place, item)
    open_to_reach(world, character, container)
    in_a_fixture = not is_durable(container)
    move_item(world, item, container, world.tables.timing.item_decay if in_a_fixture else None)
    if container.decays_at is not None:
        start_decay(world, container, world.tables.timing.item_decay)
    world.emit(Stowed(character, item, container))
