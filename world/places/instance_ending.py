"""Ends an instance that has stood empty, and shows out those who no longer belong in one."""

from content.text.messages import Message
from world.characters.instance_members import remove_visits
from world.items.placement import destroy_item, move_item
from world.model.entities import Actor, Character, Corpse, Creature, Item, Room
from world.model.facts import Notice
from world.model.world import World
from world.places.instances import shared_room
from world.places.movement import transport
from world.places.spawn_changes import despawn, sync_spawners
from world.rules.item_holders import everything_in

INSTANCE = "instance"
"""The cause under which the world's ledger counts the items and coins that end with an instance."""


def show_out(world: World, character: Character) -> None:
    """Move a character from its instance to the room by which it came in."""
    if visit := character.instance_visit:
        world.emit(Notice(character, Message("instance-shown-out"), "notice"))
        transport(world, character, shared_room(world, visit.entrance), "teleport")


def evict(world: World, character: Actor) -> None:
    """Show out a former member whose time is up. One that is fighting is given that time again."""
    assert isinstance(character, Character)
    if character.instance_visit is None or character.instance_visit.is_member:
        return
    if character.combat.target:
        world.after(world.tables.instances.time_to_leave, "evict", character.id)
    else:
        show_out(world, character)


def end_instance(world: World, number: int) -> None:
    """Remove an instance with all that is in it, except what belongs to players."""
    instance = world.places.instances[number]
    for room in [world.rooms[key] for key in instance.room_keys]:
        for character in room.witnesses.values():
            show_out(world, character)
    rooms = [world.rooms[key] for key in instance.room_keys]
    for room in rooms:
        remove_instance_room(world, room)
    for door_id in instance.doors:
        world.timers.cancel("door", (door_id, number))
    for name in list(instance.visits):
        remove_visits(world, name, [instance])
    world.timers.cancel("instance", number)
    world.places.dormant.pop(f"#{number}", None)
    del world.places.instances[number]


def remove_instance_room(world: World, room: Room) -> None:
    """Delete a room of an instance that has no character in it.

    What players left there, and corpses that still hold loot, are moved to the instance's entrance.
    """
    assert room.instance
    for key in [item for item in everything_in(room) if item.stays_inside]:
        _destroy(world, key)
    for item in [item for item in everything_in(room) if item.decays_at is not None]:
        if item.items or item.coins or not isinstance(item, Corpse):
            entrance = shared_room(world, room.instance.entrance)
            move_item(world, item, entrance, world.tables.timing.item_decay)
    for item in list(room.items.values()):
        _destroy(world, item)
    for _ in sync_spawners(world, room, ()):
        pass
    for actor in list(room.occupants.values()):
        if isinstance(actor, Creature):
            despawn(world, actor)
    world.stories.steps_booked.pop(room.key, None)
    room.instance.room_keys.remove(room.key)
    del world.rooms[room.key]


def _destroy(world: World, item: Item) -> None:
    """Destroy an item, with no respawn and no lockout."""
    if spawner := item.spawner:
        item.spawner = None
        del spawner.living[item.id]
    destroy_item(world, item, INSTANCE)
