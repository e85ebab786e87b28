"""What is inside what. A room, an actor and an item all hold items in the same way."""

from collections.abc import Callable, Iterator
from decimal import Decimal

from world.model.entities import Actor, Corpse, Item, Room

Holder = Actor | Room | Item


def everything_in(holder: Holder) -> Iterator[Item]:
    """At any depth, each container before its contents."""
    for item in holder.items.values():
        yield item
        if item.items:
            yield from everything_in(item)


def count_in(holder: Holder) -> int:
    return len(holder.items) + sum([count_in(item) for item in holder.items.values() if item.items])


def pounds_in(holder: Holder) -> Decimal:
    return sum(map(weight_of, holder.items.values()), Decimal(0))


def weight_of(item: Item) -> Decimal:
    return item.type.pounds + pounds_in(item) if item.items else item.type.pounds


def found_in(holder: Holder, looks_into: Callable[[Item], bool]) -> list[Item]:
    """What it holds, and after that what is in those containers that are looked into."""
    found = list(holder.items.values())
    for item in holder.items.values():
        if item.items and looks_into(item):
            found += found_in(item, looks_into)
    return found


def enclosing(item: Item) -> list[Item]:
    """The containers around it, the innermost first."""
    return [item.holder, *enclosing(item.holder)] if isinstance(item.holder, Item) else []


def outermost_holder(holder: Holder | None) -> Actor | Room | None:
    while isinstance(holder, Item):
        holder = holder.holder
    return holder


def can_hold(item: Item) -> bool:
    """What a builder has made no longer a container still gives up what is in it."""
    return bool(item.type.definition.container or item.items) or isinstance(item, Corpse)
