"""Lists, counts and weighs the items in a holder, which is a room, an actor or another item."""

from collections.abc import Callable, Iterator
from decimal import Decimal

from world.model.entities import Actor, Corpse, Item, Room

Holder = Actor | Room | Item


def everything_in(holder: Holder) -> Iterator[Item]:
    """Yield the holder's items at any depth, each container before its contents."""
    for item in holder.items.values():
        yield item
        if item.items:
            yield from everything_in(item)


def count_in(holder: Holder) -> int:
    """Count the holder's items at any depth."""
    return len(holder.items) + sum([count_in(item) for item in holder.items.values() if item.items])


def pounds_in(holder: Holder) -> Decimal:
    return sum(map(weight_of, holder.items.values()), Decimal(0))


def weight_of(item: Item) -> Decimal:
    """Return the item's weight in pounds, with its contents."""
    return item.type.pounds + pounds_in(item) if item.items else item.type.pounds


def items_within(holder: Holder, looks_into: Callable[[Item], bool]) -> list[Item]:
    """Return the holder's items, then the contents of the containers that `looks_into` accepts."""
    found = list(holder.items.values())
    for item in holder.items.values():
        if item.items and looks_into(item):
            found += items_within(item, looks_into)
    return found


def containers_around(item: Item) -> list[Item]:
    """Return the containers that the item is inside, the innermost first."""
    return [item.holder, *containers_around(item.holder)] if isinstance(item.holder, Item) else []


def outermost_holder(holder: Holder | None) -> Actor | Room | None:
    """Return the actor or room that the holder is, or is inside at any depth."""
    while isinstance(holder, Item):
        holder = holder.holder
    return holder


def can_hold(item: Item) -> bool:
    """Return whether the item is a container or a corpse, or has anything in it.

    A bag that a builder has turned into a plain item can therefore still be emptied.
    """
    return bool(item.type.definition.container or item.items) or isinstance(item, Corpse)
