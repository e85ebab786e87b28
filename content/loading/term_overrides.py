"""Checks a world's `terms`, and rewords the shipped part of its base with them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from combat.fighter import STATISTICS
from content.loading.document import UnlocatedError
from content.loading.normalizer import Location
from content.loading.overlay import has_value, is_overridden, merge_overrides, value_at
from content.schema.base import Base
from content.schema.directions import DIRECTIONS, LONG_DIRECTIONS
from content.schema.meters import ESSENCE
from content.schema.terms import Term
from content.text.suggestions import Suggester
from content.text.terms import COMMANDS, TERM_NAMES, VERBS, Terms

_ESSENCE_NAME = ("meters", ESSENCE, "name")
_ONE_WORD = r"[A-Za-z]+"
_TEXT_SECTIONS = ("messages", "wording")
_FIXED_COMMANDS = ("help", "quit", "password", "delete", "alias", *DIRECTIONS, *LONG_DIRECTIONS)
"""The commands that a player must never lose to a renamed one."""


def reworded_tree(tree: dict[str, Any], overrides: dict[str, Any]) -> dict[str, Any]:
    """Return a base's merged tree with its terms in every text that `overrides` does not state."""
    tree = _with_essence_term(tree, overrides)
    written = tree.get("terms")
    if not written or not isinstance(written, dict):
        return tree
    chosen = {}
    for name, term in written.items():
        with suppress(ValidationError):  # It is reported when the whole base is validated.
            chosen[name] = Term.model_validate(term)
    terms = Terms(chosen)

    def reworded(value: Any, at: Location) -> Any:
        if isinstance(value, dict):
            return {key: reworded(inner, (*at, key)) for key, inner in value.items()}
        if isinstance(value, list):
            return [reworded(inner, (*at, place)) for place, inner in enumerate(value)]
        is_text = isinstance(value, str) and _holds_text(at)
        return terms.reword(value) if is_text and not is_overridden(overrides, at) else value

    return {section: reworded(value, (section,)) for section, value in tree.items()}


def _holds_text(at: Location) -> bool:
    """Return whether the value at a location of the base is text that may hold a term."""
    return at[0] in _TEXT_SECTIONS or at[-1] == "description" or at == _ESSENCE_NAME


def _with_essence_term(tree: dict[str, Any], overrides: dict[str, Any]) -> dict[str, Any]:
    """Make a one-word name of the meter `essence` the term too, unless the world gives both."""
    if has_value(overrides, _ESSENCE_NAME) and not is_overridden(overrides, ("terms", ESSENCE)):
        name = str(value_at(overrides, _ESSENCE_NAME))
        if re.fullmatch(_ONE_WORD, name):
            return {**tree, "terms": merge_overrides(tree.get("terms"), {ESSENCE: name})}
    return tree


def term_errors(base: Base, overrides: dict[str, Any]) -> Iterator[UnlocatedError]:
    """Yield an error for each of a world's terms that is unknown, cannot be typed, or is taken."""
    terms, written = base.own_words, overrides.get("terms") or ()
    for name, term in base.terms.items():
        if name not in TERM_NAMES:
            advice = Suggester().advice(name, TERM_NAMES)
            yield ("terms", name), f"there is no term `{name}`{advice}"
        elif name in (*STATISTICS, *VERBS) and not re.fullmatch(_ONE_WORD, term.word):
            yield ("terms", name), f"players type `{name}`, so make it one word of letters, a to z"
    statistics = [terms.word(name).lower() for name in STATISTICS]
    for name, own in zip(STATISTICS, statistics, strict=True):
        if name in written and name in terms.words and statistics.count(own) > 1:
            yield ("terms", name), f"two statistics are called `{own}`"
    for name, own in terms.commands.items():
        if problem := _command_name_problem(base, name, own):
            if name in written:
                yield ("terms", name), problem
            elif name[:-1] in written:
                yield ("terms", name[:-1]), f"{problem}; add `{name}: NAME` to choose another"


def _command_name_problem(base: Base, name: str, own: str) -> str:
    renamed = f"`{name}` cannot be renamed `{own}`"
    if not re.fullmatch(r"[^\W\d_][\w-]*", own):
        return f"{renamed}, because a command is a word that starts with a letter"
    others = [other for other, word in base.own_words.commands.items() if word == own]
    if own in (*COMMANDS, *_FIXED_COMMANDS) or others != [name]:
        return f"{renamed}, which is the name of another command"
    if own in base.maneuvers or own in base.socials:
        return f"{renamed}, which is a {'maneuver' if own in base.maneuvers else 'social'}"
    return ""
