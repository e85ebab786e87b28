"""Reading a typed word or number, with a refusal that says what would have done."""

import re
from collections.abc import Collection
from typing import TypeVar

from content.text.errors import closest
from content.text.phrases import listed
from world.model.refusal import Refusal

Option = TypeVar("Option", bound=str)

MOST_LISTED = 8

_WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,12}")


def suggestion(word: str, options: Collection[str]) -> str:
    """Only for a slip of the fingers: a letter or so wrong, after the right first one."""
    alike = [option for option in options if option[:1] == word[:1]]
    shuffled = (option for option in alike if sorted(option) == sorted(word))
    return did_you_mean(next(shuffled, None) or closest(word, alike, likeness=0.75))


def did_you_mean(guess: str | None) -> str:
    return f" Did you mean `{guess}`?" if guess else ""


def only(found: list[Option], noun: str) -> Option:
    if len(found) > 1:
        raise Refusal(f"Which {noun}: {listed(list(found[:MOST_LISTED]), 'or')}?")
    return found[0]


def choose(text: str, options: Collection[Option], noun: str) -> Option:
    """The option that is typed in full, or the only one that starts so."""
    word = "-".join(text.lower().split())
    found = [option for option in options if option == word]
    found = found or [option for option in options if word and option.startswith(word)]
    if found:
        return only(found, noun)
    hint = suggestion(word, options)
    if not hint and len(options) <= MOST_LISTED:
        hint = f" Choose {listed(list(options), 'or')}."
    raise Refusal(f"There is no {noun} called '{text}'.{hint}")


def whole_number(text: str) -> int | None:
    return int(text) if _WHOLE_NUMBER.fullmatch(text) else None


def on_or_off(text: str, now: bool) -> bool:
    """With no word, the other way."""
    word = text.lower()
    if word not in ("", "on", "off", "yes", "no"):
        raise Refusal("Say `on` or `off`.")
    return word in ("on", "yes") if word else not now
