"""The models of an item and its uses: weapon, armor, potion and container."""

from functools import cached_property
from typing import Annotated, Self

from annotated_types import Interval
from pydantic import model_validator

from combat.dice import Span
from content.schema.ids import (
    DamageTypeId,
    EffectId,
    MaterialId,
    MeterId,
    SlotId,
    StyleId,
)
from content.schema.locks import Lock, LockState
from content.schema.meters import ESSENCE
from content.schema.perks import Perk
from content.schema.plugin_fields import ExtensibleModel
from content.schema.reactions import (
    ItemReactions,
    ReactingModel,
    Variant,
)
from content.schema.values import (
    Count,
    DamageRange,
    Duration,
    Level,
    Model,
    Name,
    Number,
    Pounds,
    Prose,
    Range,
    Several,
    StatisticName,
    Verb,
    Word,
    empty_dict_field,
)


class Container(Lock):
    holds: Pounds
    """How many pounds fit in it."""

    @property
    def initial_state(self) -> LockState:
        """Return the state that the container starts in. Without a key, the default is open."""
        return self.starts or ("locked" if self.key else "open")


class NaturalArmor(Model):
    rating: Number | None = None
    """Armor rating."""
    bonus: Number = 0
    """Armor bonus, added to the rating."""


class Attack(Model):
    rating: Number | None = None
    """Weapon rating."""
    bonus: Number = 0
    """Weapon bonus, added to the rating."""
    damage: DamageRange | None = None
    """The damage roll."""
    type: DamageTypeId | None = None
    """The damage type, such as slash, pierce, crush or fire."""
    verb: Verb | None = None
    """The verb of a hit, such as `bite`; by default one of the damage type's."""


class Weapon(Attack):
    style: StyleId
    """The skill that trains it, such as short-blades."""


class Armor(NaturalArmor):
    slot: SlotId = "body"
    """Where it is worn: body, head, arms, hands, legs, feet, shield, neck or ring."""


class Potion(Model):
    heals: Range | None = None
    """Health restored."""
    essence: Range | None = None
    """Essence restored; short for `meters: {essence: ...}`."""
    meters: dict[MeterId, Range] = {}
    """What it restores to each meter, as in `{oxygen: 40-60}`."""
    effects: dict[EffectId, Duration] = {}
    """The effects put on the drinker, with how long each lasts."""
    cures: bool = False
    """Ends wounds and other harmful effects."""

    @cached_property
    def restores(self) -> dict[str, Span]:
        """Return what the potion restores to each meter, however that is written."""
        return ({ESSENCE: self.essence} if self.essence else {}) | self.meters


class ItemDef(ReactingModel, ExtensibleModel):
    extended_as = "items"

    name: Name
    """The name with its article, as in `a brass key`. Players can refer to it by any of the words.
    """
    level: Level = 1
    """The item's level, which decides every number that is left out.

    An item far above its user's level works less well.
    """
    description: Prose = ""
    """What `look` at it shows."""
    keywords: Several[Word] = ()
    """Further words that players may call it."""
    room_line: Name | None = None
    """Its line in the room, in place of `You see a brass key.`"""
    weight: Pounds | None = None
    """The weight in pounds; by default that of its style or slot, or 1."""
    value: Count | None = None
    """Its price in a shop."""
    material: MaterialId | None = None
    """Adds to the weapon or armor bonus, and changes the default weight and value."""
    enchantment: Number = 0
    """Adds to the weapon or armor bonus."""
    fixed: bool = False
    """It cannot be picked up."""
    weapon: Weapon | None = None
    """Makes it something to `wield`."""
    armor: Armor | None = None
    """Makes it something to `wear`."""
    potion: Potion | None = None
    """Makes it something to `quaff`."""
    variants: Several[Variant] = ()
    """Text that depends on a quest or a flag."""
    reactions: ItemReactions = ()
    """What it does when something happens to it or near it."""
    container: Container | None = None
    """Makes it something to `put` things in."""
    statistics: dict[StatisticName, Annotated[int, Interval(ge=-50, le=50)]] = empty_dict_field()
    """Amounts added to the statistics of whoever wears or wields it, as in `{strength: 4}`."""
    perk: Perk | None = None
    """Rules of fighting for whoever wears or wields it, unless it is far above their level."""

    @model_validator(mode="after")
    def _has_one_use(self) -> Self:
        if sum(use is not None for use in (self.weapon, self.armor, self.potion)) > 1:
            raise ValueError("an item can be only one of weapon, armor and potion")
        if self.container and self.potion:
            raise ValueError("a potion cannot be a container")
        if self.perk and not (self.weapon or self.armor):
            raise ValueError("a `perk` works only while its item is worn or wielded")
        if self.perk and self.perk.talent:
            raise ValueError("an item's perk cannot be a `talent`")
        return self
