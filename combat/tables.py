"""The shape of the rule tables. Their values are data, which a world may override."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Annotated, Literal

from annotated_types import Interval, Len

from combat.fighter import PartKind

HIGHEST_RANK = 10

Fumble = Literal["wasted", "self", "bystander", "grip", "stumble"]
Amount = Annotated[int, Interval(ge=0, le=10_000)]
Divisor = Annotated[int, Interval(ge=1, le=10_000)]
Rank = Annotated[int, Interval(ge=0, le=HIGHEST_RANK)]


@dataclass(frozen=True, slots=True)
class HealthBand:
    from_percent: Amount
    """The least health, in percent, at which the band holds."""
    percent: Amount
    """How much of a fighter's effort counts in it."""


@dataclass(frozen=True, slots=True)
class SuccessBand:
    from_level: int
    """The least level of success at which the band holds."""
    damage_percent: Amount
    """How much of the damage roll it deals."""
    critical_rank: Rank
    """The rank of its critical; 0 for none."""


@dataclass(frozen=True, slots=True)
class Targeting:
    """The price of aiming at one kind of part, and its reward."""

    penalty: Amount
    """How much harder an aimed blow is to land."""
    least_rank: Rank
    """The lowest critical rank of an aimed hit."""
    damage_percent: Amount
    """How much of the usual damage an aimed hit deals."""


@dataclass(frozen=True)
class LosttrailTables:
    health_bands: Annotated[tuple[HealthBand, ...], Len(1)]
    """How wounds weaken a fighter, from the healthiest down."""
    success_chart: Annotated[tuple[SuccessBand, ...], Len(1)]
    """What a hit does, from the lowest level of success up."""
    targeting: Annotated[dict[PartKind, Targeting], Len(7)]
    """The price and the reward of aiming at each kind of part."""
    weak_spot_percent: Amount
    """How much of an aimed hit's damage one on a weak spot deals."""
    weak_spot_ranks: Rank
    """Critical ranks added on a weak spot."""
    critical_damage_percent: Annotated[tuple[Amount, ...], Len(HIGHEST_RANK, HIGHEST_RANK)]
    """The extra damage of each of the ten critical ranks."""
    past_limit_percent: Amount
    """How much of a blow's damage beyond `growth.damage_limit` counts."""

    # The caches of odds are keyed by these tables, whose `targeting` cannot be hashed.
    __hash__ = object.__hash__

    @cached_property
    def success_thresholds(self) -> tuple[int, ...]:
        """The level of success at which each band after the first begins."""
        return tuple(band.from_level for band in self.success_chart[1:])

    @cached_property
    def health_percents(self) -> tuple[int, ...]:
        """For each whole percent of health left, how much of a fighter's effort counts."""
        bands = self.health_bands
        return tuple(
            next((band for band in bands if left >= band.from_percent), bands[-1]).percent
            for left in range(101)
        )

    @cached_property
    def least_health_alike(self) -> tuple[int, ...]:
        """For each whole percent of health left, the lowest at which as much effort counts."""
        return tuple(map(self.health_percents.index, self.health_percents))

    def __post_init__(self) -> None:
        if any(a.from_percent <= b.from_percent for a, b in pairwise(self.health_bands)):
            raise ValueError("health_bands must run from the healthiest down")
        if any(a.from_level >= b.from_level for a, b in pairwise(self.success_chart)):
            raise ValueError("success_chart must run from the lowest level of success up")


@dataclass(frozen=True, slots=True)
class LycadicanTables:
    sheet_points_per_pip: Divisor
    """Points of a rating that make one pip of the d10."""
    penalty_per_pip: Divisor
    """Percent of status penalty that costs one pip."""
    base_defense: Amount
    """The defense rating before any skill."""
    base_resistance: Amount
    """The resistance score before any pips."""
    armor_weight_per_pip: Divisor
    """The weight of armor that costs one pip of defense."""
    armor_per_percent_absorbed: Divisor
    """Points of armor that absorb one percent of damage."""
    most_percent_absorbed: Annotated[int, Interval(ge=0, le=100)]
    """The most that armor absorbs."""
    fixed_damage_percent: Amount
    """A weapon's fixed damage, as a percent of its average roll."""
    first_critical_rank: Rank
    """The rank of the mildest critical."""
    degrees_per_rank: Divisor
    """Further degrees of success for each further rank."""


@dataclass(frozen=True, slots=True)
class HarmTables:
    """What both rule systems share."""

    fumbles: Annotated[dict[Fumble, Annotated[int, Interval(ge=0, le=100)]], Len(1)]
    """The weight of each result of a fumble."""
    stray_damage_percent: Amount
    """How much of a blow lands when a fumble hits the wrong fighter."""
    constitution_per_percent_resisted: Divisor
    """Points of Constitution bonus that resist one percent of damage."""
    most_percent_resisted: Annotated[int, Interval(ge=0, le=100)]
    """The most damage that anyone resists."""

    def __post_init__(self) -> None:
        if not any(self.fumbles.values()):
            raise ValueError("at least one of the fumbles needs a weight above 0")
