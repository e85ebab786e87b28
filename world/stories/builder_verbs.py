"""Verbs that builders define with a reaction, such as `pull lever`, which work only nearby."""

from collections.abc import Iterator
from functools import partial

from content.catalog.doors import Door
from content.schema.triggers import Trigger, significant_words, speech_words
from content.text.messages import Message
from world.items.locks import lock_of
from world.model.entities import Character, Creature, Item, Room, ZoneInRoom
from world.model.facts import Notice
from world.model.facts.places import Openable
from world.model.story_state import DefinitionRef
from world.model.world import World
from world.rules.restrictions import check_able
from world.rules.sight import can_see, is_aware_of
from world.stories.reaction_matching import matching_reactions
from world.stories.reaction_owners import ReactionOwner, definition_of, owners_in, source_of
from world.stories.reactions import start_reactions


def owners_in_reach(player: Character, room: Room | None = None) -> list[ReactionOwner]:
    """Return the things with reactions that are in the room, or that the player carries."""
    carried = [item for item in player.items.values() if item.type.definition.reactions]
    return owners_in(room or player.room) + carried


def _is_noticed(player: Character, owner: ReactionOwner) -> bool:
    """Return whether the player can use a verb on the owner.

    A player who cannot see can still use the room itself, and what they carry.
    """
    if isinstance(owner, Item):
        return owner.holder is player or can_see(player)
    return not isinstance(owner, Creature) or is_aware_of(player, owner)


def _verb_triggers(player: Character, verb: str) -> Iterator[tuple[ReactionOwner, Trigger]]:
    """Yield each trigger for this verb that is near the player, with its owner."""
    first_of_each_kind: dict[DefinitionRef, ReactionOwner] = {}
    for owner in owners_in_reach(player):
        if not _is_noticed(player, owner):
            continue
        first_of_each_kind.setdefault(source_of(owner), owner)
    for owner in first_of_each_kind.values():
        for reaction in definition_of(owner).reactions:
            for trigger in reaction.when:
                if trigger.event == "verb" and trigger.words[0] == verb:
                    yield owner, trigger


def _synonyms(owner: ReactionOwner, nouns: set[str]) -> set[str]:
    """Return the synonyms of a trigger's nouns: the owner's keywords, or a room detail's words."""
    if isinstance(owner, ZoneInRoom):
        return set()
    keys = owner.definition.details if isinstance(owner, Room) else [" ".join(owner.keywords)]
    return {word for key in keys if nouns & {*speech_words(key)} for word in speech_words(key)}


def _match_score(owner: ReactionOwner, trigger: Trigger, typed: tuple[str, ...]) -> int:
    """Score how well the typed words match a trigger's nouns.

    It is 2 if all of the nouns were typed, 1 if the words could be short for them, and else 0.
    """
    nouns = {*trigger.words[1:]}
    if not (nouns and typed):
        return int(not nouns)
    if nouns <= {*typed}:
        return 2
    names = nouns | _synonyms(owner, nouns)
    return int(all(any(name.startswith(word) for name in names) for word in typed))


def has_verb_nearby(player: Character, verb: str) -> bool:
    """Return whether anything near the player has a reaction to this verb."""
    return any(_verb_triggers(player, verb))


def use_verb(world: World, player: Character, verb: str, text: str, quietly: bool = False) -> bool:
    """Start the reactions to a typed verb and its nouns. Return whether any trigger matched."""
    typed = significant_words(text)
    fits = [
        (_match_score(owner, when, typed), owner, when)
        for owner, when in _verb_triggers(player, verb)
    ]
    fit, owner, meant = max(fits, key=lambda found: found[0], default=(0, player.room, None))
    if not fit:
        return False
    check_able(player, "acting")
    found = matching_reactions(
        world, [owner], player.room, "verb", [player], lambda when: when == meant
    )
    if not (found or quietly):
        world.emit(Notice(player, Message("came-to-nothing")))
    start_reactions(world, found, player.room)
    return True


def trigger_lock_verb(
    world: World, player: Character, room: Room, verb: str, thing: Openable
) -> None:
    """Start the reactions to `open`, `close`, `lock` or `unlock` for a door or a container.

    They run whatever the player typed, since walking and `get` open things too.
    """
    names = {*thing.keywords, thing.direction} if isinstance(thing, Door) else {*thing.keywords}
    # A container's own reactions are about itself alone.
    owners = [
        one for one in owners_in_reach(player, room) if not (isinstance(one, Item) and lock_of(one))
    ]
    owners = list({source_of(owner): owner for owner in reversed(owners)}.values())
    if isinstance(thing, Item):
        owners.insert(0, thing)
    for owner in owners:
        fits = partial(_is_about, owner, verb, names)
        start_reactions(
            world, matching_reactions(world, [owner], room, "verb", [player], fits), room
        )


def _is_about(owner: ReactionOwner, verb: str, names: set[str], trigger: Trigger) -> bool:
    """Return whether a trigger is for this verb and for the thing that has these names.

    In a room, the other words of a detail that has the trigger's nouns count too.
    """
    nouns = {*trigger.words[1:]}
    if isinstance(owner, Room) and nouns and nouns.isdisjoint(names):
        return trigger.words[0] == verb and not names.isdisjoint(_synonyms(owner, nouns))
    return trigger.words[0] == verb and nouns <= names
