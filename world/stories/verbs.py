"""Verbs that exist only where a reaction waits for them, such as `pull lever`."""

from collections.abc import Iterator

from content.vocabulary.triggers import Trigger, nouns_of, words_of
from world.abilities import check_able
from world.entities import Character, Room
from world.state import World
from world.stories.facts import CameToNothing
from world.stories.matching import matches
from world.stories.owners import Owner, definition_of, owners_in
from world.stories.reactions import set_off


def within_reach(player: Character) -> list[Owner]:
    carried = [item for item in player.items.values() if item.type.definition.reactions]
    return owners_in(player.room) + carried


def _awaiting(player: Character, verb: str) -> Iterator[tuple[Owner, Trigger]]:
    for owner in within_reach(player):
        for reaction in definition_of(owner).reactions:
            for trigger in reaction.when:
                if trigger.event == "verb" and trigger.words[0] == verb:
                    yield owner, trigger


def _other_names(owner: Owner, nouns: set[str]) -> set[str]:
    """The other words for the thing that the nouns name: its keywords, or those of its detail."""
    keys = owner.definition.details if isinstance(owner, Room) else [" ".join(owner.keywords)]
    return {word for key in keys if nouns & {*words_of(key)} for word in words_of(key)}


def _fit(owner: Owner, trigger: Trigger, typed: tuple[str, ...]) -> int:
    """2 if all its nouns were typed, 1 if what was typed could be short for them, or else 0."""
    nouns = {*trigger.words[1:]}
    if not (nouns and typed):
        return int(not nouns)
    if nouns <= {*typed}:
        return 2
    names = nouns | _other_names(owner, nouns)
    return all(any(name.startswith(word) for name in names) for word in typed)


def is_awaited(player: Character, verb: str) -> bool:
    return any(_awaiting(player, verb))


def use_verb(world: World, player: Character, verb: str, text: str, quietly: bool = False) -> bool:
    """Returns whether anything here knows that verb for that thing."""
    typed = nouns_of(text)
    fits = [(_fit(owner, when, typed), owner, when) for owner, when in _awaiting(player, verb)]
    fit, owner, meant = max(fits, key=lambda found: found[0], default=(0, player.room, None))
    if not fit:
        return False
    check_able(player, "acting")
    found = matches(world, [owner], player.room, "verb", [player], lambda when: when == meant)
    if not (found or quietly):
        world.emit(CameToNothing(player))
    set_off(world, found, player.room)
    return True
