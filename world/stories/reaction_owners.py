"""Treats creatures, rooms and items alike, as the owners of reactions and text variants."""

from content.schema import creatures, items, rooms
from world.model.entities import Creature, Item, Room
from world.model.story_state import DefinitionRef

ReactionOwner = Creature | Room | Item


def definition_of(owner: ReactionOwner) -> creatures.CreatureDef | rooms.RoomDef | items.ItemDef:
    return owner.definition if isinstance(owner, Room) else owner.type.definition


def source_of(owner: ReactionOwner) -> DefinitionRef:
    """Return the catalog section and the id of the owner's definition."""
    if isinstance(owner, Room):
        return "rooms", owner.id
    return "creatures" if isinstance(owner, Creature) else "items", owner.type.id


def owners_in(room: Room) -> list[ReactionOwner]:
    """Return the room, its creatures and the items on its ground, where they have reactions."""
    found: list[ReactionOwner] = [room] if room.definition.reactions else []
    if len(room.occupants) > len(room.characters):
        for actor in room.occupants.values():
            if isinstance(actor, Creature) and actor.type.definition.reactions:
                found.append(actor)
    if room.items:
        found += [item for item in room.items.values() if item.type.definition.reactions]
    return found
