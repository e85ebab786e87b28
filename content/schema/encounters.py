"""The models of the optional rules of a fight with a creature: parts, clock, party and rhythm."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated, Self

from annotated_types import Interval, MaxLen
from pydantic import model_validator

from content.schema.ids import BehaviorId, EffectId
from content.schema.values import (
    ONE_OR_SEVERAL,
    Duration,
    Model,
    Number,
    PartName,
    Percent,
    Scale,
    Several,
    ShorthandModel,
    empty_dict_field,
)


class BreakablePart(ShorthandModel):
    main_field = "after"

    after: Percent
    """The aimed damage that breaks the part, as a percent of full health. At 0 it never breaks."""
    effect: EffectId | None = None
    """The effect on the creature once the part is broken; by default, the one that
    `tables.encounters.broken` gives for the part.
    """


class ClockStage(Model):
    at: Duration
    """How long after the first blow the stage begins."""
    effect: EffectId
    """The effect that the creature gains for the rest of the fight, on top of earlier stages'."""


class PartyGrowth(Model):
    health: Annotated[Scale, Interval(le=1000)] = 0
    """The percent of its own health that the creature gains for each player after the first."""
    swings: Annotated[Scale, Interval(le=200)] = 0
    """The percent of a further swing that it makes on each turn, for each player after the first.
    """
    most: Annotated[int, Interval(ge=1, le=20)] = 20
    """The largest party that it grows for."""


class BlowLimits(Model):
    """The limits on what one blow can do to a fighter."""

    killing_health: Percent = 100
    """A critical kills outright only if the fighter had at most this percent of its health, or the
    part that it lands on was broken.
    """
    lowest_to_hit: Number | None = None
    """A blow at the fighter with a lower To hit does the damage of one at this To hit."""


class EncounterRules(BlowLimits):
    """The rules of a fight with a creature. One that is left out comes from `tables.encounters`."""

    breaks: dict[PartName, BreakablePart] = empty_dict_field()
    """The kinds of part that aimed hits can break, as in `{arm: 20%}`."""
    clock: Annotated[tuple[ClockStage, ...], MaxLen(20), ONE_OR_SEVERAL] = ()
    """The stages by which the creature grows more dangerous as the fight goes on."""
    party: PartyGrowth = PartyGrowth()
    """How the creature grows with the number of players who fight it."""
    rhythm: Several[Percent] = ()
    """Its aggression for each turn after the first, over and over. A tactic overrides it."""
    behavior: Several[BehaviorId] = ()
    """Behaviors added to the creature's own, such as `clever`."""

    @model_validator(mode="after")
    def _clock_runs_forward(self) -> Self:
        if any(earlier.at >= later.at for earlier, later in pairwise(self.clock)):
            raise ValueError("each stage of a `clock` must be `at` a later time than the last")
        if len({stage.effect for stage in self.clock}) < len(self.clock):
            raise ValueError("each stage of a `clock` needs its own effect, since none stacks")
        return self

    def overridden_by(self, other: Self) -> Self:
        """Return these rules, with each field that the other states in place of their own."""
        if not other.model_fields_set:
            return self
        return self.model_copy(
            update={name: getattr(other, name) for name in other.model_fields_set}
        )


@dataclass(frozen=True, kw_only=True, slots=True)
class EncounterTables:
    creatures: EncounterRules
    """The rules for every creature. A field of its own `encounter` replaces the same one here."""
    bosses: EncounterRules
    """The rules for every boss, in place of the same fields of `creatures`."""
    characters: BlowLimits
    """The limits on blows at players."""
    broken: dict[PartName, EffectId]
    """The usual effect of breaking each kind of part."""
    weak_spot_breaks: Percent
    """The `after` of a `weak_spot`, on a creature that is no boss and states no `breaks`. At 0 a
    weak spot breaks as any other part does.
    """
    pressing_from: Percent
    """The aggression from which a creature is said to press the attack."""
    giving_ground_to: Percent
    """The aggression up to which a creature is said to give ground."""
