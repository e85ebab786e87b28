"""Creatures, rooms and items, as the things that have reactions and variants."""

from content.schema import creatures, zone
from world.model.entities import Creature, Item, Room
from world.model.story_state import Source

Owner = Creature | Room | Item


def definition_of(owner: Owner) -> creatures.CreatureDef | zone.RoomDef | zone.ItemDef:
    return owner.definition if isinstance(owner, Room) else owner.type.definition


def source_of(owner: Owner) -> Source:
    if isinstance(owner, Room):
        return "rooms", owner.id
    return "creatures" if isinstance(owner, Creature) else "items", owner.type.id


def owners_in(room: Room) -> list[Owner]:
    """The room and whatever is in it, if it has reactions."""
    found: list[Owner] = [room] if room.definition.reactions else []
    if len(room.occupants) > len(room.characters):
        for actor in room.occupants.values():
            if type(actor) is Creature and actor.type.definition.reactions:
                found.append(actor)
    if room.items:
        found += [item for item in room.items.values() if item.type.definition.reactions]
    return found
