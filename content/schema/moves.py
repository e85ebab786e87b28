"""Moves: what a fighter does with a turn instead of a plain swing. Players' are maneuvers."""

from functools import cached_property, lru_cache
from typing import Annotated, Literal, Self

from annotated_types import Interval
from pydantic import model_validator

from content.schema.ids import DamageTypeId, EffectId, SkillId, StyleId
from content.schema.values import (
    TICKS_PER_SECOND,
    Answer,
    AnswerName,
    Count,
    Duration,
    Folded,
    Model,
    Number,
    PartName,
    Percent,
    PlainPhrase,
    Prose,
    Scale,
    Verb,
)

SHORTEST_WINDUP = 4 * TICKS_PER_SECOND
LONGEST_WINDUP = 60 * TICKS_PER_SECOND


class Maneuver(Model):
    """Who can make a move as a command. With nothing stated, every character can."""

    skill: SkillId | None = None
    """The skill that brings it."""
    rank: Count = 1
    """The ranks in that skill that it takes."""
    style: StyleId | None = None
    """The style of weapon that must be in hand."""


class Move(Model):
    description: Prose = ""
    """What `moves` and `help` say of a maneuver."""
    maneuver: Maneuver | None = None
    """Makes it a command for characters, named by its id. Only in `world.yaml`."""
    reach: Annotated[Literal["foe", "foes", "ally", "self"], Folded] = "foe"
    """Whom it is made at: one foe, all its foes, a friend, or its maker alone."""
    windup: Duration | None = None
    """How long it is announced before it lands; at least 4s."""
    warning: PlainPhrase | None = None
    """How a wind-up is announced."""
    answer: AnswerName | None = None
    """What foils a wind-up. By default `stop` with `stopped_by`, `evade` if it reaches all foes,
    `hold` if it reaches its maker, and otherwise `guard`."""
    stopped_by: PartName | None = None
    """An aimed hit on this part stops the wind-up, as a stun does."""
    says: PlainPhrase | None = None
    """How it reads as it is made, before any swing."""
    damage: Scale = 100
    """Percent of a plain swing's. At 0 there is no swing, and its effects are sure."""
    swings: Annotated[int, Interval(ge=1, le=10)] = 1
    """How many swings it makes at each foe."""
    type: DamageTypeId | None = None
    """The damage type; by default the weapon's."""
    verb: Verb | None = None
    """The verb of a hit; by default the weapon's."""
    accuracy: Number = 0
    """Added to offense for its swings, as an effect would be."""
    aim: Annotated[PartName | Literal["chosen"], Folded] | None = None
    """The part that it is aimed at, or `chosen` for one that the player names."""
    effects: dict[EffectId, Duration] = {}
    """Laid on whomever it hits or, with no swing, reaches."""
    own_effects: dict[EffectId, Duration] = {}
    """Laid on its maker."""
    threat: Scale = 100
    """Percent of the threat that its damage earns or, for a taunt, that its maker has already."""
    taunts: bool = False
    """It turns the foe on its maker or, made at an ally, one of that ally's attackers."""
    time: Scale = 100
    """Percent of a swing's time that it takes."""
    cooldown: Duration | None = None
    """How long before it can be made again."""

    @model_validator(mode="after")
    def _can_be_answered(self) -> Self:
        if self.windup is None:
            if self.warning or self.answer or self.stopped_by:
                raise ValueError("`warning`, `answer` and `stopped_by` need a `windup`, such as 4s")
        elif not SHORTEST_WINDUP <= self.windup <= LONGEST_WINDUP:
            raise ValueError("a wind-up lasts from 4s, so that every player can answer, to 1m")
        elif self.warning is None:
            raise ValueError("a wind-up needs a `warning` that says what is coming")
        elif self.stopped_by and self.answer not in (None, "stop"):
            raise ValueError("a wind-up has one answer, and with `stopped_by` that is `stop`")
        elif self.reach == "ally" and self.right_answer != "stop":
            raise ValueError("a wind-up made at an ally can only be stopped: write `answer: stop`")
        elif self.reach == "self" and self.right_answer in ("guard", "evade"):
            raise ValueError("a wind-up that reaches only its maker is answered by hold or stop")
        elif self.reach != "self" and self.answer == "hold":
            raise ValueError("only a wind-up with `reach: self` is answered by holding back")
        if self.time < 50:
            raise ValueError("a move takes at least 50% of a swing's time")
        return self

    @cached_property
    def right_answer(self) -> Answer | None:
        if self.windup is None:
            return None
        by_reach: dict[str, Answer] = {"foes": "evade", "self": "hold"}
        return self.answer or ("stop" if self.stopped_by else by_reach.get(self.reach, "guard"))

    @cached_property
    def is_hostile(self) -> bool:
        return self.reach in ("foe", "foes")

    @cached_property
    def strikes(self) -> bool:
        return self.is_hostile and self.damage > 0


class MoveTables(Model):
    chance: Percent
    """How often a creature that has a move ready makes it in place of a swing."""
    lull: Duration
    """After one wind-up, how long before it makes another by chance."""
    guarded_percent: Percent
    """What is left of a heavy blow that meets a guard."""
    off_balance: dict[EffectId, Duration]
    """Laid on the maker of a heavy blow that is guarded or misses."""
    stopping_accuracy: Number
    """Added to offense for a maneuver that would stop the foe's wind-up."""
    least_warning: Duration
    """The least time between a creature's chant and its spell, or left to one who draws a blow."""
    boss_respite: Duration
    """After a boss is stunned, felled, disarmed, blinded or asleep, none of those takes hold."""


class ThreatTables(Model):
    opening_percent: Percent
    """What joining a fight earns, in percent of the creature's full health."""
    healing_percent: Scale
    """Of the health given to a creature's foe."""
    per_essence: Count
    """For any other spell that helps its foe or harms it, by the spell's cost."""
    lead_percent: Scale
    """Of its target's threat, which another must pass to turn it."""
    fading_percent: Percent
    """Lost by everyone at each of the creature's turns."""
    taunt_holds: Duration
    """For so long after a taunt or a rescue, it turns for no one."""


class BossTables(Model):
    full_within: Count
    """A character this many levels below a boss still does it full damage."""
    lost_per_level: Percent
    """For each level further below."""
    least_percent: Percent
    """What is left of the damage, however far below."""
    windup_aggression: Percent
    """The least with which a boss's wind-up strikes, so that no defense makes answers needless."""
    recovery: Percent
    """Of its health, at each pulse out of a fight, so that it cannot be worn down in visits."""


class ExperienceTables(Model):
    full_within: Count
    """A foe this many levels below a character still gives it full experience."""
    lost_per_level: Percent
    """For each level further below."""
    carried_within: Count
    """One further than this below the highest who shares a kill earns as from a foe of its own
    level."""


@lru_cache(maxsize=4096)
def move_name(move_id: str) -> str:
    """As players read it."""
    return move_id.rpartition("/")[2].replace("-", " ")
