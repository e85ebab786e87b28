"""The models of bodies, effects, criticals, damage types, spells and behaviors."""

from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Annotated, Literal, Self, get_args

from annotated_types import Interval, Len

from combat.fighter import PART_KINDS, Aim, Part, PartKind
from combat.tables import HIGHEST_RANK
from content.schema.ids import DamageTypeId, EffectId, SchoolId
from content.schema.meters import Cost, Drains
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
    """The kind of part, which decides the penalty for aiming at it and its criticals."""
    size: Annotated[int, Interval(ge=1, le=100)]
    """The part's relative chance of being hit by an unaimed blow."""
    paired: bool = False
    """Whether the body has a left one and a right one."""


class Body(Model):
    parts: Annotated[dict[Word, BodyPart], Len(1)]
    """The parts, by the names that sentences and `aim` use."""
    pronoun: PronounName = "it"
    """The pronoun of a creature that states none."""
    weapon: Name
    """What such a creature fights with, unless it says otherwise."""
    type: DamageTypeId
    """That weapon's damage type."""
    verb: Verb | None = None
    """The verb for a hit with that weapon."""
    immune_to: Several[EffectId] = ()
    """The effects that never take hold on such a body, as bleeding does not on a machine."""
    wording: tuple[Phrase, ...] = ()
    """The sentences for criticals on it, from the mildest up, in place of the damage type's."""
    remains: Word = "corpse"
    """What a dead creature leaves, such as `wreck`. Players can still call it a corpse."""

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
        """Return the kinds of part that the body has, in the rules' order."""
        return tuple(kind for kind in PART_KINDS if kind in self.aims)

    @cached_property
    def aims(self) -> dict[str, Aim]:
        """Return the parts that each aim word can hit.

        A left foreleg is hit by `left foreleg`, `foreleg`, `left leg` and `leg`.
        """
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
    "empowers",
]
"""The names of the on-or-off properties that an effect can have."""


@dataclass(frozen=True, kw_only=True)
class Effect:
    """A status or a wound on a fighter. Applied twice, it lasts the longer of the two times."""

    name: Name
    """The name that players see."""
    begins: PlainPhrase | None = None
    """The sentence shown when the effect starts."""
    ends: PlainPhrase | None = None
    """The sentence shown when the effect ends."""
    harmful: bool = True
    """Whether the effect is bad to have. If so, a cure ends it and it is shorter on a boss."""
    severe: bool = False
    """Whether players who read fights in summary are still told when it starts on a foe."""
    penalty: Percent = 0
    """The status penalty that the effect gives."""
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
    drains: Drains = field(default_factory=dict)
    """What it takes from its bearer's meters at each pulse."""
    damage_taken: PercentChange = 0
    """Percent more damage from weapon blows."""
    damage_dealt: PercentChange = 0
    """Percent more damage done by its bearer's blows and spells."""
    counters: Scale = 0
    """If set, the bearer swings only when swung at, for this percent of the usual damage."""
    threat: Scale = 100
    """Percent of the threat that its bearer earns."""
    answers: AnswerName | None = None
    """The kind of wind-up that the effect foils. A fighter has only one such effect at a time."""
    lets_through: Percent = 0
    """If set, it answers only weakly: this percent of the blow gets through, with its effects."""
    empowers: Scale = 0
    """If set, the bearer's next damaging spell does this percent of its damage, and ends it."""
    wound: bool = False
    """Whether healing magic ends the effect."""
    interrupts: bool = False
    """Whether the effect stops its bearer's spells."""
    pins: bool = False
    """Whether the effect stops its bearer from walking and fleeing."""
    blinds: bool = False
    """Whether the bearer cannot aim, and sees only companions and foes in the room."""
    floors: bool = False
    """Its bearer lies on the ground until it ends."""
    disarms: bool = False
    """Its bearer loses the use of their weapon until it ends."""
    sleeps: bool = False
    """Its bearer does nothing until it ends or they are hurt."""

    # Hash by identity: for caches, hashing every field would cost more than a miss.
    __hash__ = object.__hash__

    @cached_property
    def qualities(self) -> tuple[Quality, ...]:
        return tuple(quality for quality in get_args(Quality) if getattr(self, quality))

    def differences(self, other: Self) -> set[str]:
        """Return the names of the fields in which two effects differ, other than their wording."""
        names = {each.name for each in fields(self)} - {"name", "begins", "ends", "severe"}
        return {name for name in names if getattr(self, name) != getattr(other, name)}


@dataclass(frozen=True, kw_only=True, slots=True)
class Critical:
    """What a critical does beyond its extra damage."""

    from_rank: Annotated[int, Interval(ge=1, le=HIGHEST_RANK)]
    """The lowest rank of critical that this entry covers. It applies up to the next entry's."""
    effects: dict[EffectId, Duration] = field(default_factory=dict)
    """The effects put on the target, with how long each lasts."""
    kills: bool = False
    """Whether the critical kills outright. A boss suffers the effects instead."""


@dataclass(frozen=True, kw_only=True, slots=True)
class DamageType:
    """How blows of one kind read, and what their criticals add."""

    verbs: Annotated[Several[Verb], Len(1)]
    """The verbs for a hit with a weapon that has no verb of its own."""
    wording: Phrases
    """The sentences for criticals of this type, from the mildest up, spread over the ranks."""
    criticals: tuple[Critical, ...] = ()
    """What a critical of this type does besides the body part's own critical."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Spell:
    """A spell harms, heals or applies effects, and may draw on meters."""

    # Without its meter a spell would be free, and without its effects pointless, so it goes too.
    essential_fields = ("cost", "effects")

    description: Prose
    """Shown by `spells` and `help`."""
    school: SchoolId
    """The skill that teaches it."""
    rank: Count
    """The ranks in the school that a caster needs."""
    cost: Cost = field(default_factory=dict)
    """What one casting takes from each meter, as in `{oxygen: 10}`. A number alone is essence."""
    damage: DamageRange | None = None
    """The damage roll."""
    type: DamageTypeId | None = None
    """The damage type."""
    heals: DamageRange | None = None
    """The health that it restores."""
    growth: Scale = 0
    """Percent more damage or healing for each further rank in the school."""
    effects: dict[EffectId, Duration] = field(default_factory=dict)
    """The effects put on the target, with how long each lasts."""
    difficulty: Number | None = None
    """Makes it a helpful spell, which must overcome this in place of a resistance."""
    resisted_by: StatisticName | None = None
    """Under the Lycadican rules, the statistic that resists the spell.

    Left out, the target's defense rating does.
    """
    says: Phrase
    """The sentence shown when the spell lands."""
    creatures_only: bool = False
    """No player learns it, or reads of it in `spells` and `help`."""

    @property
    def total_cost(self) -> int:
        """Return the points that a casting takes from all meters together."""
        return sum(self.cost.values())

    def __post_init__(self) -> None:
        if self.damage and (self.type is None or self.difficulty is not None):
            raise ValueError("a spell that does damage needs a type, and no difficulty")
        if self.heals and self.difficulty is None:
            raise ValueError("a spell that heals needs a difficulty")


class Behavior(Model):
    attacks: bool = False
    """Whether the creature starts fights with players."""
    wanders: bool = False
    """Whether the creature roams its zone."""
    helps: bool = False
    """Whether the creature joins fights on the side of its faction."""
    tactics: Several[WrittenTactic] = ()
    """Tactics added to the creature's own."""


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
