"""Wording for facts about movement, doors and posture.

A kind of movement is told only to the readers for whom it has a `going-`, `left-` or `arrived-`
message.
"""

from content.schema.directions import OPPOSITES, DirectionName
from content.text.messages import Message
from server.screen.text import Tone
from server.screen.wording.lines import LineMaker, Lines, lines_for, register_line
from world.model.facts import places as facts


@lines_for.register
def _left(fact: facts.Left, say: LineMaker) -> Lines:
    if (going := f"going-{fact.passage}") in say.phrases:
        tone: Tone = "plain" if fact.passage in ("recall", "travel") else "notice"
        yield say.to(fact.actor, going, tone, way=fact.direction)
    if (left := f"left-{fact.passage}") in say.phrases:
        yield say.others(left, way=fact.direction)


register_line("actor", facts.Followed, lambda it: Message("followed", way=it.direction))
register_line(
    "room", facts.LiftedLatch, lambda it: Message("lifted-latch", thing=it.thing.definite_name)
)


def _origin(direction: DirectionName) -> Message:
    """Return the words for where someone came from, given the direction in which they moved."""
    if direction == "up":
        return Message("origin-below")
    if direction == "down":
        return Message("origin-above")
    return Message("origin-side", direction=OPPOSITES[direction])


@lines_for.register
def _arrived(fact: facts.Arrived, say: LineMaker) -> Lines:
    if (arrived := f"arrived-{fact.passage}") in say.phrases:
        origin = _origin(fact.direction) if fact.direction else None
        yield say.others(arrived, someone=fact.actor.name, way=fact.direction, origin=origin)


@lines_for.register
def _lock_worked(fact: facts.LockOperated, say: LineMaker) -> Lines:
    message = "worked-unlock-open" if fact.key and fact.deed == "open" else f"worked-{fact.deed}"
    yield say.room(message, thing=fact.thing.definite_name, key=fact.key and fact.key.definite_name)


@lines_for.register
def _lock_shifted(fact: facts.LockStateChanged, say: LineMaker) -> Lines:
    change = "unlocked" if (fact.before, fact.state) == ("locked", "closed") else fact.state
    yield say.room(f"shifted-{change}", thing=fact.thing.definite_name)


@lines_for.register
def _changed_posture(fact: facts.ChangedPosture, say: LineMaker) -> Lines:
    yield say.room(f"now-{fact.posture}")
