"""Merges the facts of a command such as `drop all`, so that onlookers read one line about it."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from world.model.entities import Actor, Character
from world.model.events import PendingFacts
from world.model.facts import Scene
from world.model.facts.items import GotShare, HandledMany, ItemHandling
from world.model.world import World


@contextmanager
def as_bulk_action(world: World, character: Character) -> Iterator[None]:
    """Report the items handled inside the block to onlookers as one `HandledMany` fact.

    Each item keeps its own fact, which only the character witnesses. Nothing is published
    inside the block. A refusal part of the way through keeps what was already done.
    """
    with world.events.collect() as emitted:
        try:
            yield
        finally:
            _merge_facts(world, character, emitted)


def _merge_facts(world: World, character: Character, emitted: PendingFacts) -> None:
    queued = list(emitted)
    handlings = tuple(fact for fact, _ in queued if isinstance(fact, ItemHandling))
    if len(handlings) < 2:
        return
    emitted.clear()
    handler = handlings[0].actor  # The giver, when the character accepts gifts.
    alone = Scene(character.room, {handler.id: handler} if isinstance(handler, Character) else {})
    shares: Counter[Actor] = Counter()
    for fact, scene in queued:
        if isinstance(fact, GotShare):
            shares[fact.actor] += fact.coins
        else:
            own = fact.actor is character or isinstance(fact, ItemHandling)
            emitted.append((fact, alone if own else scene))
    world.emit(HandledMany(handler, handlings))
    for member, coins in shares.items():
        world.emit(GotShare(member, coins))
