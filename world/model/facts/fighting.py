"""Facts about fights."""

from typing import Literal

from combat.fighter import PartKind
from combat.record import Record
from combat.system import Outcome
from content.catalog.defaults import Armament
from content.schema.fighting import Effect
from content.schema.moves import Move
from content.schema.values import Answer
from world.model.entities import Actor, WindUp
from world.model.perks import PerkTerm

Engagement = Literal["attacked", "switched", "answered", "faced"]
"""How an actor came by its target: it began the fight, left one foe for another, fought back, or
turned to a new foe when its last was gone.
"""


class Engaged(Record, frozen=True, gc=False):
    """The actor took a new target. Every change of target emits this or `Disengaged`."""

    actor: Actor
    target: Actor
    how: Engagement


class Disengaged(Record, frozen=True, gc=False):
    """The actor stopped fighting."""

    actor: Actor


class Outmatched(Record, frozen=True):
    """The actor turned on a boss so far above its level that its damage is reduced."""

    actor: Actor
    target: Actor
    percent: int
    """The percentage of the actor's damage that the boss takes."""


class Calmed(Record, frozen=True):
    """The actor's fight ended because an edit to the room or the creature forbade it."""

    actor: Actor


class Challenged(Record, frozen=True):
    """The actor challenged the target to a duel."""

    actor: Actor
    target: Actor


class BeganCasting(Record, frozen=True):
    actor: Actor
    spell: str


class DamageFactors(Record, frozen=True, gc=False):
    """The percentages by which a swing's damage was scaled, compared with a plain swing's."""

    made: int = 100
    """The percentage due to the move or the counter."""
    taken: int = 100
    """The percentage due to the effects on the target."""
    guarded: bool = False
    outmatched: int = 100
    """The percentage due to the target being a boss far above the attacker's level."""
    is_weak_answer: bool = False
    """True if the target's stance against a wind-up was a weak one."""
    dealt: int = 100
    """The percentage due to the effects on the attacker."""
    perks: tuple[PerkTerm, ...] = ()
    """The terms of both sides' perks that count in the blow, for accuracy as well as damage."""


PLAIN_DAMAGE = DamageFactors()


class Swung(Record, frozen=True, gc=False):
    """The actor swung or cast a spell at the target, whether or not it landed."""

    actor: Actor
    target: Actor
    outcome: Outcome
    armament: Armament
    target_health: int
    """The target's health before the blow."""
    spell: str | None = None
    move: str | None = None
    force: DamageFactors = PLAIN_DAMAGE


class Countered(Record, frozen=True):
    """The actor is countering the target's swing. The counter's own `Swung` follows."""

    actor: Actor
    target: Actor


class ChoseMove(Record, frozen=True):
    """The actor chose a move to make on its next turn."""

    actor: Actor
    target: Actor
    move_id: str
    aim: str


class WoundUp(Record, frozen=True, gc=False):
    """The actor began a wind-up, or a taunt or a rescue turned its wind-up on a new target."""

    actor: Actor
    target: Actor
    move: Move
    windup: WindUp
    ticks: int
    """The ticks until the move lands."""


class WindUpEnded(Record, frozen=True, gc=False):
    """The actor's wind-up landed, was stopped, or was dropped because the fight ended."""

    actor: Actor
    move_id: str
    how: Literal["landed", "stopped", "dropped"]


class Answered(Record, frozen=True, gc=False):
    """The actor met the target's wind-up with the answer `given`, or with none."""

    actor: Actor
    target: Actor
    move_id: str
    needed: Answer
    given: Answer | None
    right: bool
    is_weak: bool = False


class FailedToStop(Record, frozen=True):
    """The actor's move would have stopped the target's wind-up, had it landed."""

    actor: Actor
    target: Actor


class MadeMove(Record, frozen=True, gc=False):
    """The actor carried out a move."""

    actor: Actor
    target: Actor
    move_id: str
    move: Move


class ShruggedOff(Record, frozen=True):
    """The actor resisted a disabling effect, because it had suffered one too recently."""

    actor: Actor
    effect: Effect


class Healed(Record, frozen=True):
    """The actor was healed by a spell, either at once or by one pulse of it."""

    actor: Actor
    healer: Actor | None
    health: int


class KilledOutright(Record, frozen=True):
    """The actor's critical killed the target outright."""

    actor: Actor
    target: Actor
    damage: int
    """The damage done on top of the blow's own."""


class HitByMistake(Record, frozen=True):
    """The actor fumbled, and hit the target by mistake."""

    actor: Actor
    target: Actor
    damage: int


class Drained(Record, frozen=True):
    """The actor lost health to an effect such as bleeding or burning."""

    actor: Actor
    effect: Effect
    damage: int
    source: Actor | None


class Harmed(Record, frozen=True):
    """The actor lost health to something other than a swing or an effect, such as a trap."""

    actor: Actor
    damage: int
    damage_type: str | None
    source: Actor | None


class EffectApplied(Record, frozen=True, gc=False):
    actor: Actor
    effect_id: str
    effect: Effect


class EffectEnded(Record, frozen=True, gc=False):
    actor: Actor
    effect_id: str
    effect: Effect
    fighting: bool


class Recovered(Record, frozen=True):
    """The actor's health or meters changed with nothing to announce, as by regeneration."""

    actor: Actor
    health: int


class Rested(Record, frozen=True):
    """The actor has rested back to full health, and filled each meter that rest restores."""

    actor: Actor


class Fell(Record, frozen=True):
    """The actor died or, in a duel or an arena, was defeated."""

    actor: Actor
    winner: Actor | None
    fatal: bool


class Revived(Record, frozen=True):
    """A dead character came back to life, having lost these coins and this experience."""

    actor: Actor
    coins: int
    experience: int


class ChangedAggression(Record, frozen=True):
    """A creature's tactics raised or lowered its aggression."""

    actor: Actor
    bolder: bool


class InterruptedPartly(Record, frozen=True):
    """The actor interrupted the target's wind-up, which goes on until `left` more fighters do."""

    actor: Actor
    target: Actor
    move_id: str
    left: int


class BrokePart(Record, frozen=True):
    """The actor's aimed hit broke a part of the target, which gains an effect and loses moves."""

    actor: Actor
    target: Actor
    part: PartKind
    effect: Effect | None
    moves: tuple[str, ...]


class ClockAnnounced(Record, frozen=True):
    """The next stage of the actor's clock will give it this effect after this many ticks."""

    actor: Actor
    effect: Effect
    ticks: int


class ClockAdvanced(Record, frozen=True):
    """A stage of the actor's clock began, and gave it this effect."""

    actor: Actor
    effect: Effect


class GrewWithParty(Record, frozen=True):
    """The actor grew because the target joined its foes, who now number `players`."""

    actor: Actor
    target: Actor
    players: int
