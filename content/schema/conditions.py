"""Parses the conditions, such as `health below 50%`, of tactics, reactions, variants and quests."""

import re
from typing import Literal, cast, get_args

from combat.fighter import PART_KINDS
from combat.record import Record

Gauge = Literal["health", "meter", "target", "ally"]
"""A percentage: one's own health or meter, the target's, or the worst hurt ally's health."""
FightState = Literal["always", "fighting", "stalled", "casting", "stunned", "winding up"]
HabitState = Literal["target aggression", "target aiming"]
"""What the target has been doing on its turns."""
BodyState = Literal["broken", "target broken"]
OwnSetting = Literal["aggression", "aiming"]
EffectState = Literal["has", "target has"]
StoryState = Literal["flag", "count", "exact count", "quest", "present", "phase", "chance"]
PlayerState = Literal["carrying", "wearing", "wielding", "race", "calling", "level"]
Subject = (
    Gauge
    | FightState
    | HabitState
    | BodyState
    | OwnSetting
    | EffectState
    | StoryState
    | PlayerState
)
QuestState = Literal["new", "active", "ready", "done"]

GAUGES: tuple[Subject, ...] = get_args(Gauge)
FIGHT_SUBJECTS: tuple[Subject, ...] = (
    *GAUGES,
    *get_args(FightState),
    *get_args(HabitState),
    *get_args(BodyState),
)
"""The subjects that a tactic may test: things that a fighter can see without rolling dice."""
FIGHTER_SUBJECTS: tuple[Subject, ...] = (
    *FIGHT_SUBJECTS,
    *get_args(OwnSetting),
    *get_args(EffectState),
)
"""Those, and what only perks and stories may test of a fighter."""
SETTING_SUBJECTS: tuple[Subject, ...] = (*get_args(OwnSetting), "target aggression")
PERK_SUBJECTS: tuple[Subject, ...] = (
    *("health", "meter", "target", "casting", "stunned", "target broken"),
    *get_args(EffectState),
    *SETTING_SUBJECTS,
)
"""The subjects that a perk may test: those that depend only on the two sides of a blow."""
CONDITION_SECTIONS: dict[Subject, str] = {
    "flag": "flags",
    "count": "flags",
    "exact count": "flags",
    "quest": "quests",
    "carrying": "items",
    "wearing": "items",
    "wielding": "items",
    "present": "creatures",
}
"""The section of a zone in which a condition's `name` is defined."""
CONDITION_BASE_SECTIONS: dict[Subject, str] = {
    "race": "races",
    "calling": "callings",
    "has": "effects",
    "target has": "effects",
}
"""The section of the base in which a condition's `name` is defined."""
EXAMPLES = (
    "`health below 50%`, `flag lever-pulled`, `flag bells above 2`, `quest crown done`, "
    "`not carrying key`, `wearing suit`, `level above 4` or `chance 25%`"
)

LONGEST_STAY_SECONDS = 60
"""The longest time for which a condition can ask that the target has kept an aggression or aim."""

_SIDE = r"(?:is )?(below|under|above|over) (\d{1,3})"
_KEYWORD = "target|ally|level|chance|not|is|when|if|while|below|under|above|over|always"
_POOL = rf"(?!(?:{_KEYWORD})(?: |$))([^\W\d_][\w-]*)"
_THRESHOLD = re.compile(rf"(?:(target|ally) )?(?:{_POOL} )?{_SIDE} ?%?(?: {_POOL})?")
_STATE = re.compile(r"target (?:is )?(casting|stunned|winding up)|(stalled|always|fighting)|")
_FOR = re.compile(r"(.+) for (\d{1,4}) ?(?:s|secs?|seconds?)")
_AGGRESSION = re.compile(rf"((?:target )?aggression) {_SIDE} ?%?")
_AIMING = re.compile(r"(target (?:is )?)?aiming(?: at)?(?: the)?(?: (\S+))?")
_BROKEN = re.compile(r"(target )?(\S+) (?:is )?broken")
_NAMED = re.compile(
    r"(flag|carrying|wearing|wielding|race|calling|present|phase|(?:target )?has) (\S+)"
)
_COUNT = re.compile(r"flag (\S+) (?:(?:is )?(below|under|above|over)|is) (\d{1,7})")
_QUEST = re.compile(r"quest (\S+)(?: is)?(?: (\S+))?")
_LEVEL = re.compile(f"level {_SIDE}")
_CHANCE = re.compile(r"chance (\d{1,3}) ?%?|(\d{1,3}) ?% chance")


class NotACondition(ValueError):
    """Raised when the words match no condition at all, as opposed to one with a bad number."""


class Condition(Record, frozen=True, cache_hash=True):
    """A parsed condition, such as `health below 50%` or `not carrying key`."""

    subject: Subject = "always"
    """It may also be the name of a plugin's condition, whose value is then in `name`."""
    below: bool = True
    number: int = 0
    """A percentage, a level or a flag's count."""
    name: str = ""
    """The id of a meter, flag, quest, item, creature, phase, race, calling, effect or part."""
    state: QuestState = "done"
    negated: bool = False
    seconds: int = 0
    """How long the condition must have held."""

    def __str__(self) -> str:
        if self.negated:
            return f"not {self._replace(negated=False)}"
        if self.seconds:
            return f"{self._replace(seconds=0)} for {self.seconds}s"
        match self.subject:
            case "broken":
                return f"{self.name} broken"
            case "target broken":
                return f"target {self.name} broken"
            case "meter":
                return f"{self.name} {self.side} {self.number}%"
            case "health" | "target" | "ally":
                return f"{self.subject} {self.name}".strip() + f" {self.side} {self.number}%"
            case "level" | "aggression" | "target aggression":
                return f"{self.subject} {self.side} {self.number}"
            case "count":
                return f"flag {self.name} {self.side} {self.number}"
            case "exact count":
                return f"flag {self.name} is {self.number}"
            case "chance":
                return f"chance {self.number}%"
            case "casting" | "stunned" | "winding up":
                return f"target {self.subject}"
            case "quest":
                return f"quest {self.name} {self.state}"
        return f"{self.subject} {self.name}".strip()

    @property
    def meter(self) -> str:
        """Return the id of the meter that the condition reads, or "" if it reads none."""
        return self.name if self.subject in GAUGES else ""

    @property
    def side(self) -> str:
        return "below" if self.below else "above"

    @property
    def least_count(self) -> int:
        """Return the count that a flag must be able to reach for the condition to matter."""
        if self.subject == "count" and not self.below:
            return self.number + 1
        return self.number if self.subject in ("count", "exact count") else 1

    @property
    def coverage(self) -> int:
        """Return roughly what percent of a fight the condition holds for.

        When two tactics conflict, the one with less coverage wins.
        """
        if self.subject in GAUGES:
            covered = self.number if self.below else 100 - self.number
        elif self.seconds and self.subject == "fighting":
            covered = max(1, 100 - self.seconds)
        else:
            covered = {"always": 101, "fighting": 100}.get(self.subject, 0)
        return 100 - covered if self.negated else covered


ALWAYS = Condition()


def can_name_meter(word: str) -> bool:
    """Return whether a condition would read the word as a meter's id."""
    return word not in ("health", "hp", "aggression") and bool(re.fullmatch(_POOL, word))


def parse_condition(text: str) -> Condition:
    """Parse a condition, or raise ValueError. A bare id stays bare; the schema adds its zone."""
    words = " ".join(text.lower().split())
    positive = words.removeprefix("not ")
    condition = _parse_positive(positive)
    if condition is None:
        raise NotACondition(f"`{words}` is not a condition; try {EXAMPLES}")
    return condition._replace(negated=positive != words)


def _parse_positive(words: str) -> Condition | None:
    if found := _FOR.fullmatch(words):
        return _lasting(_parse_momentary(found[1]), int(found[2]))
    return _parse_momentary(words)


def _lasting(condition: Condition | None, seconds: int) -> Condition | None:
    """Return the condition as one that must have held for this many seconds."""
    if condition is None:
        return None
    if condition.subject in get_args(HabitState):
        if seconds > LONGEST_STAY_SECONDS:
            raise ValueError(
                f"a foe's aggression and aim are remembered for {LONGEST_STAY_SECONDS}s"
            )
    elif condition.subject != "fighting":
        raise ValueError("only `fighting`, `target aggression` and `target aiming` take a time")
    return condition._replace(seconds=seconds)


def _part_kind(word: str) -> str:
    if word not in PART_KINDS:
        raise ValueError(f"`{word}` is not a kind of part; those are {', '.join(PART_KINDS)}")
    return word


def _parse_momentary(words: str) -> Condition | None:
    # This comes first, since a flag or a phase may have any name, as in `phase broken`.
    if found := _NAMED.fullmatch(words):
        return Condition(cast(Subject, found[1]), name=found[2])
    if found := _AGGRESSION.fullmatch(words):
        return Condition(cast(Subject, found[1]), _means_below(found[2]), _percent(found[3]))
    if found := _AIMING.fullmatch(words):
        kind = _part_kind(found[2]) if found[2] else ""
        return Condition("target aiming" if found[1] else "aiming", name=kind)
    if found := _BROKEN.fullmatch(words):
        return Condition("target broken" if found[1] else "broken", name=_part_kind(found[2]))
    if found := _STATE.fullmatch(words):
        return Condition(cast(Subject, found[1] or found[2] or "always"))
    if found := _THRESHOLD.fullmatch(words):
        return _threshold(found)
    if found := _COUNT.fullmatch(words):
        subject: Subject = "count" if found[2] else "exact count"
        return Condition(subject, _means_below(found[2]), int(found[3]), found[1])
    if found := _QUEST.fullmatch(words):
        if found[2] not in get_args(QuestState):
            raise ValueError(f"after `quest {found[1]}` comes new, active, ready or done")
        return Condition("quest", name=found[1], state=cast(QuestState, found[2]))
    if found := _LEVEL.fullmatch(words):
        return Condition("level", _means_below(found[1]), int(found[2]))
    if found := _CHANCE.fullmatch(words):
        return Condition("chance", number=_percent(found[1] or found[2]))
    return None


def _threshold(found: re.Match[str]) -> Condition:
    whose, percent = found[1], _percent(found[4])
    before, after = ("health" if word == "hp" else word for word in found.group(2, 5))
    if before and after and before != after:
        raise ValueError(f"a condition watches one thing, not both {before} and {after}")
    meter = "" if (before or after) in (None, "health") else before or after
    if meter and (whose == "ally" or (whose and not before)):
        raise ValueError(f"a condition watches one thing, not both {whose} and {meter}")
    subject = whose or ("meter" if meter else "health")
    return Condition(cast(Subject, subject), _means_below(found[3]), percent, meter)


def _means_below(word: str) -> bool:
    return word in ("below", "under")


def _percent(digits: str) -> int:
    if int(digits) > 100:
        raise ValueError("a percentage runs from 0 to 100")
    return int(digits)
