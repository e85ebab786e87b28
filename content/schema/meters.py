"""The models of meters, such as essence or oxygen, and of what drains, costs and changes them."""

import re
from decimal import Decimal
from functools import cache, cached_property
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, PlainSerializer, PlainValidator, WithJsonSchema

from combat.arithmetic import percent_of
from combat.record import Record
from content.schema.characters import Curve
from content.schema.condition_fields import Conditions
from content.schema.conditions import can_name_meter
from content.schema.ids import EffectId, MeterId
from content.schema.values import (
    LARGEST,
    Amount,
    Count,
    Duration,
    Folded,
    Id,
    MainKey,
    Model,
    Name,
    Percent,
    PlainPhrase,
    Prose,
    ShorthandModel,
    StatisticName,
    fold,
)

ESSENCE = "essence"
"""The meter that is meant where none is named: by `cost: 5`, by `%e` and by GMCP's `mp`."""

_QUANTITY = re.compile(r"([+-]?\d{1,9}) *(%?)")


class Quantity(Record, frozen=True):
    """A number of points, or a percentage of some maximum."""

    number: int = 0
    is_percent: bool = False

    def __str__(self) -> str:
        return f"{self.number}%" if self.is_percent else str(self.number)

    def __bool__(self) -> bool:
        return self.number != 0

    def of(self, maximum: int) -> int:
        """Return the points that this is of a maximum. Only 0% comes to nothing."""
        if not (self.is_percent and self.number):
            return self.number
        points = max(1, percent_of(maximum, abs(self.number)))
        return points if self.number > 0 else -points


def _signed_quantity(value: object) -> Quantity:
    found = _QUANTITY.fullmatch(str(value).strip())
    if not found:
        raise ValueError(f"{value!r} is not a whole number such as 20, or a percent such as 20%")
    most = 100 if found[2] else LARGEST
    if abs(int(found[1])) > most:
        raise ValueError(f"{value} is too much; the most is {most:,}{found[2]}")
    return Quantity(int(found[1]), bool(found[2]))


def _quantity(value: object) -> Quantity:
    quantity = _signed_quantity(value)
    if quantity.number < 0:
        raise ValueError(f"{value} cannot be negative")
    return quantity


def _regain(value: object) -> Quantity | Literal["rest"]:
    if fold(str(value)) == "rest":
        return "rest"
    if not _QUANTITY.fullmatch(str(value).strip()):
        raise ValueError(f"{value!r} is not a whole number, a percent or `rest`")
    return _quantity(value)


def _check_meter_id(meter_id: str) -> str:
    if not can_name_meter(meter_id):
        raise ValueError(
            f"a condition could not name a meter called `{meter_id}`; choose another id"
        )
    return meter_id


_AS_WRITTEN = PlainSerializer(str), WithJsonSchema({"type": ["integer", "string"]})
Points = Annotated[Quantity, PlainValidator(_quantity), *_AS_WRITTEN]
SignedPoints = Annotated[Quantity, PlainValidator(_signed_quantity), *_AS_WRITTEN]
Regain = Annotated[Quantity | Literal["rest"], PlainValidator(_regain), *_AS_WRITTEN]
NewMeterId = Annotated[Id, AfterValidator(_check_meter_id)]
Cost = Annotated[dict[MeterId, Count], MainKey(ESSENCE)]


class Drain(ShorthandModel):
    """What a room, a zone or an effect takes from a meter."""

    main_field = "amount"

    amount: Points
    """What is taken at each pulse."""
    conditions: Conditions = Field((), alias="if")
    """Conditions that must all hold, as in `not wearing suit`."""


Drains = dict[MeterId, Drain]


class WhenEmpty(Model):
    damage: Points = Quantity()
    """The health lost at each pulse while the meter is empty. It can kill."""
    effects: dict[EffectId, Duration] = {}
    """The effects put on its owner at each such pulse, with how long each lasts."""
    says: PlainPhrase | None = None
    """What its owner reads at each such pulse."""


class Earnings(Model):
    careful_turn: Count = 0
    """The points for a careful turn that spends none: one at low aggression, or spent holding."""
    careful_up_to: Percent = 25
    """The highest aggression that is careful."""
    foe_miss: Count = 0
    """The points for being missed by a foe as strong as any in the fight."""


@cache
def _curve(first: Decimal, per_level: Decimal) -> Curve:
    return Curve(first=first, per_level=per_level)


class Meter(Model):
    """A pool of points, such as essence or oxygen. Every character has every meter."""

    name: Name | None = None
    """The name that players see; by default the id."""
    description: Prose = ""
    """What `help` says of it."""
    max: Amount
    """The most that it holds at level 1."""
    per_level: Amount = Decimal(0)
    """What each further level adds to the maximum."""
    statistic: StatisticName | None = None
    """The statistic whose bonus raises the maximum, by `growth.percent_per_bonus` a point."""
    creature_max: Curve | None = None
    """The maximum of a creature that has the meter; by default `max` and `per_level`."""
    regain: Regain = Quantity()
    """What it regains at each pulse where nothing drains it, in a fight too.

    With `rest` it returns as health does: out of a fight, by posture.
    """
    each_fight: Count | None = None
    """What it holds when a fight starts. No more than this is carried out of a fight, or against a
    greater foe. It is reset when a fight is won, or `tables.timing.breather` after leaving one.
    """
    earned: Earnings | None = None
    """What a fighter gains of it by fighting carefully."""
    empty: WhenEmpty | None = None
    """What happens while it is empty."""
    shown: Annotated[Literal["always", "used", "fighting", "never"], Folded] = "always"
    """When the default prompt and the page show it. `used` is while it is not full."""

    @property
    def character_max(self) -> Curve:
        return _curve(self.max, self.per_level)

    @cached_property
    def regains_by_rest(self) -> bool:
        return self.regain == "rest"

    @cached_property
    def regains_by_pulse(self) -> bool:
        return bool(self.regain_per_pulse)

    @cached_property
    def regain_per_pulse(self) -> Quantity:
        """Return what the meter regains at each pulse of its own, apart from resting."""
        return self.regain if isinstance(self.regain, Quantity) else Quantity()

    @cached_property
    def can_kill(self) -> bool:
        return bool(self.empty and self.empty.damage)
