"""The one protocol that both rule systems stand behind, and what comes out of it."""

from collections.abc import Hashable, Mapping
from fractions import Fraction
from typing import Literal, NamedTuple, Protocol

from combat.dice import Dice
from combat.fighter import Aim, Fighter, Magic, Part
from combat.records import Record
from combat.tables import Fumble

Result = Literal["fumble", "miss", "glance", "hit", "perfect"]


class Prospect(Hashable, Protocol):
    """What was known before the dice. It is cheap until it is asked."""

    def expected_damage(self) -> Fraction: ...


class Steps(Protocol):
    """Every intermediate value, in a record of the rule system's own."""

    @property
    def roll(self) -> int: ...


class Outcome(Record, frozen=True, gc=False):
    result: Result
    steps: Steps
    landed: bool = False
    amount: int = 0
    """Damage, or the healing of a helpful spell."""
    part: Part | None = None
    critical_rank: int = 0
    fumble: Fumble | None = None
    prospect: Prospect | None = None


class Odds(NamedTuple):
    hit_chance: Fraction
    expected_damage: Fraction
    """Per attempt, misses included, before anything that a critical's effects add."""
    figures: Mapping[str, int]
    """The totals behind the chance, by the rule system's own names. One that aims has `to_hit`."""


class RuleSystem(Protocol):
    name: str
    average_roll: float
    uses_aggression_and_aim: bool

    def round_health(self, fighter: Fighter) -> Fighter:
        """Give the fighter a health that stands for all with the same odds, for use as a key."""

    def swing(self, attacker: Fighter, target: Fighter, aim: Aim, dice: Dice) -> Outcome: ...

    def cast(self, caster: Fighter, target: Fighter, magic: Magic, dice: Dice) -> Outcome: ...

    def swing_odds(self, attacker: Fighter, target: Fighter, aim: Aim) -> Odds: ...

    def cast_odds(self, caster: Fighter, target: Fighter, magic: Magic) -> Odds: ...
