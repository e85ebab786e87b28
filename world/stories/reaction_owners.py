"""Treats creatures, rooms, zones and items alike, as the owners of reactions and text variants."""

from content.schema.reactions import ReactingModel
from world.model.entities import Creature, Item, Room, ZoneInRoom
from world.model.story_state import DefinitionRef
from world.model.timers import Id

ReactionOwner = Creature | Room | Item | ZoneInRoom


def definition_of(owner: ReactionOwner) -> ReactingModel:
    return owner.definition if isinstance(owner, Room | ZoneInRoom) else owner.type.definition


def source_of(owner: ReactionOwner) -> DefinitionRef:
    """Return the catalog section and the id of the owner's definition."""
    if isinstance(owner, Room):
        return "rooms", owner.id
    if isinstance(owner, ZoneInRoom):
        return "zones", owner.zone
    return "creatures" if isinstance(owner, Creature) else "items", owner.type.id


def key_of(owner: ReactionOwner) -> Id:
    """Return what tells a live owner from all others, including its copies in other instances."""
    return owner.key if isinstance(owner, Room) else owner.id


def owners_in(room: Room) -> list[ReactionOwner]:
    """Return the room, its creatures, its items and its zone, where they have reactions."""
    found: list[ReactionOwner] = [room] if room.definition.reactions else []
    if len(room.occupants) > len(room.characters):
        for actor in room.occupants.values():
            if isinstance(actor, Creature) and actor.type.definition.reactions:
                found.append(actor)
    if room.items:
        found += [item for item in room.items.values() if item.type.definition.reactions]
    if room.zone_owner:
        found.append(room.zone_owner)
    return found
