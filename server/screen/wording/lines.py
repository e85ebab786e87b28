"""A sentence that is waiting for its readers, and the function that finds a fact's sentences."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, singledispatch
from typing import Literal

from combat.record import Record
from content.schema.base import Base
from content.text.messages import Message
from server.screen.text import Tone
from world.model.entities import Actor
from world.model.facts import Fact, Notice


class NarratedLine(Record, frozen=True):
    """The phrase's parties are the fact's `actor` and, if it has one, its `target`."""

    phrase: str
    words: Mapping[str, object]
    readers: Sequence[Actor] | Literal["room", "others"] = "room"
    tone: Tone = "plain"
    urgent: bool = False
    """For a line of a fight: even a summary tells it, when it is about the reader's foe."""
    target: Actor | None = None
    """In place of the fact's."""
    warning: bool = False
    """A screen reader hears it before whatever else is waiting."""
    ambient: bool = False
    """It is mere colour, which a player may turn off."""


Lines = Iterable[NarratedLine]


class LineMaker:
    """Makes lines from a world's messages, by their ids."""

    def __init__(self, base: Base) -> None:
        self.base = base
        self.phrases = base.messages

    def room(self, message: str, tone: Tone = "plain", **words: object) -> NarratedLine:
        return NarratedLine(self.phrases[message], words, "room", tone)

    def others(self, message: str, **words: object) -> NarratedLine:
        return NarratedLine(self.phrases[message], words, "others")

    def urgent(self, message: str, **words: object) -> NarratedLine:
        return NarratedLine(self.phrases[message], words, "room", "fight", urgent=True)

    def to(
        self, reader: Actor, message: str, tone: Tone = "plain", **words: object
    ) -> NarratedLine:
        return NarratedLine(self.phrases[message], words, (reader,), tone)

    def to_all(
        self, readers: Sequence[Actor], message: str, tone: Tone = "plain", **words: object
    ) -> NarratedLine:
        return NarratedLine(self.phrases[message], words, readers, tone)


@singledispatch
def lines_for(fact: Fact, say: LineMaker) -> Lines:
    """A fact that has no function registered here passes in silence."""
    return ()


@lines_for.register
def _notice(fact: Notice, say: LineMaker) -> Lines:
    words = {
        field: say.base.message_text(word) if isinstance(word, Message) else word
        for field, word in fact.message.words.items()
    }
    readers = (fact.actor,) if fact.readers == "actor" else fact.readers
    phrase, target = say.phrases[fact.message.id], fact.target or fact.actor
    yield NarratedLine(phrase, words, readers, fact.tone, fact.urgent, target)


wording_of = cache(lines_for.dispatch)
"""Finds a kind of fact's function at a fraction of what `lines_for` takes to."""
