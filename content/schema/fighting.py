"""Bodies, effects, criticals and spells."""

from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Annotated, Literal, Self, get_args

from annotated_types import Interval, Len

from combat.fighter import PART_KINDS, Aim, Part, PartKind
from combat.tables import HIGHEST_RANK
from content.schema.ids import DamageTypeId, EffectId, SchoolId
from content.schema.values import (
    AnswerName,
    Count,
    DamageRange,
    Duration,
    Model,
    Name,
    Number,
    PartName,
    Percent,
    PercentChange,
    Phrase,
    PlainPhrase,
    PronounName,
    Prose,
    Scale,
    Several,
    StatisticName,
    Verb,
    Word,
    WrittenTactic,
)

Phrases = Annotated[tuple[Phrase, ...], Len(1)]


class BodyPart(Model):
    kind: PartName
    """Which targeting penalty and criticals it takes."""
    size: Annotated[int, Interval(ge=1, le=100)]
    """Its share of unaimed blows."""
    paired: bool = False
    """There is a left and a right."""


class Body(Model):
    parts: Annotated[dict[Word, BodyPart], Len(1)]
    """Each by the name that sentences and `aim` use."""
    pronoun: PronounName = "it"
    """For a creature that states none."""
    weapon: Name
    """What such a creature fights with, unless it says otherwise."""
    type: DamageTypeId
    """That weapon's damage type."""
    verb: Verb | None = None
    """And its verb."""

    @cached_property
    def exposed_parts(self) -> tuple[Part, ...]:
        return tuple(
            Part(f"{side}{name}", part.kind)
            for name, part in self.parts.items()
            for side in (("left ", "right ") if part.paired else ("",))
            for _ in range(part.size)
        )

    @cached_property
    def kinds(self) -> tuple[PartKind, ...]:
        """The kinds of part that it has, in the rules' order."""
        return tuple(kind for kind in PART_KINDS if kind in self.aims)

    @cached_property
    def aims(self) -> dict[str, Aim]:
        """A left foreleg answers to `left foreleg`, `foreleg`, `left leg` and `leg`."""
        aims: dict[str, Aim] = {}
        for part in dict.fromkeys(self.exposed_parts):
            side, _, name = part.name.partition(" ")
            sided = (name, f"{side} {part.kind}") if side in ("left", "right") else ()
            for aim in dict.fromkeys((part.name, part.kind, *sided)):
                found = aims.get(aim, ())
                if not found or found[0].kind == part.kind:
                    aims[aim] = (*found, part)
        return aims


Quality = Literal[
    "harmful",
    "wound",
    "interrupts",
    "pins",
    "blinds",
    "floors",
    "disarms",
    "sleeps",
    "counters",
    "answers",
]
"""The fields that an Effect either has or lacks."""


@dataclass(frozen=True, kw_only=True)
class Effect:
    """A status, a wound or a spell's work. Laid twice, it lasts the longer time and no more."""

    name: Name
    """As players see it."""
    begins: PlainPhrase | None = None
    """Said when it is laid."""
    ends: PlainPhrase | None = None
    """Said when it ends."""
    harmful: bool = True
    """A cure ends it, and it is shorter on a boss."""
    severe: bool = False
    """Its beginning on a foe is told even to those who read fights in summary."""
    penalty: Percent = 0
    """Its status penalty."""
    offense: Number = 0
    """Added to the offensive spell bonus."""
    defense: Number = 0
    """Added to the defensive spell bonus."""
    magic_resistance: Number = 0
    """Added to the resistance to magic."""
    swing_time: PercentChange = 0
    """Percent longer between swings."""
    health_per_pulse: PercentChange = 0
    """Percent of full health gained or lost at each pulse."""
    damage_taken: PercentChange = 0
    """Percent more damage from weapon blows."""
    counters: Scale = 0
    """Its bearer swings only in answer to a swing at it, for this percent of the usual damage."""
    threat: Scale = 100
    """Percent of the threat that its bearer earns."""
    answers: AnswerName | None = None
    """The kind of wind-up that it foils. Its bearer has one such effect at a time."""
    wound: bool = False
    """Healing magic ends it."""
    interrupts: bool = False
    """It stops spells."""
    pins: bool = False
    """It stops walking and fleeing."""
    blinds: bool = False
    """It stops aiming, and hides all in the room but companions and foes."""
    floors: bool = False
    """Its bearer lies on the ground until it ends."""
    disarms: bool = False
    """Its bearer loses the use of their weapon until it ends."""
    sleeps: bool = False
    """Its bearer does nothing until it ends or they are hurt."""

    __hash__ = object.__hash__  # For caches, to which hashing every field costs more than a miss.

    @cached_property
    def qualities(self) -> tuple[Quality, ...]:
        return tuple(quality for quality in get_args(Quality) if getattr(self, quality))

    def differences(self, other: Self) -> set[str]:
        """The fields in which they differ, other than in how they are told."""
        names = {each.name for each in fields(self)} - {"name", "begins", "ends", "severe"}
        return {name for name in names if getattr(self, name) != getattr(other, name)}


@dataclass(frozen=True, kw_only=True, slots=True)
class Critical:
    """What a critical does beyond its extra damage."""

    from_rank: Annotated[int, Interval(ge=1, le=HIGHEST_RANK)]
    """It holds up to the next line's rank."""
    effects: dict[EffectId, Duration] = field(default_factory=dict)
    """Laid on the target, with how long each lasts."""
    kills: bool = False
    """Bosses suffer the effects in place of death."""


@dataclass(frozen=True, kw_only=True, slots=True)
class DamageType:
    """How blows of one kind read, and what their criticals add."""

    verbs: Annotated[Several[Verb], Len(1)]
    """For a hit with a weapon that has no verb of its own."""
    wording: Phrases
    """How its criticals read, from the mildest up, spread over the ranks."""
    criticals: tuple[Critical, ...] = ()
    """What it adds to the part's own."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Spell:
    """It harms, heals or lays effects, at a cost in essence."""

    description: Prose
    """Shown by `spells` and `help`."""
    school: SchoolId
    """The skill that teaches it."""
    rank: Count
    """The ranks in its school that it takes."""
    cost: Count
    """In essence."""
    damage: DamageRange | None = None
    """The damage roll."""
    type: DamageTypeId | None = None
    """The damage type."""
    heals: DamageRange | None = None
    """The health that it restores."""
    growth: Scale = 0
    """Percent more damage or healing for each further rank in the school."""
    effects: dict[EffectId, Duration] = field(default_factory=dict)
    """Laid on the target, with how long each lasts."""
    difficulty: Number | None = None
    """Makes it a helpful spell, which must overcome this in place of a resistance."""
    resisted_by: StatisticName | None = None
    """Under Lycadican, the resistance score to meet; left out, the spell flies against DR."""
    says: Phrase
    """How it reads when it lands."""
    creatures_only: bool = False
    """No player learns it, or reads of it in `spells` and `help`."""

    def __post_init__(self) -> None:
        if self.damage and (self.type is None or self.difficulty is not None):
            raise ValueError("a spell that does damage needs a type, and no difficulty")
        if self.heals and self.difficulty is None:
            raise ValueError("a spell that heals needs a difficulty")


class Behavior(Model):
    attacks: bool = False
    """It starts fights with players."""
    wanders: bool = False
    """It roams its zone."""
    helps: bool = False
    """It joins a fight on the side of its faction."""
    tactics: Several[WrittenTactic] = ()
    """Added to the creature's own."""


class Wording(Model):
    """The sentences of a swing. `[hit]` stands for the weapon's verb."""

    hit: Phrases
    """An ordinary hit."""
    glance: Phrases
    """A glancing hit."""
    perfect: Phrases
    """A perfect hit."""
    miss: Phrases
    """A miss."""
    fumble: Phrases
    """A fumble."""
    spell_miss: Phrases
    """A spell that fails."""
    spell_fumble: Phrases
    """A spell that is fumbled."""
    death: Annotated[tuple[PlainPhrase, ...], Len(1)]
    """A death."""
