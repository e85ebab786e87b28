"""The shape of the rule tables. Their values are data, which a world may override."""

from dataclasses import dataclass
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
    percent: Amount


@dataclass(frozen=True, slots=True)
class SuccessBand:
    from_level: int
    damage_percent: Amount
    critical_rank: Rank


@dataclass(frozen=True, slots=True)
class Targeting:
    """The price of aiming at one kind of part, and its reward."""

    penalty: Amount
    least_rank: Rank
    damage_percent: Amount


@dataclass(frozen=True, slots=True)
class LosttrailTables:
    health_bands: Annotated[tuple[HealthBand, ...], Len(1)]
    success_chart: Annotated[tuple[SuccessBand, ...], Len(1)]
    targeting: Annotated[dict[PartKind, Targeting], Len(7)]
    weak_spot_percent: Amount
    weak_spot_ranks: Rank
    critical_damage_percent: Annotated[tuple[Amount, ...], Len(HIGHEST_RANK, HIGHEST_RANK)]

    def __hash__(self) -> int:
        """Quick, for remembering odds; equal tables still hash alike."""
        return hash(self.critical_damage_percent)

    def __post_init__(self) -> None:
        if any(a.from_percent <= b.from_percent for a, b in pairwise(self.health_bands)):
            raise ValueError("health_bands must run from the healthiest down")
        if any(a.from_level >= b.from_level for a, b in pairwise(self.success_chart)):
            raise ValueError("success_chart must run from the lowest level of success up")


@dataclass(frozen=True, slots=True)
class LycadicanTables:
    sheet_points_per_pip: Divisor
    penalty_per_pip: Divisor
    base_defense: Amount
    base_resistance: Amount
    armor_weight_per_pip: Divisor
    armor_per_percent_absorbed: Divisor
    most_percent_absorbed: Annotated[int, Interval(ge=0, le=100)]
    fixed_damage_percent: Amount
    first_critical_rank: Rank
    degrees_per_rank: Divisor


@dataclass(frozen=True, slots=True)
class HarmTables:
    """What both rule systems share."""

    fumbles: Annotated[dict[Fumble, Annotated[int, Interval(ge=0, le=100)]], Len(1)]
    stray_damage_percent: Amount
    constitution_per_percent_resisted: Divisor
    most_percent_resisted: Annotated[int, Interval(ge=0, le=100)]

    def __post_init__(self) -> None:
        if not any(self.fumbles.values()):
            raise ValueError("at least one of the fumbles needs a weight above 0")
