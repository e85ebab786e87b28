"""Lines of narration, and the registry of the function that words each kind of fact."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, singledispatch
from typing import Literal, TypeVar

from combat.record import Record
from content.schema.base import Base
from content.text.messages import Message
from server.screen.text import Tone
from world.model.entities import Actor
from world.model.facts import Fact, Notice

Readers = Sequence[Actor] | Literal["room", "others"]
"""Who reads a line: these actors, all the witnesses, or all the witnesses but the fact's actor."""
FactType = TypeVar("FactType", bound=Fact)


class NarratedLine(Record, frozen=True, gc=False):
    """A phrase, with the words that fill it and the players who are to read it.

    The phrase's `{actor}` and `{target}` are those of the fact that the line tells of.
    """

    phrase: str
    words: Mapping[str, object]
    readers: Readers = "room"
    tone: Tone = "plain"
    urgent: bool = False
    """Whether the actor's foes read this line of a fight even if they asked for summaries."""
    target: Actor | None = None
    """The actor that `{target}` stands for, if it is not the fact's own target."""
    warning: bool = False
    """Whether a screen reader gets the line ahead of all other waiting output."""
    ambient: bool = False
    """Whether the line is only atmosphere, which a player may turn off."""


Lines = Iterable[NarratedLine]


class LineMaker:
    """Makes lines from message ids, in one world's wording. A word may itself be a Message."""

    def __init__(self, base: Base) -> None:
        self.base = base
        self.phrases = base.messages

    def line(
        self,
        message_id: str,
        words: Mapping[str, object],
        readers: Readers,
        tone: Tone = "plain",
        urgent: bool = False,
        target: Actor | None = None,
    ) -> NarratedLine:
        for field, word in words.items():
            if isinstance(word, Message):
                words = {**words, field: self.base.message_text(word)}
        return NarratedLine(self.phrases[message_id], words, readers, tone, urgent, target)

    def room(self, message_id: str, tone: Tone = "plain", **words: object) -> NarratedLine:
        """Make a line for all the witnesses."""
        return self.line(message_id, words, "room", tone)

    def others(self, message_id: str, **words: object) -> NarratedLine:
        """Make a line for all the witnesses except the fact's actor."""
        return self.line(message_id, words, "others")

    def urgent(self, message_id: str, **words: object) -> NarratedLine:
        """Make a line of a fight for all the witnesses, which the actor's foes always read."""
        return self.line(message_id, words, "room", "fight", urgent=True)

    def to(
        self, reader: Actor, message_id: str, tone: Tone = "plain", **words: object
    ) -> NarratedLine:
        """Make a line for one reader."""
        return self.line(message_id, words, (reader,), tone)

    def to_all(
        self, readers: Sequence[Actor], message_id: str, tone: Tone = "plain", **words: object
    ) -> NarratedLine:
        """Make a line for the given readers."""
        return self.line(message_id, words, readers, tone)


@singledispatch
def lines_for(fact: Fact, say: LineMaker) -> Lines:
    """Return the lines that tell of a fact. A kind of fact with no registered wording has none."""
    return ()


@lines_for.register
def _notice(fact: Notice, say: LineMaker) -> Lines:
    message, target = fact.message, fact.target or fact.actor
    readers = (fact.actor,) if fact.readers == "actor" else fact.readers
    yield say.line(message.id, message.words, readers, fact.tone, fact.urgent, target)


def register_line(
    readers: Literal["actor", "room", "others"],
    kind: type[FactType],
    message_for: Callable[[FactType], Message],
    tone: Tone = "plain",
    urgent: bool = False,
) -> None:
    """Register the wording of a kind of fact that is always told in one line."""

    def lines(fact: FactType, say: LineMaker) -> Lines:
        message = message_for(fact)
        audience = (fact.actor,) if readers == "actor" else readers
        return (say.line(message.id, message.words, audience, tone, urgent),)

    lines_for.register(kind, lines)


wording_of = cache(lines_for.dispatch)
"""Returns the wording function for a type of fact, much faster than a call of `lines_for` does."""
