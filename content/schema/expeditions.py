"""The model of an expedition: the rooms, encounters and boons from which each run is dealt."""

from typing import Annotated

from annotated_types import Interval, Len

from combat.dice import Span
from content.schema.ids import CreatureId, ItemId, PerkId, RoomId
from content.schema.values import (
    ONE_OR_SEVERAL,
    Count,
    Level,
    Model,
    Name,
    Prose,
    Range,
    Scale,
    Several,
    ShorthandModel,
)

MOST_FIGHTS = 20
Doses = Annotated[int, Interval(ge=0, le=10)]


class ExpeditionFight(ShorthandModel):
    main_field = "creatures"

    creatures: Annotated[tuple[CreatureId, ...], Len(1, 6), ONE_OR_SEVERAL]
    """The creatures in the room. They fight at the expedition's level, and leave nothing."""
    health: Scale = 100
    """Their health at the first tier, as a percent of the usual."""
    damage: Scale = 100
    """The damage of their weapons at the first tier, as a percent of the usual."""
    at: Range = Span(1, MOST_FIGHTS)
    """Which fights of a run it can be, as in `4-7`. A boss is always the last."""
    doses: Doses = 0
    """The further doses that each player gets for winning it."""


class Prize(Model):
    coins: Count = 0
    """The coins for each tier."""
    experience: Count = 0
    """The experience for each tier. A character far above the expedition's level gets less."""


class Expedition(Model):
    name: Name
    """Its title."""
    description: Prose = ""
    """What `expedition` says of it."""
    entrance: RoomId
    """The room where a run is started, and to which the party comes back."""
    level: Level
    """The lowest level that may go, and the level of its creatures."""
    start: RoomId
    """The first room of every run, where the fallen wait for their friends to win."""
    rooms: Several[RoomId]
    """The rooms to deal. Every second fight is a fork, and needs two. Write them without exits."""
    lair: RoomId
    """The last room of every run."""
    fights: Annotated[int, Interval(ge=1, le=MOST_FIGHTS)] = 7
    """How many fights come before the boss."""
    encounters: Several[ExpeditionFight]
    """The fights to deal."""
    bosses: Several[ExpeditionFight]
    """The last fights, of which one is dealt."""
    boons: Several[PerkId]
    """The perks of which three are offered after each fight."""
    dose: ItemId
    """The potion that the party is given. No other can be drunk on a run."""
    doses: Doses = 3
    """How many of it each player starts with."""
    per_tier: Scale = 10
    """The percent that each tier after the first adds to the creatures' health and damage."""
    prize: Prize = Prize()
    """What a finished run pays each player, less what that player has been paid that day."""
