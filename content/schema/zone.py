"""The models of a zone's file, its settings and its spawns."""

from decimal import Decimal
from typing import Annotated, Self

from annotated_types import Interval
from pydantic import model_validator

from content.schema.creatures import CreatureDef, Loot
from content.schema.ids import (
    CreatureId,
    EffectId,
    ItemId,
    MaterialId,
    RoomId,
    SlotId,
    StyleId,
)
from content.schema.items import Attack, Container, NaturalArmor
from content.schema.moves import Move
from content.schema.quests import Quest
from content.schema.reactions import (
    Flag,
    ItemReactions,
    ReactingModel,
    Variant,
)
from content.schema.rooms import RoomDef
from content.schema.values import (
    TICKS_PER_SECOND,
    Chance,
    Count,
    Duration,
    Id,
    Level,
    Model,
    Name,
    Number,
    Pounds,
    Prose,
    Range,
    RulesName,
    Several,
    StatisticName,
    Word,
    empty_dict_field,
)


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
    """Essence restored."""
    effects: dict[EffectId, Duration] = {}
    """The effects put on the drinker, with how long each lasts."""
    cures: bool = False
    """Ends wounds and other harmful effects."""


class ItemDef(ReactingModel):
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

    @model_validator(mode="after")
    def _has_one_use(self) -> Self:
        if sum(use is not None for use in (self.weapon, self.armor, self.potion)) > 1:
            raise ValueError("an item can be only one of weapon, armor and potion")
        if self.container and self.potion:
            raise ValueError("a potion cannot be a container")
        return self


class Spawn(Model):
    creature: CreatureId | None = None
    """The creature to keep in the room."""
    item: ItemId | None = None
    """The item to keep in the room, in place of a creature."""
    room: RoomId
    """The room where the creature or item appears."""
    count: Annotated[int, Interval(ge=1, le=1000)] = 1
    """How many to keep there."""
    respawn: Duration = 120 * TICKS_PER_SECOND
    """How long after one is killed or taken the next appears."""
    chance: Chance = Decimal(100)
    """The chance that one appears when it is due. If it does not, `respawn` starts again."""
    gear: Several[ItemId] = ()
    """Items that the creature carries and leaves on its corpse; they change none of its numbers."""
    contents: Several[Loot] = ()
    """What the container holds. It is refilled `respawn` after something is taken."""
    coins: Range | None = None
    """Coins in the container."""

    @model_validator(mode="after")
    def _spawns_one_thing(self) -> Self:
        if (self.creature is None) == (self.item is None):
            raise ValueError("a spawn names either a creature or an item")
        if self.item and self.gear:
            raise ValueError("only a creature can carry gear")
        if self.creature and (self.contents or self.coins):
            raise ValueError("only an item has contents or coins; a creature has `gear` and `loot`")
        return self


class ZoneHeading(Model):
    name: Name | None = None
    """The zone's title; by default its id."""
    description: Prose = ""
    """A sentence or two for the `guide` command."""
    credits: Prose = ""
    """Who built it."""
    levels: Range | None = None
    """The character levels that `guide` recommends this zone for."""
    entrance: RoomId | None = None
    """The room that `guide` leads to."""
    rules: RulesName | None = None
    """The rule system here; by default the world's."""
    draft: bool = False
    """Whether the zone is a draft.

    Only staff can enter one, and nothing gained there is kept, until an admin opens it with
    `publish`.
    """
    ambient: tuple[Prose, ...] = ()
    """Lines that players in its rooms read now and then, unless they turn those off."""


class Zone(ZoneHeading):
    rooms: dict[Id, RoomDef] = {}
    """Rooms by id."""
    creatures: dict[Id, CreatureDef] = {}
    """Creature types by id."""
    moves: dict[Id, Move] = {}
    """Moves by id, for creatures to name."""
    items: dict[Id, ItemDef] = {}
    """Item types by id."""
    quests: dict[Id, Quest] = {}
    """Quests by id."""
    flags: dict[Id, Flag] = {}
    """Flags by id, which reactions set to remember things, each with how long it lasts."""
    spawns: tuple[Spawn, ...] = ()
    """The creatures and items to keep in each room."""
