"""Works out what a player must type to mean a given thing, for links and panels.

This is the reverse of `world.rules.noun_phrases`.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import starmap
from operator import attrgetter
from typing import Protocol

from content.schema.directions import LONG_DIRECTIONS
from content.schema.values import fold
from content.text.phrases import without_article
from world.rules.noun_phrases import SELF_WORDS, Named, all_matching, find

# Commands read these as something other than a name.
_RESERVED = {
    *SELF_WORDS,
    *LONG_DIRECTIONS,
    *LONG_DIRECTIONS.values(),
    *("a", "an", "the", "all", "at", "in", "from", "to", "of", "coins", "gold"),
}


@dataclass(slots=True, eq=False)
class _StandIn:
    """A thing reduced to its name and keywords, so that cached results hold no live objects."""

    name: str
    keywords: tuple[str, ...]


_Label = tuple[str, tuple[str, ...]]
_label = attrgetter("name", "keywords")


def _usable_words(thing: Named) -> list[str]:
    """Return the keywords that can name a thing in a command, with its main noun last.

    Only words made of letters qualify, so that no name can smuggle in a second command.
    """
    head = re.split(" (?:of|on|in|with) ", without_article(fold(thing.name)))[0].split()
    usable = [word for word in thing.keywords if word.isalpha() and word not in _RESERVED]
    return sorted(usable, key=lambda word: word in head)


class Identified(Named, Protocol):
    @property
    def id(self) -> int: ...


def exact_name(thing: Identified) -> str:
    """Return a name that can mean no other thing, such as `rat#41`."""
    return f"{_main_word(thing.name, thing.keywords)}#{thing.id}"


def without_ids(text: str) -> str:
    """Return text with each exact name in it, such as `rat#41`, cut down to its word."""
    return re.sub(r"(?<=\w)#[0-9]+", "", text)


@lru_cache(maxsize=4096)
def _main_word(name: str, keywords: tuple[str, ...]) -> str:
    return ["thing", *_usable_words(_StandIn(name, keywords))][-1]


def phrases_for(things: Sequence[Named]) -> list[str]:
    """Return what to type for each thing, such as `rat` or `2.rat`, or "" if nothing names it.

    `things` must be in the order in which commands search them.
    """
    return list(_phrases(tuple(map(_label, things))))


@lru_cache(maxsize=256)  # A panel's list of foes asks again whenever one is hurt.
def _phrases(labels: tuple[_Label, ...]) -> list[str]:
    things = list(starmap(_StandIn, labels))
    names_with: dict[str, set[str]] = defaultdict(set)
    for thing in things:
        for word in thing.keywords:
            names_with[word].add(thing.name)
    phrases: dict[Named, str] = {}
    for first in things:
        if first not in phrases:
            words = _usable_words(first)
            unique = [word for word in words if len(names_with[word]) == 1]
            phrase = unique[-1] if unique else " ".join(words)
            found = all_matching(phrase, things)
            for place, thing in enumerate(found, 1):
                if thing.name == first.name:
                    is_found_first = thing is first and find(phrase, found) is first
                    phrases[thing] = phrase if is_found_first else f"{place}.{phrase}"
    return [phrases.get(thing, "") for thing in things]
