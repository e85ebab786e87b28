"""Which reactions an event would set off."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from content.schema.reactions import Reaction
from content.vocabulary.triggers import DEEDS, Event, Trigger
from world.abilities import obstacle
from world.entities import Character, Creature, Room
from world.state import World
from world.stories.flags import is_marked
from world.stories.owners import Owner, definition_of, source_of
from world.stories.requirements import all_hold
from world.stories.state import Source
from world.stories.trades import carries_all

MOST_SET_OFF_AT_ONCE = 10
MOST_RUNS_OF_AN_OWNER = 20


class Match(NamedTuple):
    owner: Owner
    reaction: Reaction
    key: str
    event: Event
    player: Character | None

    @property
    def is_personal(self) -> bool:
        """Its `once` and its `cooldown` are kept for each player, and outlast a reset."""
        return self.event in DEEDS or self.reaction.gives


def keyed(type_id: str, reactions: Sequence[Reaction]) -> Iterator[tuple[str, Reaction]]:
    """A key survives changes to the steps and to the order, so an edit pays no one again."""
    seen: Counter[str] = Counter()
    for reaction in reactions:
        seen[reaction.signature] += 1
        yield f"{type_id} {reaction.signature} {seen[reaction.signature]}", reaction


def matches(
    world: World,
    owners: Iterable[Owner],
    room: Room,
    event: Event,
    players: Sequence[Character | None],
    fits: Callable[[Trigger], bool] = bool,
) -> list[Match]:
    """The reactions that would run, each for the first of the players of whom it holds.

    All are judged before any runs, so a pair can turn a flag on and off. Of several creatures or
    items of one type, only the first answers a player.
    """
    found: list[Match] = []
    answered: set[Source] = set()
    for owner in owners:
        source, reactions = source_of(owner), definition_of(owner).reactions
        creature = owner if isinstance(owner, Creature) else None
        is_wanted = [
            any(trigger.event == event and fits(trigger) for trigger in reaction.when)
            for reaction in reactions
        ]
        if not any(is_wanted) or source in answered:
            continue
        if event in DEEDS:
            if creature and obstacle(creature, "acting"):
                continue
            answered.add(source)
        for (key, reaction), wanted in zip(keyed(source[1], reactions), is_wanted, strict=True):
            for player in players if wanted else ():
                match = Match(owner, reaction, key, event, player)
                if is_free(world, match) and all_hold(
                    world, reaction.conditions, room, player, creature
                ):
                    found.append(match)
                    break
    return found[:MOST_SET_OFF_AT_ONCE]


def is_free(world: World, match: Match) -> bool:
    """It is not spent or running, and the player has what it takes."""
    player, reactor = match.player, world.reactors.get(match.owner.id)
    if match.reaction.trades and not (player and carries_all(player, match.reaction.price)):
        return False
    if player and match.is_personal and is_marked(world, player, match.key):
        return False
    if reactor is None:
        return True
    if not match.is_personal and reactor.spent.get(match.key, 0) > world.tick:
        return False
    return len(reactor.runs) < MOST_RUNS_OF_AN_OWNER and not any(
        run.key == match.key and (not match.is_personal or (player and run.player == player.id))
        for run in reactor.runs.values()
    )
