"""The protocol that a rule system implements, and the records that it returns."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Literal, Protocol

from combat.dice import Dice
from combat.fighter import Aim, Fighter, Magic, Part
from combat.record import Record
from combat.tables import Fumble

Result = Literal["fumble", "miss", "glance", "hit", "perfect"]


class Prospect(Hashable, Protocol):
    """The terms of a swing from which its average damage is worked out on demand."""

    def expected_damage(self) -> Fraction: ...


RollLine = tuple[str, tuple[str, ...], tuple[int, ...]]
"""The message id of the line under a swing, the names of its numbers, and the numbers.

These are the only numbers that both sides see without asking. The names are also the GMCP keys.
"""


class WhyReader(Protocol):
    """One player who has asked `why`: what they may see of a swing, and how to word it for them."""

    outcome: "Outcome"
    is_spell: bool
    is_helpful: bool
    attackers: str
    """The possessive for the attacker, such as `your` or `the rat's`."""
    targets: str
    show_attacker: bool
    """Whether the reader may see the terms of the attacker's numbers."""
    show_target: bool

    def message_text(self, message: str, /, **words: object) -> str: ...

    def with_terms(self, total: int, terms: Iterable[str], is_shown: bool) -> str: ...

    def damage_factors(self) -> Iterator[str]: ...

    def resistance(self, percent: int, dealt: int) -> str: ...


class Steps(Protocol):
    """Every intermediate value of a swing or a spell. Each rule system has its own record."""

    @property
    def roll(self) -> int: ...

    def roll_line(self) -> RollLine: ...

    def explain(self, why: WhyReader) -> Iterator[str]: ...


class Outcome(Record, frozen=True, gc=False):
    """What one swing or spell did. The caller applies it; the rules change nothing."""

    result: Result
    steps: Steps
    landed: bool = False
    amount: int = 0
    """Damage, or the healing of a helpful spell."""
    part: Part | None = None
    critical_rank: int = 0
    fumble: Fumble | None = None
    prospect: Prospect | None = None


class Odds(Record, frozen=True):
    """The exact chance and average damage of one swing or spell."""

    hit_chance: Fraction
    expected_damage: Fraction
    """The average per attempt, misses included, without the effects of criticals."""
    figures: Mapping[str, int]
    """The totals behind the chance, by the rule system's names. Rules with aim give `to_hit`."""


class RuleSystem(Protocol):
    """A set of combat rules, which can roll a swing or a spell and state the odds of either."""

    name: str
    uses_aggression_and_aim: bool

    def swing(self, attacker: Fighter, target: Fighter, aim: Aim, dice: Dice) -> Outcome: ...

    def cast(self, caster: Fighter, target: Fighter, magic: Magic, dice: Dice) -> Outcome: ...

    def swing_odds(self, attacker: Fighter, target: Fighter, aim: Aim) -> Odds: ...

    def cast_odds(self, caster: Fighter, target: Fighter, magic: Magic) -> Odds: ...


def health_rounder(rules: RuleSystem) -> Callable[[Fighter], Fighter]:
    """Return the rule system's optional `round_health` method, or one that changes nothing.

    The method gives the same health to all fighters whose health has the same effect on the odds.
    That lets odds be cached by their inputs without missing the cache after every blow.
    """
    return getattr(rules, "round_health", _unchanged)


def _unchanged(fighter: Fighter) -> Fighter:
    return fighter
