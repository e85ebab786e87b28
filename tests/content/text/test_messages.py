"""Putting a message id and its words into text."""

import pickle

import pytest

from content.text.messages import Message, word_message
from world.model.refusal import Refusal


@pytest.mark.parametrize(
    ("phrase", "words", "text"),
    [
        ("{thing} [are] locked.", {"thing": "the door"}, "The door is locked."),
        ("{thing} [are] locked.", {"thing": "the gates"}, "The gates are locked."),
        ("{id.verbatim} is a draft.", {"id": "den/hall"}, "den/hall is a draft."),
        ("{count} left, of many", {"count": "three"}, "three left, of many"),
        ("{actor} [shrug] at {actor.his} luck.", {}, "You shrug at your luck."),
        ("You say {text}.", {"text": "{actor} [hit] {0}"}, "You say {actor} [hit] {0}."),
    ],
)
def test_a_phrase_is_filled_for_its_one_reader(phrase, words, text):
    assert word_message({"example": phrase}, "example", words) == text


def test_a_word_may_be_a_message():
    phrases = {"cannot": "You can't {deed}.", "open": "open {thing}"}
    deed = Message("open", thing="the door")
    assert word_message(phrases, "cannot", {"deed": deed}) == "You can't open the door."


def test_a_refusal_keeps_its_words_on_the_way_from_a_worker():
    refusal = pickle.loads(pickle.dumps(Refusal("verbatim", text="No.")))
    assert refusal.message == Message("verbatim", text="No.")
