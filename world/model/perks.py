"""A character's perks, sorted by when a fight reads them, and the picks that give them."""

from collections.abc import Mapping
from typing import Literal

from combat.record import Record
from content.schema.conditions import Condition
from content.schema.perks import BlowKind, Perk, PerkEvent, PerkRule


class PerkTerm(Record, frozen=True, cache_hash=True):
    """What one rule of a perk adds to a blow that its holder makes, or else to one made at it."""

    name: str
    is_attackers: bool
    rating: int
    """Added to the attacker's offense, or to the target's defense."""
    percent: int
    """The percent that it makes of the damage."""
    blows: tuple[BlowKind, ...]
    states: tuple[Condition, ...]
    settings: tuple[Condition, ...]
    """Its conditions on aggression and aim, which a table of odds varies."""


class PerkTrigger(Record, frozen=True):
    """A rule that acts on an event."""

    name: str
    cooldown_key: str
    rule: PerkRule


class HeldPerks(Record, frozen=True, eq=False):
    """All of a character's perks. Characters with the same ones share it."""

    perks: tuple[Perk, ...]
    attacking: tuple[PerkTerm, ...]
    defending: tuple[PerkTerm, ...]
    triggers: Mapping[PerkEvent, tuple[PerkTrigger, ...]]


class Pick(Record, frozen=True):
    """A choice of one thing among several, which waits until a character makes it."""

    kind: Literal["boon", "reward", "talent"]
    source: str
    """A talent's level, or the id of the creature that a reward is for."""
    options: tuple[str, ...]
    """The ids of perks or, for a reward, of items."""
