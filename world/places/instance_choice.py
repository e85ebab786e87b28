"""Says which instance a character would find in a private room. Nothing here changes anything."""

from content.text.messages import Message
from world.characters.instance_members import memberships
from world.characters.lockouts import barring_lockout, lacks_what_they_are_due, unfinished_prize
from world.model.entities import Actor, Character, Room
from world.model.instances import Instance, key_in
from world.model.refusal import Refusal
from world.model.world import World
from world.rules.unit_messages import ticks_amount


def is_private(world: World, room_id: str) -> bool:
    return room_id in world.catalog.private_places


def crosses_border(world: World, room: Room, room_id: str) -> bool:
    """Return whether going from a live room to this one would enter or leave an instance."""
    if room.instance:
        return room_id not in room.instance.place.rooms
    return room_id in world.catalog.private_places


def instance_for(world: World, actor: Actor, room_id: str) -> Instance | None:
    """Return the live instance in which the actor would find this room, or None.

    It is the one that the actor is in, or else the one that others of its group are in, or else the
    one that it or its group last used, if a new one would not suit them better.
    """
    here = actor.room.instance if world.is_present(actor) else None
    if here and room_id in here.place.rooms:
        return here
    if not (isinstance(actor, Character) and is_private(world, room_id)):
        return None
    group = actor.party.group or [actor]
    for other in sorted(group, key=lambda one: one is not actor.party.leader):
        there = other.room.instance if other is not actor else None
        if there and room_id in there.place.rooms and there.has_member(other.name):
            return there
    names = [actor.name, *(other.name for other in group if other is not actor)]
    for instance in (one for name in names for one in memberships(world, name)):
        if room_id not in instance.place.rooms or instance.definitions:
            continue
        if barring_lockout(world, actor.name, instance):
            continue
        if instance.inside:
            # Another member's former companions are strangers to this character.
            if instance.has_member(actor.name):
                return instance
        elif not lacks_what_they_are_due(world, names, instance):
            return instance
    return None


def live_room(world: World, viewer: Actor, room_id: str) -> Room | None:
    """Return the live room that the viewer would find, or None if it has yet to be made."""
    instance = instance_for(world, viewer, room_id)
    if instance is None and is_private(world, room_id):
        return None
    return world.rooms.get(key_in(instance, room_id))


def entry_refusal(world: World, character: Character, room_id: str) -> Message | None:
    """Return why a character cannot go into a room now, or None if it can."""
    if not is_private(world, room_id):
        return None
    instance = instance_for(world, character, room_id)
    if instance and world.is_present(character) and character.room.instance is instance:
        return None
    # Otherwise one player could wear down a boss in several copies, for friends to finish at once.
    for other in world.places.instances_of.get(character.name, ()):
        is_other_copy = other is not instance and room_id in other.place.rooms
        if is_other_copy and (foe := unfinished_prize(world, character.name, other)):
            return Message("instance-fight-goes-on", name=foe.names.name)
    if instance is None:
        return limit_refusal(world, character)
    if lockout := barring_lockout(world, character.name, instance):
        wait = ticks_amount(lockout.until - world.now)
        return Message("instance-locked-out", name=lockout.name, time=wait)
    return None


def limit_refusal(world: World, character: Character) -> Message | None:
    """Return why no new instance may be made for a character, or None."""
    limits, name = world.tables.instances, character.name
    made = sum(one.maker == name for one in world.places.instances_of.get(name, ()))
    if made >= limits.most_for_a_player:
        return Message("instance-too-many", most=made, time=ticks_amount(limits.lasts_empty))
    if len(world.places.instances) >= limits.most:
        return Message("instance-world-full")
    return None


def check_may_enter(world: World, character: Character, room_id: str) -> None:
    if refusal := entry_refusal(world, character, room_id):
        raise Refusal(refusal)
