"""The model of a perk: lasting rules of fighting, held as a talent, from gear or as a boon."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from annotated_types import Len

from content.schema.condition_fields import Conditions
from content.schema.conditions import PERK_SUBJECTS
from content.schema.ids import CallingId, EffectId, MeterId
from content.schema.meters import Points, Quantity, SignedPoints
from content.schema.values import (
    Duration,
    Folded,
    Level,
    Name,
    Number,
    PercentChange,
    Prose,
    Several,
)

BlowKind = Literal["swing", "maneuver", "windup", "counter", "spell"]
PerkEvent = Literal["hit", "miss", "kill", "break", "interrupt", "missed", "hurt", "answer"]
MOST_RULES = 8


@dataclass(frozen=True, kw_only=True)
class PerkRule:
    """Numbers that count in a blow while conditions hold or, with `on`, a reply to an event."""

    # Without one of its parts a rule would mean something else, so it goes with any of them.
    essential_fields = ("when", "meters", "effects", "own_effects")

    on: Annotated[PerkEvent, Folded] | None = None
    """The holder's `hit`, `miss` or `kill`, its `break` of a part, its `interrupt` of a wind-up or
    its `answer` to one with a paid stance; or its being `missed` or `hurt`."""
    when: Conditions = ()
    """Conditions that must all hold. The target is the other side of the blow."""
    blows: Several[Annotated[BlowKind, Folded]] = ()
    """The only kinds of blow that count. A `maneuver` is a move with a cost or a cooldown."""
    offense: Number = 0
    """Added to the offense of the holder's weapon, as an effect's `offense` is."""
    defense: Number = 0
    """Added to the holder's defense against weapons."""
    damage_dealt: PercentChange = 0
    """Percent more damage done by the holder's blows and spells."""
    damage_taken: PercentChange = 0
    """Percent more damage done to the holder by blows and spells."""
    meters: dict[MeterId, SignedPoints] = field(default_factory=dict)
    """With `on`, what is added to the holder's meters, as in `{poise: 1}`."""
    heals: Points = Quantity()  # noqa: RUF009
    """With `on`, the health that the holder regains."""
    own_effects: dict[EffectId, Duration] = field(default_factory=dict)
    """With `on`, the effects put on the holder."""
    effects: dict[EffectId, Duration] = field(default_factory=dict)
    """With `on`, the effects put on the foe."""
    cooldown: Duration | None = None
    """With `on`, how long before the rule can act again."""

    def __post_init__(self) -> None:
        acts = bool(self.meters or self.heals or self.own_effects or self.effects)
        defends = self.defense or self.damage_taken
        has_numbers = bool(self.offense or self.damage_dealt or defends)
        if self.on and (has_numbers or not acts):
            raise ValueError(
                "a rule with `on` gives `meters`, `heals`, `own_effects` or `effects`, and no more"
            )
        if not self.on and (acts or self.cooldown or not has_numbers):
            raise ValueError(
                "a rule without `on` gives `offense`, `defense`, `damage_dealt` or `damage_taken`,"
                " and no more"
            )
        if self.on == "interrupt" and self.blows:
            raise ValueError("`on: interrupt` takes no `blows`")
        is_foes_blow = defends or self.on in ("missed", "hurt", "answer", "interrupt")
        for condition in self.when:
            if condition.subject not in PERK_SUBJECTS or condition.seconds:
                raise ValueError(
                    f"a perk cannot test `{condition}`; it tests health, meters, aggression, its"
                    " aim, effects (`has`) and broken parts, as they are at that instant"
                )
            if condition.subject == "aiming" and is_foes_blow:
                raise ValueError("`aiming` is true only of the holder's own blows")


@dataclass(frozen=True, kw_only=True)
class Talent:
    """Who may choose a perk. Of a calling's talents at one level, a character has only one."""

    calling: CallingId
    """The calling that is offered it."""
    level: Level
    """The level at which it is offered."""


@dataclass(frozen=True, kw_only=True)
class Perk:
    """Rules that hold for as long as a character has a talent, wears an item or keeps a boon."""

    essential_fields = ("rules",)

    name: Name
    """The name that players see. Perks with the same name do not add up."""
    description: Prose = ""
    """A sentence on how to use it. The game words the rules' own numbers after it."""
    talent: Talent | None = None
    """Makes it a talent. Only in `world.yaml`."""
    rules: Annotated[tuple[PerkRule, ...], Len(1, MOST_RULES)]
    """What it does."""

    # Hash by identity: for caches, hashing every field would cost more than a miss.
    __hash__ = object.__hash__
