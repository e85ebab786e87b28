"""The models of a zone's file, its settings and its spawns."""

from decimal import Decimal
from typing import Annotated, Self

from annotated_types import Interval
from pydantic import model_validator

from content.schema.creatures import CreatureDef, Loot
from content.schema.expeditions import Expedition
from content.schema.ids import (
    CreatureId,
    ItemId,
    RoomId,
)
from content.schema.items import ItemDef
from content.schema.meters import Drains
from content.schema.moves import Move
from content.schema.quests import Quest
from content.schema.reactions import (
    Flag,
    ReactingModel,
    ZoneReactions,
)
from content.schema.renames import Renamed
from content.schema.rooms import RoomDef
from content.schema.values import (
    TICKS_PER_SECOND,
    Chance,
    Duration,
    Id,
    Model,
    Name,
    Prose,
    Range,
    RulesName,
    Several,
)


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


class ZoneHeading(ReactingModel):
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
    private: bool = False
    """Whether each player or group gets its own copy of all the zone's rooms but its waypoints."""
    draft: bool = False
    """Whether the zone is a draft.

    Only staff can enter one, and nothing gained there is kept, until an admin opens it with
    `publish`.
    """
    ambient: tuple[Prose, ...] = ()
    """Lines that players in its rooms read now and then, unless they turn those off."""
    drains: Drains = {}
    """What each of its rooms takes from meters at each pulse."""
    reactions: ZoneReactions = ()
    """Reactions that happen in every room of the zone. `every` runs for each player there."""
    renamed: tuple[Renamed, ...] = ()
    """The ids that have been changed in this zone, oldest first. `rename` adds to it."""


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
    expeditions: dict[Id, Expedition] = {}
    """Expeditions by id."""
    flags: dict[Id, Flag] = {}
    """Flags by id, which reactions set to remember things, each with how long it lasts."""
    spawns: tuple[Spawn, ...] = ()
    """The creatures and items to keep in each room."""
