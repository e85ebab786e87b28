"""Parses tactics, the standing orders such as `flee below 15%` that players and creatures have."""

import re
from contextlib import suppress
from typing import Literal, cast

from combat.record import Record
from content.schema.conditions import (
    ALWAYS,
    FIGHT_SUBJECTS,
    Condition,
    NotACondition,
    parse_condition,
)
from content.text.terms import Terms

Action = Literal["aggression", "aim", "cast", "quaff", "flee", "use"]

BARE_MOVES = ("guard", "evade", "hold", "strike", "bash", "rescue", "taunt")
"""The moves that a tactic may name without the word `use`."""
NO_AIM = "none"
"""The word for not aiming. An actor that does not aim has an empty string as its aim."""
EXAMPLES = "`aggression 20 below 40% health`, `flee below 15%` or `aim head when target casting`"

_CONDITION_START = re.compile(
    r"(?<![\w/-])(?:when|if|while|below|under|above|over|always)(?![\w/-])"
)
_ACTION = re.compile(r"(aggression) (\d{1,3})%?|(aim|cast|quaff|use) (?:at )*(.{1,60})|(flee)")


class NotAnOrder(ValueError):
    """Raised when a tactic does not start with anything that a fighter can do."""


def aim_from_word(word: str) -> str:
    """Return the aim to store for a typed word: the word itself, or "" for `none`."""
    return "" if word == NO_AIM else word


class Tactic(Record, frozen=True, cache_hash=True):
    """A standing order: an action to take whenever a condition holds in a fight."""

    action: Action
    argument: str
    condition: Condition = ALWAYS

    def __str__(self) -> str:
        command, condition = f"{self.action} {self.argument}".strip(), self.condition
        if self.action == "use" and self.move in BARE_MOVES:
            command = self.argument
        if condition == ALWAYS:
            return command
        if condition.subject in ("health", "meter") and not condition.negated:
            return f"{command} {condition.side} {condition.number}% {condition.meter or 'health'}"
        return f"{command} when {condition}"

    def worded(self, terms: Terms) -> str:
        """Return the tactic as a player reads and types it, in a world's own words."""
        order, condition = split_condition(str(self))
        return terms.command_line(order) + terms.reword(condition)

    @property
    def move(self) -> str:
        """Return the id of a `use` tactic's move, as it was written."""
        return self.argument.partition(" ")[0]

    @property
    def part(self) -> str:
        """Return the body part that a `use` tactic names after its move, as in `strike arm`."""
        return self.argument.partition(" ")[2]


def split_condition(words: str) -> tuple[str, str]:
    """Split a tactic's text, which is in lower case, just before its condition."""
    start = _CONDITION_START.search(words)
    return (words[: start.start()], words[start.start() :]) if start else (words, "")


def parse_tactic(text: str) -> Tactic:
    """Parse a tactic as a player or a builder writes it, or raise ValueError."""
    words = " ".join(text.lower().replace('"', " ").split())
    if words.partition(" ")[0] in BARE_MOVES:
        words = f"use {words}"
    order, condition = split_condition(words)
    action = _ACTION.fullmatch(order.strip())
    if action is None:
        raise NotAnOrder(
            f"a tactic starts with aggression, aim, cast, quaff, flee or a move: {EXAMPLES}"
        )
    if action[2] and int(action[2]) > 100:
        raise ValueError("aggression runs from 0 to 100")
    verb = cast(Action, action[1] or action[3] or action[5])
    argument = str(int(action[2])) if action[2] else action[4] or ""
    return Tactic(verb, argument, _fight_condition(condition))


def _fight_condition(words: str) -> Condition:
    with suppress(NotACondition):
        condition = parse_condition(re.sub(r"^(?:when|if|while) ", "", words))
        if condition.subject in FIGHT_SUBJECTS:
            return condition
    raise NotACondition(f"`{words}` is not a condition; try {EXAMPLES}")


def ids_in_tactic(text: str) -> list[tuple[str, str]]:
    """Return the section and id of each spell, move, aim or meter that a tactic's text names."""
    tactic = parse_tactic(text)
    meter = tactic.condition.meter
    return [*_ids_in_action(tactic), *([("meters", meter)] if meter else [])]


def _ids_in_action(tactic: Tactic) -> list[tuple[str, str]]:
    if tactic.action == "aim" and tactic.argument != NO_AIM:
        return [("aims", tactic.argument)]
    if tactic.action == "use":
        return [("moves", tactic.move), *([("aims", tactic.part)] if tactic.part else [])]
    return [("spells", tactic.argument)] if tactic.action == "cast" else []
