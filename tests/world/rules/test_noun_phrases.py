"""Which things a typed name means."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from combat.record import Record
from content.catalog.defaults import keywords_of
from content.loading.loader import load_base
from tests.helpers import examples
from world.rules.noun_phrases import (
    MOST_WORDS_SPLIT,
    find,
    parse_noun_phrase,
    select,
    two_name_splits,
)


class Thing(Record, frozen=True):
    place: int
    name: str
    keywords: tuple[str, ...]


def things(*names):
    return [Thing(place, name, keywords_of(name)) for place, name in enumerate(names)]


HEAP = things(
    *("a red potion", "a blue potion", "a red potion", "a short sword", "a sword"),
    *("some gloves", "some gloves", "a knife", "a knife", "a 10 foot pole", "the second key"),
    *("the corpse of a vole", "Anna", "Ann", "a ruby", "a ruby", "a brass key"),
)


@pytest.mark.parametrize(
    ("text", "places"),
    [
        *[(text, [0]) for text in ("potion", "POT", "the red potion", "1 potion", "first potion")],
        *[(text, [1]) for text in ("2.potion", "2. pot", "2nd potion", "the second potion")],
        *[(text, [0, 1]) for text in ("2 potion", "2 potions", "two potions", "2 of the potions")],
        *[(text, [0, 1, 2]) for text in ("all.potion", "all.potions", "all the potions")],
        *[(text, [0, 1, 2]) for text in ("potions", "9 potions", "every potion")],
        *[(text, []) for text in ("0.potion", "0 potion", "4.potion", "", "red sword", "all.x")],
        ("all red potions", [0, 2]),
        ("a sword", [4]),
        ("1.sword", [3]),
        ("gloves", [5]),
        ("2 gloves", [5, 6]),
        ("knives", [7, 8]),
        ("rubies", [14, 15]),
        ("10 foot pole", [9]),
        ("second key", [10]),
        ("2.key", [16]),
        ("the corpse of a vole.", [11]),
        ("vole corpse", [11]),
        ("ann", [13]),
        ("an", [12]),
    ],
)
def test_what_a_phrase_selects(text, places):
    assert [thing.place for thing in select(text, HEAP)] == places


def test_what_a_command_is_for_beats_a_closer_name_and_an_ordinal_reaches_the_rest():
    snake, player = things("a rattlesnake", "Rat")
    assert find("rat", [snake], [snake, player]) is snake
    assert find("2.rat", [snake], [snake, player]) is player


def test_a_likelier_thing_comes_first_and_keeps_its_number():
    empty, full = corpses = things("a corpse", "a corpse")
    found = [
        find(text, corpses, prefer=lambda one: one is full)
        for text in ("corpse", "1.corpse", "2.corpse")
    ]
    assert found == [full, empty, full]


def test_two_names_part_at_a_preposition_first():
    assert list(two_name_splits("red gem in bag", "in")) == [
        ("red gem", "bag"),
        ("red", "gem in bag"),
    ]
    assert not list(two_name_splits("gem " * (MOST_WORDS_SPLIT + 1)))


PIECES = [
    *("all", "all.", "2.", "0", "3", "9" * 30, "two", "2nd", "the", "of", "a", "from", "."),
    *("potion", "potions", "red", "s", "\u0663", "\u00b2", "\u0130", "\n", " ", "-1", "{}"),
]
typed = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=6).flatmap(
    lambda pieces: st.sampled_from([" ".join(pieces), "".join(pieces)])
)


@settings(max_examples=examples(300))
@given(typed)
def test_fuzz_any_text_selects_each_thing_once_at_most_and_no_more_than_it_counts(text):
    found, phrase = select(text, HEAP[:5], HEAP), parse_noun_phrase(text)
    assert len(set(found)) == len(found) and set(found) <= set(HEAP)
    if phrase.ordinal is not None or phrase.number is not None:
        assert len(found) <= max(1, phrase.number or 0)
    assert select(f"  {text} ", HEAP[:5], HEAP) == found
    assert all(left and right for left, right in two_name_splits(text, "from"))


names = st.lists(st.sampled_from([*PIECES[2:17], "bob's", "(old)", "key,"]), max_size=3).map(
    lambda words: " ".join(["a", *words, "thing"])
)


@settings(max_examples=examples(100))
@given(names | st.sampled_from([item.name for item in load_base().items.values()]))
def test_a_thing_answers_to_its_name_as_shown(name):
    heap = things("a ruby", name)
    assert find(name, heap) == find(name.upper(), heap) == heap[1]
