"""Chooses the descriptions, details and topics that a player gets, by the variants that apply."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from content.schema.reactions import Variant
from world.model.entities import Character, Creature, Item, Room
from world.model.world import World
from world.stories.reaction_owners import ReactionOwner
from world.stories.requirements import all_hold

VariantKind = TypeVar("VariantKind", bound=Variant)


def _active_variants(
    world: World, player: Character, owner: ReactionOwner, variants: Sequence[VariantKind]
) -> Iterator[VariantKind]:
    """Yield the variants whose conditions hold for the player."""
    creature = owner if isinstance(owner, Creature) else None
    for variant in variants:
        if all_hold(world, variant.conditions, player.room, player, creature):
            yield variant


def description_for(world: World, player: Character, owner: Creature | Room | Item) -> str:
    """Return the owner's description, with the variants that hold for the player applied."""
    definition = owner.definition if isinstance(owner, Room) else owner.type.definition
    if not definition.variants:
        return definition.description
    parts = [definition.description]
    variants: Sequence[Variant] = definition.variants
    for variant in _active_variants(world, player, owner, variants):
        if variant.description is not None:
            parts = [variant.description]
        parts.append(variant.adds or "")
    return " ".join(filter(None, parts))


def details_for(world: World, player: Character, room: Room) -> Mapping[str, str]:
    """Return the room's details by their keywords, with the player's variants applied."""
    variants = _active_variants(world, player, room, room.definition.variants)
    return _overlaid(room.definition.details, (variant.details for variant in variants))


def topics_for(world: World, player: Character, creature: Creature) -> Mapping[str, str]:
    """Return the creature's answers by their topics, with the player's variants applied."""
    definition = creature.type.definition
    variants = _active_variants(world, player, creature, definition.variants)
    return _overlaid(definition.talk, (variant.talk for variant in variants))


def _overlaid(texts: Mapping[str, str], layers: Iterator[Mapping[str, str]]) -> Mapping[str, str]:
    """Merge each layer of texts over the texts before it.

    A key replaces an earlier one that starts with the same word, and keeps that key's other words.
    """
    for layer in layers:
        for key, text in layer.items():
            same = next((old for old in texts if old.split()[0] == key.split()[0]), key)
            merged = " ".join(dict.fromkeys(f"{same} {key}".split()))
            texts = {merged if old == same else old: was for old, was in texts.items()}
            texts = {**texts, merged: text}
    return texts
