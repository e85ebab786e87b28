"""The base that every world stands on, and `world.yaml`, which may override any part of it."""

from functools import cached_property
from typing import Annotated, Literal

from annotated_types import Interval, Len
from pydantic import AfterValidator, BeforeValidator

from combat.losttrail.system import Losttrail
from combat.lycadican import Lycadican
from combat.system import RuleSystem
from combat.tables import Fumble, HarmTables, LosttrailTables, LycadicanTables
from content.schema.characters import Calling, Curve, Growth, Race, Skill, Style
from content.schema.fighting import Behavior, Body, Critical, DamageType, Effect, Spell, Wording
from content.schema.ids import EffectId, ItemId, RoomId
from content.schema.things import Fairness, Social
from content.schema.values import (
    Count,
    Duration,
    Id,
    Model,
    Name,
    Number,
    Order,
    PartName,
    Percent,
    Pounds,
    Prose,
    RulesName,
    Scale,
    Several,
    one_line,
    strip_percent_signs,
)
from content.schema.zone import Item

Posture = Literal["standing", "kneeling", "sitting", "lying"]
Message = Annotated[str, Len(1, 500), AfterValidator(one_line)]
_Plain = BeforeValidator(strip_percent_signs)


class Rest(Model):
    penalty: Percent
    """The status penalty."""
    recovery: Percent
    """Percent of health and essence regained at each pulse, out of a fight."""


class Timing(Model):
    swing: Duration
    coordination_percent: Count
    """Percent less swing time for each point of Coordination bonus."""
    weapon_percent_per_pound: Count
    neutral_weapon_pounds: Count
    """A lighter weapon is quicker, and a heavier one slower."""
    full_load_percent: Count
    """Percent more swing time at the full weight allowance; half of it is free."""
    reaction_percent: Percent
    """Of a swing time, before someone who is attacked swings back."""
    pulse: Duration
    """Between steps of resting, bleeding and the like."""
    stalled: Duration
    stalemate: Duration
    notice: Duration
    """Before an aggressive creature attacks a newcomer."""
    wander: Duration
    corpse_decay: Duration
    item_decay: Duration


class Stakes(Model):
    flee_chance: Percent
    """Raised by the Coordination bonus and scaled by the status penalty."""
    fumble_effects: dict[Fumble, dict[EffectId, Duration]]
    death_coins: Percent
    death_experience: Percent
    """Of the progress toward the next level."""
    death_effects: dict[EffectId, Duration]
    revived_health: Percent
    restful_percent: Scale
    resale_percent: Percent
    cast_chance: Percent
    """How often a creature that has spells casts in place of a swing."""
    boss_effect_percent: Percent
    """How much of a harmful effect's time, and of its bleeding, a boss suffers."""


class Tables(Model):
    losttrail: Annotated[LosttrailTables, _Plain]
    lycadican: Annotated[LycadicanTables, _Plain]
    harm: Annotated[HarmTables, _Plain]
    postures: Annotated[dict[Posture, Rest], Len(4)]
    timing: Timing
    stakes: Stakes
    fairness: Fairness


class CreatureCurves(Model):
    health: Curve
    pbn: Curve
    por: Curve
    pdr: Curve
    wsr: Curve
    armor: Curve
    weapon: Curve
    damage: Curve
    magic_resistance: Curve
    essence: Curve
    school_ranks: Curve
    experience: Curve
    coins: Curve
    aggression: Percent
    tactics: Several[Order]
    """For a creature that states no aggression."""


class ItemCurves(Model):
    weapon: Curve
    damage: Curve
    armor: Curve
    """Of a full suit, shared among the slots."""
    value: Curve
    trinket_value: Percent
    """Percent of the value, for what is neither weapon nor armor."""
    statistic_value: Percent
    """Percent of the value that is added for each point that an item adds to a statistic."""


class Defaults(Model):
    creature: CreatureCurves
    item: ItemCurves


class Build(Model):
    """Percentages of a creature's default numbers. Several builds multiply."""

    description: Prose
    health: Scale = 100
    por: Scale = 100
    pdr: Scale = 100
    armor: Scale = 100
    weapon: Scale = 100
    damage: Scale = 100
    swing_time: Scale = 100
    magic_resistance: Scale = 100
    reward: Scale = 100
    """Experience and coins."""
    boss: bool = False
    """No critical kills it outright, and effects on it are shorter."""
    ordinary: bool = True
    """It is meant to be an even fight for a character of its level."""


class Slot(Model):
    share: Percent
    """Of a full suit's armor rating and value."""
    weight: Pounds
    count: Annotated[int, Interval(ge=1, le=10)] = 1
    """How many such things can be worn at once."""


class Material(Model):
    bonus: Number = 0
    weight: Scale = 100
    value: Scale = 100


class Base(Model):
    tables: Tables
    growth: Growth
    defaults: Defaults
    races: Annotated[dict[Id, Race], Len(1)]
    callings: Annotated[dict[Id, Calling], Len(1)]
    skills: dict[Id, Skill]
    styles: dict[Id, Style]
    spells: dict[Id, Spell]
    effects: dict[Id, Effect]
    bodies: dict[Id, Body]
    criticals: dict[PartName, tuple[Critical, ...]]
    damage_types: dict[Id, DamageType]
    behaviors: dict[Id, Behavior]
    builds: dict[Id, Build]
    slots: dict[Id, Slot]
    materials: dict[Id, Material]
    socials: dict[Id, Social]
    """Each is a command, typed in full."""
    wording: Wording
    messages: dict[Id, Message]
    """The sentences for all else that happens, by the ids in the base's `messages` folder."""
    items: dict[Id, Item]
    """Known everywhere as `base/ID`."""
    kit: Several[ItemId]
    """What every new character is given."""

    @cached_property
    def rule_systems(self) -> dict[str, RuleSystem]:
        return {
            "losttrail": Losttrail(self.tables.losttrail, self.tables.harm),
            "lycadican": Lycadican(self.tables.lycadican, self.tables.harm),
        }

    @cached_property
    def aims(self) -> frozenset[str]:
        """Everything that some body answers to."""
        return frozenset(aim for body in self.bodies.values() for aim in body.aims)


class Lesson(Model):
    says: Prose
    """What the new player is asked to try."""
    until: Id
    """The command that ends the lesson, or `victory` for winning a fight."""
    room: RoomId | None = None
    """Where to do it; the player is told the way."""


class WorldHeading(Model):
    name: Name
    """The game's name."""
    start: RoomId
    """Where characters begin, as `zone/room`."""
    recall: RoomId | None = None
    """Where `recall` and death lead; by default the start."""
    rules: RulesName = "losttrail"
    """The rule system of zones that name none."""
    greeting: Prose = ""
    """Shown under the name when someone connects."""
    lessons: dict[Id, Lesson] = {}
    """The opening that new players are led through, in order."""
