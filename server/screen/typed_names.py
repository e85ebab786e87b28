"""What to type to mean a given thing: the reverse of `world.rules.noun_phrases`."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import starmap
from operator import attrgetter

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
    name: str
    keywords: tuple[str, ...]


_Label = tuple[str, tuple[str, ...]]
_label = attrgetter("name", "keywords")


def _usable_words(thing: Named) -> list[str]:
    """Letters alone, so that no name can carry a second command. The chief noun comes last."""
    head = without_article(fold(thing.name)).partition(" of ")[0].split()
    usable = [word for word in thing.keywords if word.isalpha() and word not in _RESERVED]
    return sorted(usable, key=lambda word: word in head)


def phrases_for(things: Sequence[Named], rivals: Iterable[Named] = ()) -> list[str]:
    """For each thing, such as `rat`, `2.rat` or `cellar rat`; empty if nothing can name it.

    `things` are in the order that commands search them. `rivals` are others within reach.
    """
    return list(_phrases(tuple(map(_label, things)), tuple(map(_label, rivals))))


@lru_cache(maxsize=256)  # A client's list of foes asks again at each of their wounds.
def _phrases(labels: tuple[_Label, ...], rival_labels: tuple[_Label, ...]) -> list[str]:
    things, rivals = list(starmap(_StandIn, labels)), starmap(_StandIn, rival_labels)
    names_with: dict[str, set[str]] = defaultdict(set)
    for thing in (*things, *rivals):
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
