"""The model of a move: a special attack or action. A move that players can make is a maneuver."""

from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Annotated, Literal

from annotated_types import Interval

from content.schema.condition_fields import Conditions
from content.schema.conditions import FIGHT_SUBJECTS
from content.schema.ids import DamageTypeId, EffectId, SkillId, StyleId
from content.schema.meters import Cost
from content.schema.values import (
    TICKS_PER_SECOND,
    Answer,
    AnswerName,
    Count,
    Duration,
    Folded,
    Number,
    PartName,
    PlainPhrase,
    Prose,
    Scale,
    Verb,
)
from content.text.errors import MissingFieldError

SHORTEST_WINDUP = 4 * TICKS_PER_SECOND
LONGEST_WINDUP = 60 * TICKS_PER_SECOND


@dataclass(frozen=True, kw_only=True)
class Maneuver:
    """Who can make a move as a command. With nothing stated, every character can."""

    skill: SkillId | None = None
    """The skill that a character needs for the maneuver."""
    rank: Count = 1
    """The ranks in that skill that a character needs."""
    style: StyleId | None = None
    """The style of weapon that must be in hand."""


@dataclass(frozen=True, kw_only=True)
class Move:
    """What a fighter does with a turn instead of a plain swing."""

    # Without its meter a move would be free, and without its effects pointless, so it goes too.
    essential_fields = ("cost", "effects", "own_effects")

    description: Prose = ""
    """What `moves` and `help` say of a maneuver."""
    maneuver: Maneuver | None = None
    """Makes it a command for characters, named by its id. Only in `world.yaml`."""
    reach: Annotated[Literal["foe", "foes", "ally", "self"], Folded] = "foe"
    """Whom the move targets: one foe, all foes, an ally, or the fighter who makes it."""
    windup: Duration | None = None
    """How long it is announced before it lands; at least 4s."""
    warning: PlainPhrase | None = None
    """The sentence that announces the wind-up."""
    answer: AnswerName | None = None
    """What foils a wind-up. By default `stop` with `stopped_by`, `evade` if it reaches all foes,
    `hold` if it reaches its maker, and otherwise `guard`."""
    stopped_by: PartName | None = None
    """An aimed hit on this part stops the wind-up, as a stun does."""
    interruptions: Annotated[int, Interval(ge=1, le=6)] = 1
    """How many different players must stop the wind-up. It is made only against that many."""
    taken_by_ally: bool = False
    """Whether only an ally's guard meets the heavy blow. It is made only against two or more."""
    needs: PartName | None = None
    """The move is lost when its maker's part of this kind breaks; by default, `stopped_by`."""
    when: Conditions = ()
    """Conditions, as in a tactic, that must all hold for the move to be made."""
    weight: Annotated[int, Interval(ge=1, le=100)] = 1
    """How likely a creature is to pick this move, compared with its others that are ready."""
    says: PlainPhrase | None = None
    """The sentence shown as the move is made, before any swing."""
    damage: Scale = 100
    """Percent of a plain swing's damage. At 0 there is no swing, and the effects always land."""
    swings: Annotated[int, Interval(ge=1, le=10)] = 1
    """How many swings it makes at each foe."""
    type: DamageTypeId | None = None
    """The damage type; by default the weapon's."""
    verb: Verb | None = None
    """The verb of a hit; by default the weapon's."""
    accuracy: Number = 0
    """Added to the offense of the move's swings, as an effect's `offense` is."""
    aim: Annotated[PartName | Literal["chosen"], Folded] | None = None
    """The part that it is aimed at, or `chosen` for one that the player names."""
    effects: dict[EffectId, Duration] = field(default_factory=dict)
    """The effects put on whoever is hit or, if there is no swing, on every target."""
    own_effects: dict[EffectId, Duration] = field(default_factory=dict)
    """The effects put on the fighter who makes the move."""
    unpaid_effects: dict[EffectId, Duration] = field(default_factory=dict)
    """If set, a fighter who cannot pay makes the move free, with these as its `own_effects`."""
    interrupts: bool = False
    """Whether it is made only at a foe that is winding up, and stops any wind-up by landing."""
    threat: Scale = 100
    """Percent of the usual threat that the damage earns.

    For a taunt, it scales the taunter's threat.
    """
    taunts: bool = False
    """Whether the move makes the foe attack its maker.

    Made at an ally, it turns one of the ally's attackers.
    """
    time: Scale = 100
    """Percent of a swing's time that it takes."""
    cooldown: Duration | None = None
    """How long before it can be made again."""
    cost: Cost = field(default_factory=dict)
    """What making it takes from each meter, as in `{oxygen: 10}`. A number alone is essence."""

    def __post_init__(self) -> None:
        if self.windup is None:
            if self.warning or self.answer or self.stopped_by:
                raise MissingFieldError(
                    "`warning`, `answer` and `stopped_by` need a `windup`, such as 4s"
                )
        elif not SHORTEST_WINDUP <= self.windup <= LONGEST_WINDUP:
            raise ValueError("a wind-up lasts from 4s, so that every player can answer, to 1m")
        elif self.warning is None:
            raise MissingFieldError("a wind-up needs a `warning` that says what is coming")
        elif self.stopped_by and self.answer not in (None, "stop"):
            raise ValueError("a wind-up has one answer, and with `stopped_by` that is `stop`")
        elif self.reach == "ally" and self.right_answer != "stop":
            raise ValueError("a wind-up made at an ally can only be stopped: write `answer: stop`")
        elif self.reach == "self" and self.right_answer in ("guard", "evade"):
            raise ValueError("a wind-up that reaches only its maker is answered by hold or stop")
        elif self.reach != "self" and self.answer == "hold":
            raise ValueError("only a wind-up with `reach: self` is answered by holding back")
        if self.interruptions > 1 and self.right_answer != "stop":
            raise ValueError("`interruptions` is for a wind-up whose answer is `stop`")
        if self.taken_by_ally and (self.right_answer, self.reach) != ("guard", "foe"):
            raise ValueError("`taken_by_ally` is for a wind-up at one foe whose answer is `guard`")
        for condition in self.when:
            if condition.subject not in FIGHT_SUBJECTS:
                raise ValueError(f"`{condition}` is not a condition that a fighter can see")
        if self.windup and self.unpaid_effects:
            raise ValueError("a wind-up cannot have `unpaid_effects`")
        if self.interrupts and self.reach != "foe":
            raise ValueError("a move that `interrupts` needs `reach: foe`")
        if self.time < 50:
            raise ValueError("a move takes at least 50% of a swing's time")

    @cached_property
    def right_answer(self) -> Answer | None:
        """Return the answer that foils the move's wind-up, or None if it has no wind-up."""
        if self.windup is None:
            return None
        by_reach: dict[str, Answer] = {"foes": "evade", "self": "hold"}
        return self.answer or ("stop" if self.stopped_by else by_reach.get(self.reach, "guard"))

    @cached_property
    def needed_part(self) -> PartName | None:
        """Return the kind of part whose breaking takes the move away."""
        return self.needs or self.stopped_by

    @cached_property
    def players_to_answer(self) -> int:
        """Return how many players it takes to answer the move."""
        return 2 if self.taken_by_ally else self.interruptions

    def stance_against(self, answers_compete: bool) -> Answer | None:
        """Return the stance that protects from the move's wind-up, or None if none does."""
        if self.right_answer != "stop":
            return self.right_answer
        if answers_compete and self.strikes:
            return "evade" if self.reach == "foes" else "guard"
        return None

    @cached_property
    def unpaid(self) -> "Move | None":
        """Return the move as it is made by one who cannot pay, or None if it then cannot be."""
        if not self.unpaid_effects:
            return None
        return replace(self, own_effects=self.unpaid_effects, unpaid_effects={}, cost={})

    @cached_property
    def is_hostile(self) -> bool:
        return self.reach in ("foe", "foes")

    @cached_property
    def strikes(self) -> bool:
        return self.is_hostile and self.damage > 0


@lru_cache(maxsize=4096)
def move_name(move_id: str) -> str:
    """Return a move's name as players read it: `tail sweep` for `cellar/tail-sweep`."""
    return move_id.rpartition("/")[2].replace("-", " ")
