"""The records that describe a fighter to the rules. Players and creatures use the same ones."""

from collections.abc import Mapping
from typing import Literal, get_args

from combat.dice import Span
from combat.record import Record

Statistic = Literal[
    "constitution", "strength", "coordination", "piety", "intelligence", "intuition", "essence"
]
STATISTICS: tuple[Statistic, ...] = get_args(Statistic)

PartKind = Literal["arm", "leg", "torso", "back", "head", "neck", "eye"]
PART_KINDS: tuple[PartKind, ...] = get_args(PartKind)


class Part(Record, frozen=True):
    """A part of a body that a blow can land on, such as the left arm."""

    name: str
    kind: PartKind


Aim = tuple[Part, ...]
"""The body parts that an aim names, such as both eyes or only the right. Empty if unaimed."""


class StatedNumbers(Record, frozen=True):
    """Lycadican numbers that a creature states outright, in place of the derived ones."""

    modifier: int | None = None
    defense: int | None = None
    damage: int | None = None


_NOTHING_STATED = StatedNumbers()


class Sheet(Record, frozen=True, gc=False):
    """A fighter's combat numbers that change only with training, gear and effects.

    The first eight are PBN, POR, PDR, WSR, WF, AF, POSB and PDSB in the original rules.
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
    """The parts that an unaimed blow may hit. Each is listed once for each point of its size."""
    weak_spot: PartKind | None = None
    stated: StatedNumbers = _NOTHING_STATED
    aimed_percent: int = 100
    """House rule: the percent of an aimed hit's extra damage that this fighter takes.

    Its status penalty is added to this percent.
    """
    lowest_to_hit: int | None = None
    """House rule: a blow at this fighter with a lower To hit is graded as if it had this one."""
    damage_limit: int | None = None
    """House rule: only a share of the damage beyond this counts, in a blow by this fighter."""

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
    """A spell's numbers, with one caster's training and bonuses applied."""

    training: int
    power: Span | None
    """Damage or healing; None for a spell that only lays an effect."""
    power_bonus: int
    damage_type: str
    difficulty: int | None
    """What a helpful spell is rolled against, since no one resists it. None if hostile."""
    resisted_by: Statistic | None
    """The statistic that resists the spell under Lycadican. None if it flies like a missile."""
