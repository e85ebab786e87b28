"""What is done with items and coins."""

from combat.record import Record
from world.model.entities import Actor, Item


class Took(Record, frozen=True):
    actor: Actor
    item: Item
    source: Item | None


class TookCoins(Record, frozen=True):
    actor: Actor
    coins: int
    source: Item


class GotShare(Record, frozen=True):
    """Of coins that one of its group took."""

    actor: Actor
    coins: int


class Dropped(Record, frozen=True):
    actor: Actor
    item: Item


class Stowed(Record, frozen=True):
    actor: Actor
    item: Item
    container: Item


class Offered(Record, frozen=True):
    actor: Actor
    target: Actor
    item: Item


class Gave(Record, frozen=True):
    actor: Actor
    target: Actor
    item: Item


class GaveCoins(Record, frozen=True):
    actor: Actor
    target: Actor
    coins: int


class Equipped(Record, frozen=True):
    actor: Actor
    item: Item
    slot: str


class Unequipped(Record, frozen=True):
    actor: Actor
    item: Item
    slot: str | None


class Drank(Record, frozen=True):
    """With what it regained; None for what the potion does not restore."""

    actor: Actor
    item: Item
    health: int | None
    essence: int | None


class Bought(Record, frozen=True):
    actor: Actor
    item: Item
    coins: int


class Sold(Record, frozen=True):
    actor: Actor
    item: Item
    coins: int


class SpawnedItems(Record, frozen=True):
    """A builder set so many of these on the ground."""

    actor: Actor
    item: Item
    number: int


ItemHandling = (
    Took | TookCoins | Dropped | Stowed | Offered | Gave | Equipped | Unequipped | Bought | Sold
)


class HandledMany(Record, frozen=True):
    """What others saw of one command that handled several things."""

    actor: Actor
    deeds: tuple[ItemHandling, ...]
