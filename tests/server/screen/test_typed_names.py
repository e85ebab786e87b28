from dataclasses import dataclass

from hypothesis import given
from hypothesis import strategies as st

from content.catalog.defaults import keywords_of
from server.screen.typed_names import phrases_for
from world.rules.noun_phrases import find

WORDS = ("rat", "rats", "king", "cellar", "of", "north", "all", "e;d", "rat-king")


@dataclass(eq=False)
class Thing:
    name: str

    @property
    def keywords(self):
        return keywords_of(self.name)


def test_the_chief_noun_serves_unless_another_name_has_it():
    names = ("a cellar rat", "a cellar rat", "the rat king", "a potion of healing", "a king")
    assert phrases_for([Thing(name) for name in names]) == [
        *("cellar", "2.cellar", "rat king", "potion", "king")
    ]


@given(st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=3), max_size=6))
def test_each_phrase_finds_its_own_thing_and_holds_no_second_command(names):
    things = [Thing(" ".join(words)) for words in names]
    for thing, phrase in zip(things, phrases_for(things), strict=True):
        assert not phrase or find(phrase, things) is thing
        assert ";" not in phrase
