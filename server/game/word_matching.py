"""Matches a typed word against a list of options, and parses numbers and on/off switches."""

import re
from collections.abc import Collection
from typing import TypeVar

from content.text.messages import Message
from content.text.phrases import listed
from content.text.suggestions import closest_match
from world.model.refusal import Refusal

Option = TypeVar("Option", bound=str)

MOST_LISTED = 8
"""The most options that a refusal spells out."""
LONGEST_QUOTED = 60

_WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,12}")


def correct_typo(word: str, options: Collection[str]) -> str | None:
    """Return the option that the word is probably a mistyping of, if there is one.

    The first letter must be right, and the rest either out of order or wrong by a letter or so.
    """
    alike = [option for option in options if option[:1] == word[:1]]
    shuffled = (option for option in alike if sorted(option) == sorted(word))
    return next(shuffled, None) or closest_match(word, alike, likeness=0.75)


def with_guess(refusal: Message, guess: str | None) -> Message:
    """Return the refusal's message, followed by "Did you mean...?" if there is a guess."""
    return Message("did-you-mean", refusal=refusal, guess=guess) if guess else refusal


def single_match(matches: list[Option], noun: str | Message) -> Option:
    """Return the only match, or refuse with a question that lists the matches."""
    if len(matches) > 1:
        choices = listed(list(matches[:MOST_LISTED]), "or")
        raise Refusal("choice-ambiguous", noun=noun, choices=choices)
    return matches[0]


def choose(text: str, options: Collection[Option], noun: str | Message) -> Option:
    """Return the option that the text spells in full, or the only option that starts with it.

    Refuses otherwise. `noun` is what the refusal calls an option, such as "spell".
    """
    word = "-".join(text.lower().split())
    matches = [option for option in options if option == word]
    matches = matches or [option for option in options if word and option.startswith(word)]
    if matches:
        return single_match(matches, noun)
    raise unknown_choice(text, options, noun, correct_typo(word, options))


def unknown_choice(
    text: str, options: Collection[str], noun: str | Message, guess: str | None
) -> Refusal:
    """Return the refusal of a word that is no option, with the guess or else the few options."""
    text = " ".join(text.split())[:LONGEST_QUOTED]
    if not guess and 0 < len(options) <= MOST_LISTED:
        choices = listed(list(options), "or")
        return Refusal("choice-unknown-of-few", noun=noun, text=text, choices=choices)
    return Refusal(with_guess(Message("choice-unknown", noun=noun, text=text), guess))


def whole_number(text: str) -> int | None:
    """Return the integer that the text spells in at most twelve digits, or None."""
    return int(text) if _WHOLE_NUMBER.fullmatch(text) else None


def on_or_off(text: str, now: bool) -> bool:
    """Return the new value of a switch from `on`, `off`, `yes` or `no`. Empty text toggles it."""
    word = text.lower()
    if word not in ("", "on", "off", "yes", "no"):
        raise Refusal("say-on-or-off")
    return word in ("on", "yes") if word else not now
