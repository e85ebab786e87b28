"""Comings and goings. A passage with no message of some kind is not told so."""

from content.schema.directions import OPPOSITES
from server.screen.text import Tone
from server.screen.wording.lines import LineMaker, Lines, lines_for
from world.model.facts import places as facts


@lines_for.register
def _left(fact: facts.Left, say: LineMaker) -> Lines:
    if (going := f"going-{fact.passage}") in say.phrases:
        tone: Tone = "plain" if fact.passage in ("recall", "travel") else "notice"
        yield say.to(fact.actor, going, tone, way=fact.direction)
    if (left := f"left-{fact.passage}") in say.phrases:
        yield say.others(left, way=fact.direction)


@lines_for.register
def _arrived(fact: facts.Arrived, say: LineMaker) -> Lines:
    way = fact.direction
    origin = way and {"up": "below", "down": "above"}.get(way, f"the {OPPOSITES[way]}")
    if (arrived := f"arrived-{fact.passage}") in say.phrases:
        yield say.others(arrived, someone=fact.actor.name, way=way, origin=origin)


@lines_for.register
def _followed(fact: facts.Followed, say: LineMaker) -> Lines:
    yield say.to(fact.actor, "followed", way=fact.direction)


@lines_for.register
def _lock_worked(fact: facts.LockWorked, say: LineMaker) -> Lines:
    message = "worked-unlock-open" if fact.key and fact.deed == "open" else f"worked-{fact.deed}"
    yield say.room(message, thing=fact.thing.definite_name, key=fact.key and fact.key.definite_name)


@lines_for.register
def _lock_shifted(fact: facts.LockShifted, say: LineMaker) -> Lines:
    change = "unlocked" if (fact.before, fact.state) == ("locked", "closed") else fact.state
    yield say.room(f"shifted-{change}", thing=fact.thing.definite_name)


@lines_for.register
def _lifted_latch(fact: facts.LiftedLatch, say: LineMaker) -> Lines:
    yield say.room("lifted-latch", thing=fact.thing.definite_name)


@lines_for.register
def _changed_posture(fact: facts.ChangedPosture, say: LineMaker) -> Lines:
    yield say.room(f"now-{fact.posture}")
