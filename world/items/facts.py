"""What is done with items and coins."""

from typing import NamedTuple

from world.entities import Actor, Item


class Took(NamedTuple):
    actor: Actor
    item: Item
    source: Item | None


class TookCoins(NamedTuple):
    actor: Actor
    coins: int
    source: Item


class GotShare(NamedTuple):
    """Of coins that one of its group took."""

    actor: Actor
    coins: int


class Dropped(NamedTuple):
    actor: Actor
    item: Item


class Stowed(NamedTuple):
    actor: Actor
    item: Item
    container: Item


class Offered(NamedTuple):
    actor: Actor
    target: Actor
    item: Item


class Gave(NamedTuple):
    actor: Actor
    target: Actor
    item: Item


class GaveCoins(NamedTuple):
    actor: Actor
    target: Actor
    coins: int


class Equipped(NamedTuple):
    actor: Actor
    item: Item
    slot: str


class Unequipped(NamedTuple):
    actor: Actor
    item: Item
    slot: str | None


class PutAwayMisfit(NamedTuple):
    actor: Actor
    item: Item


class Drank(NamedTuple):
    """With what it regained; None for what the potion does not restore."""

    actor: Actor
    item: Item
    health: int | None
    essence: int | None


class Bought(NamedTuple):
    actor: Actor
    item: Item
    coins: int


class Sold(NamedTuple):
    actor: Actor
    item: Item
    coins: int


class Conjured(NamedTuple):
    """A builder set so many of these on the ground."""

    actor: Actor
    item: Item
    number: int


Handling = (
    Took | TookCoins | Dropped | Stowed | Offered | Gave | Equipped | Unequipped | Bought | Sold
)


class HandledMany(NamedTuple):
    """What others saw of one command that handled several things."""

    actor: Actor
    deeds: tuple[Handling, ...]
