"""What happens in fights."""

from typing import Literal

from combat.record import Record
from combat.system import Outcome
from content.catalog.defaults import Armament
from content.schema.fighting import Effect
from content.schema.moves import Move
from content.schema.values import Answer
from world.model.entities import Actor, WindUp

Engagement = Literal["attacked", "switched", "answered", "faced"]
"""It began the fight, left one foe for another, fought back, or found its last foe gone."""


class Engaged(Record, frozen=True):
    """No one's target changes without this or `Disengaged`."""

    actor: Actor
    target: Actor
    how: Engagement


class Disengaged(Record, frozen=True):
    actor: Actor


class Outmatched(Record, frozen=True):
    """By a boss that it has just turned on."""

    actor: Actor
    target: Actor
    percent: int
    """Of its damage, what tells."""


class Calmed(Record, frozen=True):
    """Its fight ended, because the room or the creature itself was changed to forbid it."""

    actor: Actor


class Challenged(Record, frozen=True):
    actor: Actor
    target: Actor


class BeganCasting(Record, frozen=True):
    actor: Actor
    spell: str


class DamageFactors(Record, frozen=True, gc=False):
    """Percentages of a plain swing's damage."""

    made: int = 100
    """By the move, or the counter."""
    taken: int = 100
    """By the effects on the target."""
    guarded: bool = False
    outmatched: int = 100
    """By a boss that is far above the attacker."""


PLAIN_DAMAGE = DamageFactors()


class Swung(Record, frozen=True):
    """A swing or a spell."""

    actor: Actor
    target: Actor
    outcome: Outcome
    armament: Armament
    target_health: int
    """Before the blow."""
    spell: str | None = None
    move: str | None = None
    force: DamageFactors = PLAIN_DAMAGE


class Countered(Record, frozen=True):
    """A swing in answer to the target's follows."""

    actor: Actor
    target: Actor


class ChoseMove(Record, frozen=True):
    """For a turn that has not come yet."""

    actor: Actor
    target: Actor
    move_id: str
    aim: str


class WoundUp(Record, frozen=True):
    """It is told again if a taunt or a rescue turns the wind-up on someone else."""

    actor: Actor
    target: Actor
    move: Move
    windup: WindUp
    ticks: int
    """Until it lands."""


class WindUpEnded(Record, frozen=True):
    actor: Actor
    move_id: str
    how: Literal["landed", "stopped", "dropped"]
    """It is dropped when the fight ends."""


class Answered(Record, frozen=True):
    """How the actor met the target's wind-up."""

    actor: Actor
    target: Actor
    move_id: str
    needed: Answer
    given: Answer | None

    @property
    def right(self) -> bool:
        return self.given == self.needed


class FailedToStop(Record, frozen=True):
    """The actor's move would have stopped the target's wind-up, had it landed."""

    actor: Actor
    target: Actor


class MadeMove(Record, frozen=True):
    actor: Actor
    target: Actor
    move_id: str
    move: Move


class ShruggedOff(Record, frozen=True):
    actor: Actor
    effect: Effect


class Healed(Record, frozen=True):
    """By a spell, at once or pulse by pulse."""

    actor: Actor
    healer: Actor | None
    health: int


class KilledOutright(Record, frozen=True):
    actor: Actor
    target: Actor
    damage: int
    """Beyond the blow's own."""


class HitByMistake(Record, frozen=True):
    actor: Actor
    target: Actor
    damage: int


class Drained(Record, frozen=True):
    """By bleeding, burning or the like."""

    actor: Actor
    effect: Effect
    damage: int
    source: Actor | None


class EffectApplied(Record, frozen=True):
    actor: Actor
    effect_id: str
    effect: Effect


class EffectEnded(Record, frozen=True):
    actor: Actor
    effect_id: str
    effect: Effect
    fighting: bool


class Recovered(Record, frozen=True):
    """Health or essence changed by itself."""

    actor: Actor
    health: int


class Rested(Record, frozen=True):
    """To the full."""

    actor: Actor


class Fell(Record, frozen=True):
    """A death, or a defeat in a duel or an arena."""

    actor: Actor
    winner: Actor | None
    fatal: bool


class Revived(Record, frozen=True):
    """With what death cost."""

    actor: Actor
    coins: int
    experience: int


class ChangedTemper(Record, frozen=True):
    """A creature's tactics raised or lowered its aggression."""

    actor: Actor
    bolder: bool
