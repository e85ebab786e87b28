"""Makes instances, and gives each character the live room that is its own.

A private room is never live by itself. It is live once in each instance of its place, under a key
of its own, and it keeps its definition's id. So quests, maps and clients know it as any other room.
"""

from content.catalog.private_places import PrivatePlace
from world.characters.instance_members import add_member, memberships
from world.characters.lockouts import barring_lockout
from world.model.empty_mapping import EMPTY
from world.model.entities import Actor, Character, Room
from world.model.instances import Definitions, Instance
from world.model.world import World
from world.places.instance_choice import check_may_enter, entry_refusal, instance_for, is_private
from world.places.instance_visits import room_outside
from world.places.spawns import open_room


def make_instance(
    world: World,
    maker: Character,
    place: PrivatePlace,
    definitions: Definitions = EMPTY,
) -> Instance:
    """Create an instance with one member and no live rooms yet. It ends unless someone enters.

    With `definitions`, it is made from those and not from the catalog's. It then gives no lockouts,
    and is entered only by `transport` to one of its rooms, or by joining a group member inside.
    """
    places = world.places
    places.last_instance += 1
    instance = Instance(places.last_instance, place, maker.name, "", definitions)
    places.instances[instance.number] = instance
    add_member(world, maker.name, instance)
    world.after(world.tables.instances.lasts_empty, "instance", instance.number)
    return instance


def join_instance(world: World, character: Character, room_id: str) -> Instance:
    """Make a character a member of its instance of a private room, and return it. May refuse."""
    check_may_enter(world, character, room_id)
    instance = instance_for(world, character, room_id)
    if instance is None:
        return make_instance(world, character, world.catalog.private_places[room_id])
    add_member(world, character.name, instance)
    return instance


def room_for(world: World, actor: Actor, room_id: str) -> Room:
    """Return the live room that an actor who goes to this room comes into. May refuse."""
    here = actor.room.instance
    if here and room_id in here.place.rooms:
        return open_room(world, room_id, here)
    if is_private(world, room_id) and isinstance(actor, Character):
        return open_room(world, room_id, join_instance(world, actor, room_id))
    return open_room(world, room_id)


def shared_room(world: World, room_id: str) -> Room:
    """Return the live shared room with this id, or else the one outside it, or the recall room."""
    catalog = world.catalog
    if room_id not in catalog.rooms or is_private(world, room_id):
        room_id = room_outside(catalog, room_id) or catalog.recall_room
    return open_room(world, room_id)


def room_at_login(world: World, character: Character, stored_id: str) -> Room:
    """Return the room in which a character logged out if its instance lives, or else the stored."""
    name = character.name
    for instance in memberships(world, name):
        visit = instance.visits[name]
        # Staff may have moved the character while it was offline.
        is_unmoved = stored_id in (visit.entrance, visit.logged_out_in)
        may_return = is_unmoved and visit.logged_out_in in instance.place.rooms
        if may_return and not barring_lockout(world, name, instance):
            return open_room(world, visit.logged_out_in, instance)
        visit.logged_out_in = ""
    if is_private(world, stored_id) and not entry_refusal(world, character, stored_id):
        return open_room(world, stored_id, join_instance(world, character, stored_id))
    return shared_room(world, stored_id)
