import pytest

from content.loading.loader import load_base
from content.text.grammar import third_person
from content.text.phrases import (
    SWING_FIELDS,
    check_phrase,
    clause,
    counted,
    definite,
    listed,
    names_for,
    render,
)

ANN, RAT = names_for("Ann", "she"), names_for("a rat", "it")
VIEWS = ("actor", "target", "onlooker")


def views(phrase, target=RAT, **words):
    return [render(phrase, view, ANN, target, words, target is ANN) for view in VIEWS]


def test_one_phrase_reads_right_to_everyone():
    assert views("{actor} [slash] {target's} {part}.", part="neck") == [
        "You slash the rat's neck.",
        "Ann slashes your neck.",
        "Ann slashes the rat's neck.",
    ]


def test_each_sentence_has_its_own_subject_and_capital():
    assert views("{actor} [swing] {actor.his} axe! {target} [are] beside {target.himself}.") == [
        "You swing your axe! The rat is beside itself.",
        "Ann swings her axe! You are beside yourself.",
        "Ann swings her axe! The rat is beside itself.",
    ]


def test_a_possessive_is_never_the_subject():
    assert views("{actor's} luck [hold].")[0] == "Your luck holds."


def test_acting_on_oneself():
    assert views("{actor} [hit] {target} on {target's} foot.", ANN) == [
        "You hit yourself on your foot.",
        "You hit yourself on your foot.",
        "Ann hits herself on her foot.",
    ]
    assert views("{target} [fall].", ANN)[::2] == ["You fall.", "Ann falls."]


def test_words_and_names_stay_text():
    odd = names_for("{0.name} [x]", "it")
    line = views("{actor} [show] {target} {item}.", odd, item="{actor} [a]. b")[0]
    assert line == "You show {0.name} [x] {actor} [a]. b."


def test_verbs_agree():
    verbs = ["are", "have", "miss", "pinch", "go", "try", "lay", "lie"]
    assert " ".join(map(third_person, verbs)) == "is has misses pinches goes tries lays lies"


def test_small_words():
    names = ("an owl", "Some boots", "Brack", "A")
    assert [definite(name) for name in names] == ["the owl", "the boots", "Brack", "A"]
    assert [listed(list(words)) for words in ("", "a", "abc")] == ["", "a", "a, b and c"]
    assert [counted(count, "coin") for count in (0, 1, 1200)] == [
        "0 coins",
        "1 coin",
        "1,200 coins",
    ]


@pytest.mark.parametrize(
    "phrase",
    ["{victim}", "{actor", "a }", "{}", "{0}", "{actor.__class__}", "{part!r}", "{pa{actor}rt}"],
)
def test_a_phrase_that_cannot_be_filled_is_refused(phrase):
    with pytest.raises(ValueError, match="is not a field"):
        check_phrase(phrase)


def test_the_shipped_phrases_come_out_as_whole_sentences():
    base = load_base()
    swings = [phrase for _, phrases in base.wording for phrase in phrases]
    swings += [phrase for kind in base.damage_types.values() for phrase in kind.wording]
    swings += [spell.says for spell in base.spells.values()]
    lines = [line for each in swings for line in views(each, **dict.fromkeys(SWING_FIELDS, "x"))]
    for effect in base.effects.values():
        lines += [
            line for each in (effect.begins, effect.ends) if each for line in views(each, ANN)
        ]
    for line in lines:
        assert line[0].isupper() and line[-1] in ".!" and not set(line) & set("{}[]"), line


@pytest.mark.parametrize(
    "sentence",
    [
        *("Some driving gloves cost", "The boots of a giant cost", "Some teeth cost"),
        *("Leather breeches cost", "Some moss costs", "Some bread costs", "James costs"),
        *("A pair of boots costs", "The bag of nails costs", "The walrus costs", "A lens costs"),
    ],
)
def test_a_verb_agrees_with_the_head_of_a_name(sentence):
    assert clause(sentence.rpartition(" ")[0], "cost") == sentence


def test_a_swarm_is_spoken_of_as_many():
    bees = names_for("some bees", "it")
    told = views("{target} [are] beside {target.himself}. {actor} [hear] {target's} hum.", bees)
    assert told[2] == "The bees are beside themselves. Ann hears the bees' hum."


def test_a_verb_agrees_with_a_field_that_is_its_subject():
    phrase = "{actor's} {weapon} [graze] {target}."
    assert views(phrase, weapon="claws")[1] == "Ann's claws graze you."
    assert views(phrase, weapon="axe")[1] == "Ann's axe grazes you."
