"""Merges the facts of a command such as `drop all`, so that onlookers read one line about it."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from world.model.entities import Actor, Character
from world.model.facts import Scene
from world.model.facts.items import GotShare, HandledMany, ItemHandling
from world.model.world import World


@contextmanager
def as_bulk_action(world: World, character: Character) -> Iterator[None]:
    """Report the items handled inside the block to onlookers as one `HandledMany` fact.

    Each item keeps its own fact, which only the character witnesses. Nothing may be published
    inside the block. A refusal part of the way through keeps what was already done.
    """
    start = len(world.unheard)
    try:
        yield
    finally:
        if len(world.unheard) - start > 1:
            _merge_facts(world, character, start)


def _merge_facts(world: World, character: Character, start: int) -> None:
    heard = [world.unheard.pop() for _ in range(len(world.unheard) - start)][::-1]
    deeds = tuple(fact for fact, _ in heard if isinstance(fact, ItemHandling))
    if len(deeds) < 2:
        world.unheard.extend(heard)
        return
    doer = deeds[0].actor  # The giver, when the character accepts gifts.
    alone = Scene(character.room, {doer.id: doer} if isinstance(doer, Character) else {})
    shares: Counter[Actor] = Counter()
    for fact, scene in heard:
        if isinstance(fact, GotShare):
            shares[fact.actor] += fact.coins
        else:
            own = fact.actor is character or isinstance(fact, ItemHandling)
            world.unheard.append((fact, alone if own else scene))
    world.emit(HandledMany(doer, deeds))
    for member, coins in shares.items():
        world.emit(GotShare(member, coins))
