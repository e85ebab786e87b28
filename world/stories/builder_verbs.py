"""Verbs that exist only where a reaction waits for them, such as `pull lever`."""

from collections.abc import Iterator
from functools import partial

from content.catalog.doors import Door
from content.schema.triggers import Trigger, significant_words, speech_words
from content.text.messages import Message
from world.items.locks import lock_of
from world.model.entities import Character, Item, Room
from world.model.facts import Notice
from world.model.facts.places import Openable
from world.model.story_state import Source
from world.model.world import World
from world.rules.restrictions import check_able
from world.rules.sight import can_see, is_aware_of
from world.stories.reaction_matching import matches
from world.stories.reaction_owners import Owner, definition_of, owners_in, source_of
from world.stories.reactions import set_off


def within_reach(player: Character, room: Room | None = None) -> list[Owner]:
    carried = [item for item in player.items.values() if item.type.definition.reactions]
    return owners_in(room or player.room) + carried


def _is_noticed(player: Character, owner: Owner) -> bool:
    """One who cannot see can still feel about the room itself, and use what they carry."""
    if isinstance(owner, Item):
        return owner.holder is player or can_see(player)
    return isinstance(owner, Room) or is_aware_of(player, owner)


def _awaiting(player: Character, verb: str) -> Iterator[tuple[Owner, Trigger]]:
    first_of_each_kind: dict[Source, Owner] = {}
    for owner in within_reach(player):
        if not _is_noticed(player, owner):
            continue
        first_of_each_kind.setdefault(source_of(owner), owner)
    for owner in first_of_each_kind.values():
        for reaction in definition_of(owner).reactions:
            for trigger in reaction.when:
                if trigger.event == "verb" and trigger.words[0] == verb:
                    yield owner, trigger


def _other_names(owner: Owner, nouns: set[str]) -> set[str]:
    """The other words for the thing that the nouns name: its keywords, or those of its detail."""
    keys = owner.definition.details if isinstance(owner, Room) else [" ".join(owner.keywords)]
    return {word for key in keys if nouns & {*speech_words(key)} for word in speech_words(key)}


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
    typed = significant_words(text)
    fits = [(_fit(owner, when, typed), owner, when) for owner, when in _awaiting(player, verb)]
    fit, owner, meant = max(fits, key=lambda found: found[0], default=(0, player.room, None))
    if not fit:
        return False
    check_able(player, "acting")
    found = matches(world, [owner], player.room, "verb", [player], lambda when: when == meant)
    if not (found or quietly):
        world.emit(Notice(player, Message("came-to-nothing")))
    set_off(world, found, player.room)
    return True


def note_worked(world: World, player: Character, room: Room, verb: str, thing: Openable) -> None:
    """For a door or a container, whatever was typed: walking and `get` open things too."""
    names = {*thing.keywords, thing.direction} if isinstance(thing, Door) else {*thing.keywords}
    # A container's own reactions are about itself alone.
    owners = [
        one for one in within_reach(player, room) if not (isinstance(one, Item) and lock_of(one))
    ]
    of_each_kind = {source_of(owner): owner for owner in reversed(owners)}.values()
    for owner in (thing, *of_each_kind) if isinstance(thing, Item) else of_each_kind:
        fits = partial(_is_about, owner, verb, names)
        set_off(world, matches(world, [owner], room, "verb", [player], fits), room)


def _is_about(owner: Owner, verb: str, names: set[str], trigger: Trigger) -> bool:
    """By the trigger's own nouns, or by the other words of a room's detail that has them."""
    nouns = {*trigger.words[1:]}
    if isinstance(owner, Room) and nouns and nouns.isdisjoint(names):
        return trigger.words[0] == verb and not names.isdisjoint(_other_names(owner, nouns))
    return trigger.words[0] == verb and nouns <= names
