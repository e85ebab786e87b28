"""Finds what a player means by `rat`, `2.rat`, `3 potions`, `all.arrow` or `the corpse of a vole`.

A button names a thing by its id, as in `rat#41`, so that it can never mean another.

Every command looks names up here. It passes the things that it is meant for as the first group, and
the rest as further groups. Within a group, whole words beat plurals, and plurals beat the starts of
words.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import Protocol, TypeVar

from combat.record import Record
from content.schema.values import fold
from content.text.grammar import singulars
from world.model.entities import Actor, Character
from world.rules.sight import actors_seen_by, not_seen_refusal


class Named(Protocol):
    """Anything that a player can refer to by name."""

    @property
    def name(self) -> str: ...

    @property
    def keywords(self) -> tuple[str, ...]: ...


NamedThing = TypeVar("NamedThing", bound=Named)

SELF_WORDS = ("me", "self", "myself")
MOST_WORDS_SPLIT = 40

_FILLERS = frozenset(("a", "an", "the", "some", "of", "my"))
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_NUMBERED = re.compile(
    rf"(?:the )?(?:(?P<ordinal>[0-9]{{1,12}}(?:\.|(?:st|nd|rd|th) )|(?:{'|'.join(_ORDINALS)}) )"
    rf"|(?P<count>[0-9]{{1,12}}|{'|'.join(_NUMBERS)}) |(?:all|every)[. ]) ?(?P<name>.+)"
)
_WITH_ID = re.compile(r"(?P<word>[^\s#]+)#(?P<id>[0-9]{1,15})")


class NounPhrase(Record, frozen=True):
    """A typed name, split into its words and any quantity or position in front of them."""

    words: tuple[str, ...]
    every: bool = False
    """Whether all matches are meant, as in `all.arrow`. With no words, it means everything."""
    number: int | None = None
    """How many, as in `3 potions`."""
    ordinal: int | None = None
    """Which one, as in `2.rat`, counted from 1."""
    id: int | None = None
    """The id of the only thing that is meant, as in `rat#41`."""


@lru_cache(maxsize=1024)
def _words_of(text: str) -> tuple[str, ...]:
    """Return the distinct words of a name, without punctuation or fillers such as `the`."""
    words = [word.strip('.,"()') or word for word in fold(text).split()]
    return tuple(dict.fromkeys([word for word in words if word not in _FILLERS] or words))


def parse_noun_phrase(text: str) -> NounPhrase:
    text = " ".join(fold(text).split())
    if text in ("all", "all.", "everything"):
        return NounPhrase((), every=True)
    if "#" in text and (exact := _WITH_ID.fullmatch(text)):
        return NounPhrase((exact["word"],), id=int(exact["id"]))
    match = _NUMBERED.fullmatch(text)
    if match is None:
        return NounPhrase(_words_of(text))
    words = _words_of(match["name"])
    if match["ordinal"]:
        return NounPhrase(words, ordinal=_number(match["ordinal"], _ORDINALS))
    if match["count"]:
        return NounPhrase(words, number=_number(match["count"], _NUMBERS))
    return NounPhrase(words, every=True)


def _number(text: str, names: Sequence[str]) -> int:
    digits = re.sub("[^0-9]", "", text)
    return int(digits) if digits else names.index(text.strip()) + 1


def _is_word(word: str, keywords: tuple[str, ...]) -> bool:
    return word in keywords


def _is_plural(word: str, keywords: tuple[str, ...]) -> bool:
    return word in keywords or not singulars(word).isdisjoint(keywords)


def _is_prefix(word: str, keywords: tuple[str, ...]) -> bool:
    return any(keyword.startswith(word) for keyword in keywords)


def _best_matches(
    words: tuple[str, ...], things: list[NamedThing]
) -> tuple[list[NamedThing], bool]:
    """Return the things that match the words best, and whether they were named in the plural."""
    if not words:
        return [], False
    kinds = {thing.keywords for thing in things}
    for fits in (_is_word, _is_plural, _is_prefix):
        if fitting := {kind for kind in kinds if all(fits(word, kind) for word in words)}:
            return [thing for thing in things if thing.keywords in fitting], fits is _is_plural
    return [], False


def all_matching(name: str, things: Iterable[NamedThing]) -> list[NamedThing]:
    """Return all things that match a name, in the order in which an ordinal counts them."""
    return _best_matches(_words_of(name), list(things))[0]


def _with_id(number: int, things: Iterable[NamedThing]) -> list[NamedThing]:
    return [thing for thing in things if getattr(thing, "id", None) == number][:1]


def _choose(
    phrase: NounPhrase, groups: list[list[NamedThing]], prefer: Callable[[NamedThing], bool] | None
) -> list[NamedThing]:
    if phrase.id is not None:
        return _with_id(phrase.id, chain(*groups))
    if phrase.every and not phrase.words:
        return next(filter(None, groups), [])
    matches = (_best_matches(phrase.words, group) for group in groups)
    if phrase.ordinal is not None:
        counted: list[NamedThing] = []
        for found, _ in matches:
            earlier = set(map(id, counted))  # Groups may overlap.
            counted += [thing for thing in found if id(thing) not in earlier]
        return counted[phrase.ordinal - 1 : phrase.ordinal] if phrase.ordinal else []
    found, plural = next((match for match in matches if match[0]), ([], False))
    if phrase.every or (plural and phrase.number is None):
        return found
    if len(found) > 1:

        def rank(thing: NamedThing) -> tuple[bool, bool]:
            is_preferred = prefer is None or prefer(thing)
            return not is_preferred, _words_of(thing.name) != phrase.words

        found.sort(key=rank)
    return found[: 1 if phrase.number is None else phrase.number]


def select(
    text: str, *groups: Iterable[NamedThing], prefer: Callable[[NamedThing], bool] | None = None
) -> list[NamedThing]:
    """Return the things that the text names, from the first group that has a match.

    An ordinal counts through all groups. Among equal matches, those that `prefer` accepts come
    first; it never changes the numbering.
    """
    phrase, listed = parse_noun_phrase(text), [list(group) for group in groups]
    words = _words_of(text)
    if phrase.words and phrase.words != words and is_named(text, chain(*listed)):
        phrase = NounPhrase(words)
    return _choose(phrase, listed, prefer)


def is_named(text: str, things: Iterable[Named]) -> bool:
    """Return whether one of the things has every word of the text among its keywords.

    This tells a name that begins with a number, such as `10 foot pole`, from a quantity.
    """
    words = _words_of(text)
    return any(all(word in thing.keywords for word in words) for thing in things)


def find(
    text: str, *groups: Iterable[NamedThing], prefer: Callable[[NamedThing], bool] | None = None
) -> NamedThing | None:
    """Return the one thing that the text names, or None.

    A bare `all` or `everything` finds only a thing that has exactly that name.
    """
    if parse_noun_phrase(text).words:
        return next(iter(select(text, *groups, prefer=prefer)), None)
    return next((thing for thing in chain(*groups) if fold(thing.name) == fold(text)), None)


def named_in_full(text: str, things: Iterable[NamedThing]) -> list[NamedThing]:
    """Return the things that match the text in whole words, so `ann` gives Ann and not Anna."""
    phrase = parse_noun_phrase(text)
    if phrase.id is not None:
        return select(text, things)
    words = phrase.words
    return [thing for thing in things if words and all(word in thing.keywords for word in words)]


def two_name_splits(text: str, *prepositions: str) -> Iterator[tuple[str, str]]:
    """Yield each way to cut the text into two names: at a preposition first, then at any space."""
    words = text.split()
    gaps = range(1, len(words) if len(words) <= MOST_WORDS_SPLIT else 0)
    for gap in gaps[:-1]:
        if words[gap].lower() in prepositions:
            yield " ".join(words[:gap]), " ".join(words[gap + 1 :])
    for gap in gaps:
        if not {words[gap - 1].lower(), words[gap].lower()}.intersection(prepositions):
            yield " ".join(words[:gap]), " ".join(words[gap:])


def find_actor_here(
    seeker: Character, text: str, prefer: Callable[[Actor], bool], whole_names_first: bool = True
) -> Actor:
    """Return the actor in the seeker's room that the text names, or refuse.

    Among equal matches, one that `prefer` accepts is chosen. A whole name beats the start of a
    name, preferred or not, so that a gift for Hob never goes to Hobbes. An attack turns
    `whole_names_first` off, so that a player called Gob does not block `kill gob`.
    """
    if text.lower() in SELF_WORDS:
        return seeker
    others = [actor for actor in actors_seen_by(seeker) if actor is not seeker]
    everyone = [*others, seeker]
    if whole_names_first:
        everyone = named_in_full(text, everyone) or everyone
    found = find(text, filter(prefer, everyone), everyone)
    if found is None:
        raise not_seen_refusal(seeker, "no-one-called", name=text)
    return found
