"""Finds words of a world's own creatures, items and spells, for the examples in help and hints."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import TypeVar

from content.catalog.catalog import Catalog
from content.text.phrases import without_article

Definition = TypeVar("Definition")

MOST_CONSIDERED = 2000
"""Of each section, so that the first `help` in a huge world does not hold up the game."""

_STANDARD_EXAMPLES = {
    "foe": ("rat", "wolf", "shaman"),
    "someone": ("mayor",),
    "weapon": ("sword", "axe", "mace"),
    "armor": ("cap", "helm"),
    "thing": ("pelt", "gem", "arrow", "arrows"),
    "spell": ("spark", "mend"),
    "skill": ("attack", "dodge"),
    "maneuver": ("cleave", "trip"),
    "zone": ("cellar", "ford"),
    "quest": ("crown",),
    "topic": ("king",),
}
"""The words that the shipped examples use for each kind of thing."""
_STORY_KINDS = ("someone", "quest", "topic")


def _last_word(name: str) -> str:
    """Return the noun that a player would type for a name: `drone` for `a drone of the Hive`."""
    return re.split(r",| of | with | the ", without_article(name).lower())[0].split()[-1]


def _first_open(catalog: Catalog, definitions: Mapping[str, Definition]) -> list[Definition]:
    """Return the first definitions of a section, without those of drafts."""
    first = islice(definitions.items(), MOST_CONSIDERED)
    return [one for full_id, one in first if not catalog.is_draft(full_id)]


def _words_by_kind(catalog: Catalog) -> Iterator[tuple[str, Iterable[str]]]:
    """Yield each kind of thing with the world's words for things of that kind, humblest first."""
    base = catalog.base
    creatures, items = _first_open(catalog, catalog.creatures), _first_open(catalog, catalog.items)
    creatures.sort(key=lambda one: one.level)
    folk = [one for one in creatures if one.talk or one.shop or one.trainer]
    foes = (one for one in creatures if not (one.talk or one.shop or one.trainer or one.protected))
    goods = (one for one in items if not (one.weapon or one.armor or one.potion or one.fixed))
    yield "foe", (_last_word(one.name) for one in foes)
    yield "someone", (_last_word(one.name) for one in folk)
    yield "weapon", (_last_word(one.name) for one in items if one.weapon)
    yield "armor", (_last_word(one.name) for one in items if one.armor)
    yield "thing", (_last_word(one.name) for one in goods)
    yield "spell", sorted(base.player_spells, key=lambda name: not base.spells[name].damage)
    yield "skill", base.skills
    yield "maneuver", base.maneuvers
    yield "zone", (zone for zone in catalog.zones if zone not in catalog.drafts)
    yield "quest", (_last_word(quest.name) for quest in _first_open(catalog, catalog.quests))
    yield "topic", (topic for one in folk for topic in one.talk)


def own_examples(catalog: Catalog) -> dict[str, str]:
    """Map the words of the shipped examples to words for things that this world has.

    The words for a kind are kept if the world has the first of them. If it has nothing of that
    kind, the kind's own name stands in, as in `odds foe`.
    """
    examples: dict[str, str] = {}
    terms = catalog.base.own_words
    for kind, words in _words_by_kind(catalog):
        standard, own = _STANDARD_EXAMPLES[kind], list(dict.fromkeys(words)) or [terms.word(kind)]
        # Story names stand for no one in particular, so they stay wherever our creatures do.
        is_kept = "rat" not in examples if kind in _STORY_KINDS else standard[0] in own
        if not is_kept:
            examples |= {word: own[place % len(own)] for place, word in enumerate(standard)}
    if "mend" in examples:
        spells = catalog.base.player_spells
        examples["mend"] = next((name for name in spells if spells[name].heals), examples["mend"])
    if "arrow" in examples:
        examples["arrows"] = f"{examples['arrow']}s"
    return {word: own for word, own in examples.items() if word not in terms.words.values()}


def with_examples(line: str, examples: Mapping[str, str]) -> str:
    """Return an example of what to type, naming the world's things in place of the shipped ones."""
    return re.sub(r"\b[a-z]+\b", lambda word: examples.get(word[0], word[0]), line)
