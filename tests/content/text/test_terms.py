"""Rewording the game's text, and the errors in a world's `terms`."""

import pytest

from content.loading.loader import BrokenWorld, load_texts
from content.schema.terms import Term
from content.text.optional_text import for_features
from content.text.terms import Terms


def terms_of(**chosen):
    return Terms({name: Term.model_validate(term) for name, term in chosen.items()})


def world_with(lines):
    world = f"name: Deep\nstart: deck/bay\n{lines}\n"
    return load_texts({"world.yaml": world, "zones/deck.yaml": "rooms: {bay: {name: The Bay}}"})


@pytest.mark.parametrize(
    ("chosen", "text", "reworded"),
    [
        ({"coin": "credit"}, "Coins: {coins}. One coin.", "Credits: {coins}. One credit."),
        ({"spell": "ability"}, "A spell; `spells`.", "An ability; `abilities`."),
        ({"race": "species"}, "The races.", "The species."),
        ({"coin": {"word": "penny", "plural": "pence"}}, "2 coins", "2 pence"),
        ({"potion": {"word": "herb", "article": "an"}}, "a potion", "an herb"),
        ({"pound": "kilo", "health": "hull"}, "HP: 5, 20 lb", "Hull: 5, 20 kilos"),
        ({"cast": "run"}, "Casting, it casts. [cast]", "Running, it runs. [run]"),
        ({"strength": "brawn"}, "Strength, at half strength", "Brawn, at half strength"),
        ({"kill": "zap"}, "Kill what? `kill rat` may kill.", "Zap what? `zap rat` may kill."),
        ({"kill": "zap"}, "Ask about what? Go where?", "Ask about what? Go where?"),
        ({"remove": "doff"}, "`tactic remove 2`", "`tactic remove 2`"),
        ({"level": "grade"}, "`setchar bob level 10`", "`setchar bob level 10`"),
        ({"coin": "spell", "spell": "coin"}, "a coin, a spell", "a spell, a coin"),
    ],
)
def test_rewording(chosen, text, reworded):
    assert terms_of(**chosen).reword(text) == reworded


def test_optional_text_follows_the_worlds_features():
    text = "Hold<spells:, cast<ring: and shine>| or heal>.\n  <spells:cast spark>\nHP >"
    assert for_features(text, {"spells"}) == "Hold, cast.\n  cast spark\nHP >"
    assert for_features(text, set()) == "Hold or heal.\nHP >"


@pytest.mark.parametrize(
    ("term", "error"),
    [
        ("coins: credits", "there is no term `coins`; did you mean `coin`?"),
        ("cast: kill", "`cast` cannot be renamed `kill`, which is the name of another command"),
        ("cast: bash", "which is a maneuver"),
        ("cast: n", "which is the name of another command"),
        ("spell: move", "add `spells: NAME` to choose another"),
        ("piety: strength", "two statistics are called `strength`"),
        ("piety: iron will", "make it one word"),
        ("coin: '{gold}'", "a term cannot hold `{`"),
        ("coin: ''", "`coin` needs `word`"),
    ],
)
def test_a_bad_term_is_reported_at_its_line(term, error):
    with pytest.raises(BrokenWorld) as broken:
        world_with(f"terms:\n  {term}")
    (found,) = broken.value.errors
    assert (found.file, found.line) == ("world.yaml", 4)
    assert error in found.message


def test_naming_the_essence_meter_renames_essence_everywhere():
    base = world_with("meters: {essence: {name: mana}}").base
    assert "rich in mana" in base.races["elf"].description


def test_fantasy_has_none_of_the_neutral_terms_of_core():
    assert world_with("").base.terms == {}
    assert world_with("base: core").base.own_words.word("piety") == "resolve"
