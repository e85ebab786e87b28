"""What the rules know of a fighter. Players and creatures look the same here."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, get_args

from combat.dice import Span
from combat.record import Record

Statistic = Literal[
    "constitution", "strength", "coordination", "piety", "intelligence", "intuition", "essence"
]
STATISTICS: tuple[Statistic, ...] = get_args(Statistic)

PartKind = Literal["arm", "leg", "torso", "back", "head", "neck", "eye"]
PART_KINDS: tuple[PartKind, ...] = get_args(PartKind)


class Part(Record, frozen=True):
    name: str
    kind: PartKind


Aim = tuple[Part, ...]
"""The parts, all of one kind, that answer to an aim: both eyes, or only the right. Or none."""


class StatedNumbers(NamedTuple):
    """Lycadican numbers that a creature states outright, in place of the derived ones."""

    modifier: int | None = None
    defense: int | None = None
    damage: int | None = None


class Sheet(Record, frozen=True, gc=False):
    """The numbers that change only with training, gear and effects.

    In the source's abbreviations: PBN, POR, PDR, WSR, WF, AF, POSB and PDSB, in that order.
    """

    base_number: int
    offense_rating: int
    defense_rating: int
    weapon_skill: int
    weapon_factor: int
    armor_factor: int
    offense_spells: int
    defense_spells: int
    damage: Span
    damage_type: str
    bonuses: Mapping[Statistic, int]
    resistances: Mapping[str, int]
    magic_resistance: int
    targeting_ranks: int
    armor_weight: int
    exposed_parts: tuple[Part, ...]
    """Where an unaimed blow may land; a part stands here once for each point of its size."""
    weak_spot: PartKind | None = None
    stated: StatedNumbers = StatedNumbers()
    aimed_percent: int = 100
    """House rule: the percent of aiming's extra damage that it takes, plus its status penalty."""

    def __hash__(self) -> int:
        # The mappings cannot be hashed. Equality still compares every field.
        ratings = self.base_number, self.offense_rating, self.defense_rating, self.weapon_skill
        return hash((ratings, self.weapon_factor, self.armor_factor, self.damage))


class Fighter(Record, frozen=True, gc=False):
    """A sheet, with the numbers that change from one swing to the next."""

    sheet: Sheet
    aggression: int
    status_penalty: int
    health: int
    max_health: int
    force_percent: int = 100
    """House rule: moves and effects scale the damage of its next blow by this percent."""


class Magic(Record, frozen=True, gc=False):
    """A spell as one caster would cast it."""

    training: int
    power: Span | None
    """Damage or healing; None for a spell that only lays an effect."""
    power_bonus: int
    damage_type: str
    difficulty: int | None
    """Set for a helpful spell, which no one resists."""
    resisted_by: Statistic | None
    """Under Lycadican, the resistance to meet; None for a spell that flies like a missile."""
