"""The models of races, callings, skills and weapon styles, and of how characters grow."""

from bisect import bisect_right
from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise
from typing import Annotated, Literal

from annotated_types import Interval, Len
from pydantic import Field, field_validator

from combat.arithmetic import percent_of, rounded
from combat.dice import Span
from combat.fighter import STATISTICS, Statistic
from content.schema.ids import BodyId, DamageTypeId, ItemId, SkillId, StyleId
from content.schema.values import (
    Amount,
    Count,
    Folded,
    Model,
    Name,
    Number,
    Percent,
    PercentChange,
    Positive,
    Pounds,
    Prose,
    Scale,
    Several,
    StatisticName,
    WrittenTactic,
)

LOWEST_STATISTIC = 10
HIGHEST_STATISTIC = 100
_UNSTATED_STATISTIC = 40
"""The highest value that costs no points in the shipped bases."""

BoughtStatistic = Annotated[int, Interval(ge=LOWEST_STATISTIC, le=HIGHEST_STATISTIC)]


@lru_cache(maxsize=4096)
def _curve_value(first: Decimal, per_level: Decimal, level: int, percent: int) -> int:
    top, bottom = (first + per_level * (level - 1)).as_integer_ratio()
    return rounded(top * percent, bottom * 100)


class Curve(Model):
    """A number that grows with level."""

    first: Amount
    """The value at level 1."""
    per_level: Amount = Decimal(0)
    """The amount added for each further level."""
    spread: Percent = 0
    """For a number that is rolled, how many percent above or below the value it may fall."""

    def at(self, level: int, percent: int = 100) -> int:
        """Return the value at a level, scaled by a percent."""
        return _curve_value(self.first, self.per_level, level, percent)

    def span(self, level: int, percent: int = 100) -> Span:
        """Return the range to roll at a level: the scaled value, give or take the spread."""
        middle = self.at(level, percent)
        margin = percent_of(middle, self.spread)
        return Span(middle - margin, middle + margin)


class BonusCurve(Model):
    """A bonus that changes with level, and may be negative."""

    first: Number = 0
    """The bonus at level 1."""
    per_level: Annotated[Decimal, Field(ge=-100, le=100, decimal_places=6)] = Decimal(0)
    """The amount added for each further level."""

    def at(self, level: int) -> int:
        return _curve_value(Decimal(self.first), self.per_level, level, 100)


class CurveChanges(Model):
    """Changes to some of a curve's fields."""

    first: Amount | None = None
    """The value at level 1."""
    per_level: Amount | None = None
    """The amount added for each further level."""
    spread: Percent | None = None
    """It has no effect, since a meter's maximum is not rolled."""


class Race(Model):
    description: Prose
    """Shown at creation, and by `help`."""
    statistics: dict[StatisticName, Number] = {}
    """Amounts added to a new character's statistics after the points are spent."""
    resistances: dict[DamageTypeId, PercentChange] = {}
    """Percent less damage by type; a negative one is a weakness."""
    body: BodyId = "humanoid"
    """The race's body, which decides the parts that can be hit."""


class Skill(Model):
    kind: Annotated[Literal["offense", "defense", "style", "targeting", "school"], Folded]
    """What the skill's ranks improve."""
    description: Prose
    """Shown by `train` and `help`."""
    statistic: StatisticName
    """For a school, the statistic that gives its spells their strength."""
    cost: Positive
    """Training points for a rank."""
    gives: Count = 1
    """What a rank adds to the offense rating, the defense rating or the school's training."""
    cap: Curve
    """The most ranks that a character may have at each level."""
    free_ranks: Count = 0
    """Ranks that everyone starts with."""


class Style(Model):
    """What the weapons of one style have in common. Its id is also a skill's."""

    type: DamageTypeId
    """The default damage type."""
    damage: Scale = 100
    """Percent of the level's default weapon damage."""
    weight: Pounds
    """The default weight, in pounds."""
    two_handed: bool = False
    """Whether the weapon takes both hands, leaving none for a shield."""
    missile: bool = False
    """Whether the weapon can `shoot` into the next room."""


class Calling(Model):
    """A ready-made start for a new character, and the simulator's character of that name."""

    description: Prose
    """Shown at creation, and by `help`."""
    statistics: dict[StatisticName, BoughtStatistic]
    """The statistics, which may cost at most `growth.statistic_points`. One left out is 40."""
    training: dict[SkillId, Positive]
    """Skills, each with its share of the ranks."""
    style: StyleId
    """The style of the reference character's weapon."""
    kit: Several[ItemId] = ()
    """Items given to a new character of this calling, besides the common `kit`."""
    tactics: Several[WrittenTactic] = ()
    """The tactics that a new character of this calling starts with, and that the simulator uses."""

    @field_validator("statistics")
    @classmethod
    def _fill_statistics(cls, stated: dict[Statistic, int]) -> dict[Statistic, int]:
        return {name: stated.get(name, _UNSTATED_STATISTIC) for name in STATISTICS}


class PriceBand(Model):
    up_to: BoughtStatistic
    """The highest value at which the price holds."""
    price: Count
    """What one point costs."""


class Growth(Model):
    statistic_points: Count
    """The points that a new character spends on statistics."""
    statistic_prices: Annotated[tuple[PriceBand, ...], Len(1)]
    """What each point of a statistic costs, by how high it already is."""
    experience: tuple[Positive, ...]
    """The total experience needed for each level after the first."""
    training_points: Curve
    """The total training points that a character has earned by each level."""
    unspent_at_start: Count
    """Training points that a calling leaves for the player's first lesson."""
    health: Curve
    """Full health."""
    essence: CurveChanges | None = None
    """Another way to write the `max` and `per_level` of the meter `essence`."""
    magic_resistance: Curve
    """The resistance that a hostile spell must overcome."""
    damage_limit: Curve | None = None
    """The damage of a character's blow, with its aim, beyond which only a share counts. A maneuver,
    an opening and a critical multiply what is left.
    """
    percent_per_bonus: Count
    """The percent that each point of a statistic's bonus adds to health, a meter or a spell's
    duration.
    """
    pounds_per_strength: Amount
    """The weight allowance for each point of Strength."""
    coins: Count
    """A new character's purse."""
    retraining: Curve = Curve(first=Decimal(10), per_level=Decimal(30))
    """The coins that a trainer takes to give back a character's training, its talents or both."""
    most_special_gear: Count = 2
    """How many items that have a `perk` a character can wear and wield at once."""
    unarmed_style: StyleId
    """The style of a character who wields nothing."""
    unarmed_name: Name
    """What a character who wields nothing is said to strike with."""

    @field_validator("experience")
    @classmethod
    def _levels_rise(cls, totals: tuple[int, ...]) -> tuple[int, ...]:
        if any(lower >= higher for lower, higher in pairwise(totals)):
            raise ValueError("each level's total must be above the one before")
        return totals

    @field_validator("statistic_prices")
    @classmethod
    def _bands_rise(cls, bands: tuple[PriceBand, ...]) -> tuple[PriceBand, ...]:
        if any(lower.up_to >= higher.up_to for lower, higher in pairwise(bands)):
            raise ValueError("each `up_to` must be above the one before")
        return bands

    def points_spent(self, statistics: Mapping[Statistic, int]) -> int:
        return sum(map(self.price_of, statistics.values()))

    @property
    def highest_level(self) -> int:
        return len(self.experience) + 1

    def level_at(self, experience: int) -> int:
        return 1 + bisect_right(self.experience, experience)

    def price_of(self, statistic: int) -> int:
        """Return the points needed to raise a statistic from the lowest value to this one."""
        bands = self.statistic_prices
        return sum(
            next((band for band in bands if point <= band.up_to), bands[-1]).price
            for point in range(LOWEST_STATISTIC + 1, statistic + 1)
        )
