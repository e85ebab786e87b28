"""Facts about items and coins."""

from collections.abc import Mapping

from combat.record import Record
from world.model.entities import Actor, Item


class Took(Record, frozen=True):
    """The actor took an item from `source`, or from the ground if that is None."""

    actor: Actor
    item: Item
    source: Item | None


class TookCoins(Record, frozen=True):
    actor: Actor
    coins: int
    source: Item


class GotShare(Record, frozen=True):
    """The actor got a share of the coins that a member of its group took."""

    actor: Actor
    coins: int


class Dropped(Record, frozen=True):
    actor: Actor
    item: Item


class Stowed(Record, frozen=True):
    """The actor put an item in a container."""

    actor: Actor
    item: Item
    container: Item


class Offered(Record, frozen=True):
    """The actor offered an item to the target, who has yet to accept it."""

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
    """The actor drank a potion and regained these amounts. None means that it restores none."""

    actor: Actor
    item: Item
    health: int | None
    meters: Mapping[str, int]
    """The points regained by each meter that the potion restores."""


class Bought(Record, frozen=True):
    actor: Actor
    item: Item
    coins: int


class Sold(Record, frozen=True):
    actor: Actor
    item: Item
    coins: int


class SpawnedItems(Record, frozen=True):
    """A builder made `number` copies of an item on the ground."""

    actor: Actor
    item: Item
    number: int


ItemHandling = (
    Took | TookCoins | Dropped | Stowed | Offered | Gave | Equipped | Unequipped | Bought | Sold
)


class HandledMany(Record, frozen=True):
    """One command handled several items. Onlookers are told this in place of each item's fact."""

    actor: Actor
    deeds: tuple[ItemHandling, ...]
