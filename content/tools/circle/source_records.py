"""The records of CircleMUD's files, in its own terms. Each is identified by a number, its vnum."""

import re
from dataclasses import dataclass, field
from enum import IntEnum, IntFlag

from combat.record import Record


class RoomFlag(IntFlag):
    DEATH = 1 << 1
    NO_MOB = 1 << 2
    PEACEFUL = 1 << 4


STAFF_ROOM, HOUSE = 1 << 10, 1 << 11
"""Flags of rooms where no newcomer belongs."""


class MobFlag(IntFlag):
    SPECIAL = 1 << 0
    SENTINEL = 1 << 1
    IS_MOB = 1 << 3
    AGGRESSIVE = 1 << 5
    WIMPY = 1 << 7
    ATTACKS_NEUTRAL = 1 << 10
    HELPER = 1 << 12
    NO_KILL = 1 << 18


class Wear(IntFlag):
    TAKE = 1 << 0
    FINGER = 1 << 1
    NECK = 1 << 2
    BODY = 1 << 3
    HEAD = 1 << 4
    LEGS = 1 << 5
    FEET = 1 << 6
    HANDS = 1 << 7
    ARMS = 1 << 8
    SHIELD = 1 << 9
    ABOUT = 1 << 10
    WAIST = 1 << 11
    WRIST = 1 << 12
    HOLD = 1 << 14


class ObjectType(IntEnum):
    WEAPON = 5
    TREASURE = 8
    ARMOR = 9
    POTION = 10
    WORN = 11
    OTHER = 12
    TRASH = 13
    CONTAINER = 15
    NOTE = 16
    KEY = 18


class ContainerFlag(IntFlag):
    """The flags in a container object's second value."""

    CLOSED = 1 << 2
    LOCKED = 1 << 3


class ExtraDescription(Record, frozen=True):
    keywords: str
    text: str


class CircleExit(Record, frozen=True):
    direction: int
    description: str
    keywords: str
    door: int
    """0 for none; an even number for one whose lock cannot be picked."""
    key: int
    target: int


@dataclass(slots=True)
class CircleRoom:
    vnum: int
    name: str
    description: str
    flags: int
    exits: list[CircleExit] = field(default_factory=list)
    extras: list[ExtraDescription] = field(default_factory=list)
    scripts: list[int] = field(default_factory=list)


@dataclass(slots=True)
class Thing:
    """The fields that mobs and objects share."""

    vnum: int
    keywords: str
    name: str
    room_line: str
    description: str
    level: int = 0
    flags: int = 0
    scripts: list[int] = field(default_factory=list)


@dataclass(slots=True)
class Mob(Thing):
    affects: int = 0
    position: int = 0
    """The position, such as sleeping or standing, in which the mob is loaded."""
    sex: int = 0
    attack: int = 0


@dataclass(slots=True)
class Object(Thing):
    type: int = 0
    wear: int = 0
    values: tuple[int, ...] = ()
    cost: int = 0
    extras: list[ExtraDescription] = field(default_factory=list)
    applies: dict[int, int] = field(default_factory=dict)


class CircleShop(Record, frozen=True):
    vnum: int
    keeper: int
    products: list[int]


class Script(Record, frozen=True):
    vnum: int
    events: int
    number: int
    """A chance, a percent of health or a choice, depending on the event."""
    argument: str
    body: str


class Reset(Record, frozen=True):
    command: str
    dependent: bool
    arguments: list[int]
    place: str
    odds: int | None
    """A percent: in some forks the chance that it loads, in others that it does not."""


@dataclass(slots=True)
class CircleZone:
    vnum: int
    name: str
    builders: str
    bottom: int
    top: int
    minutes: int = 0
    repeats: bool = False
    levels: tuple[int, int] | None = None
    resets: list[Reset] = field(default_factory=list)


@dataclass(slots=True)
class CircleWorld:
    zones: dict[int, CircleZone]
    rooms: dict[int, CircleRoom]
    mobs: dict[int, Mob]
    objects: dict[int, Object]
    shops: list[CircleShop]
    scripts: dict[int, Script]
    colour_codes: re.Pattern[str]
