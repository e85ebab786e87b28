"""Parses triggers: the words after a reaction's `when`, such as `enter` or `pull lever`."""

import re
from contextlib import suppress
from typing import Literal, cast, get_args

from combat.record import Record
from content.schema.conditions import NotACondition, parse_condition
from content.schema.values import TICKS_PER_SECOND, fold, format_duration, parse_duration
from content.text.phrases import check_verb
from content.text.suggestions import closest_match, suggestion_clause

PlayerEvent = Literal["enter", "leave", "say", "talk", "ask", "give", "get", "verb"]
"""Something that a player does."""
OwnerEvent = Literal["fight", "health", "every", "victory", "death", "reset"]
"""Something that happens to the creature, room or item that has the reaction."""
Event = PlayerEvent | OwnerEvent

PLAYER_EVENTS: tuple[Event, ...] = get_args(PlayerEvent)
EVENTS: tuple[Event, ...] = (*PLAYER_EVENTS, *get_args(OwnerEvent))
EXAMPLES = "`enter`, `say hello`, `give crown`, `pull lever`, `health below 50%` or `every 30s`"

_BARE = ("enter", "leave", "talk", "get", "fight", "victory", "death", "reset")
_SYNONYMS = {
    "enters": "enter",
    "leaves": "leave",
    "says": "say",
    "asks": "ask",
    "gives": "give",
    "dies": "death",
    "hp": "health",
}
_OPENING = re.compile(r"^(?:(?:on|when|someone|player|a|the) )+")
_ENDING = re.compile(r"(?<=^fight) (?:starts|begins)$|(?:(?<=^enter)|(?<=^leave)) (?:the )?room$")
_NEVER_TYPED = frozenset(("is", "was", "gets", "player", "someone", "starts", "begins", "dies"))
"""Words that show a trigger to be a description of an event, not a command that players type."""
_SMALL_WORDS = frozenset(("a", "an", "the", "about", "at", "on", "in", "into", "to", "with"))


class Trigger(Record, frozen=True):
    """A parsed trigger: the event that a reaction waits for, and its details."""

    event: Event
    words: tuple[str, ...] = ()
    """What is said or asked about; a verb and then its noun; or the id of what is given."""
    number: int = 0
    """The percentage of health, or the ticks of `every`."""

    def __str__(self) -> str:
        match self.event:
            case "health":
                return f"health below {self.number}%"
            case "every":
                return f"every {format_duration(self.number)}"
            case "verb" if self.words[0] not in (*EVENTS, *_SYNONYMS) and _is_command(self.words):
                return " ".join(self.words)
        return " ".join((self.event, *self.words))


def _is_command(words: tuple[str, ...]) -> bool:
    """Whether the words can only be a verb and its noun, even with no `verb` before them."""
    return len(words) > 1 and not _OPENING.match(f"{words[0]} ") and _NEVER_TYPED.isdisjoint(words)


def speech_words(text: str) -> tuple[str, ...]:
    """Return the words of some speech in lower case and without punctuation, for comparing."""
    return tuple(re.findall(r"\w+", fold(text)))


def significant_words(text: str) -> tuple[str, ...]:
    """Return the words of a topic or a verb's object, without articles and prepositions."""
    return tuple(word for word in speech_words(text) if word not in _SMALL_WORDS)


def parse_trigger(text: str) -> Trigger:
    """Parse a trigger, or raise ValueError. A bare item id stays bare; the schema adds its zone."""
    written = " ".join(fold(text).split())
    first, _, rest = _OPENING.sub("", written).partition(" ")
    is_plain = first not in _SYNONYMS and _is_command(speech_words(written))
    first, _, rest = _ENDING.sub("", f"{_SYNONYMS.get(first, first)} {rest}".strip()).partition(" ")
    if first in _BARE and not rest:
        return Trigger(cast(Event, first))
    match first:
        case "say":
            return Trigger("say", speech_words(rest))
        case "ask" if significant_words(rest):
            return Trigger("ask", significant_words(rest))
        case "give" if rest and " " not in rest:
            return Trigger("give", (rest,))
        case "every":
            return _every(rest)
        case "health":
            return _health(rest)
        case "verb" if rest:
            return _verb(*rest.partition(" ")[::2])
        case "ask" | "give":
            pass
        case _ if is_plain and significant_words(rest) and not re.search(r"\d", rest):
            return _verb(first, rest)
    if (meant := closest_match(first, EVENTS, 0.7)) and meant != first:
        raise ValueError(f"`{written}` sets nothing off{suggestion_clause(meant)}")
    alone = f"; for a verb with no noun, write `verb {first}`" if first not in EVENTS else ""
    raise ValueError(f"`{written}` sets nothing off; try {EXAMPLES}{'' if rest else alone}")


def _every(time: str) -> Trigger:
    ticks = parse_duration(time)
    if ticks < TICKS_PER_SECOND:
        raise ValueError("`every` takes a time of at least 1s")
    return Trigger("every", number=ticks)


def _health(rest: str) -> Trigger:
    with suppress(NotACondition):
        condition = parse_condition(f"health {rest}")
        if condition.below and condition.number:
            return Trigger("health", number=condition.number)
    raise ValueError("a reaction waits for health to fall, as in `health below 50%`")


def _verb(verb: str, noun: str) -> Trigger:
    return Trigger("verb", (check_verb(verb), *significant_words(noun)))
