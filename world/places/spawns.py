"""Creates each live room when it is first needed, and spawns its creatures and items."""

from content.catalog.catalog import zone_of
from content.catalog.defaults import CreatureType
from content.schema.zone import Spawn
from world.characters.lockouts import lock_out, lockouts_of, ticks_held_back
from world.items.loot import fill_container
from world.items.placement import make_item, schedule_respawn
from world.model.empty_mapping import EMPTY
from world.model.entities import Actor, Creature, Room, Spawner
from world.model.instances import Instance, key_in
from world.model.world import World
from world.places.instance_choice import live_room
from world.places.presence import enter
from world.rules.sheets import roll_creature_stats


def open_room(world: World, room_id: str, instance: Instance | None = None) -> Room:
    """Return a live room, shared or of an instance, creating it and its spawns if need be.

    For a room that may be private, call `world.places.instances.room_for` instead.
    """
    key = key_in(instance, room_id)
    room = world.rooms.get(key)
    if room is None:
        catalog, zone = world.catalog_in(instance), zone_of(room_id)
        room = Room(room_id, zone, catalog.rooms[room_id], catalog.rules_in(zone))
        if instance:
            room.instance = instance
            instance.room_keys.append(key)
        room.drains = catalog.drains_in(room_id) or EMPTY
        room.is_draft, world.rooms[key] = world.catalog.is_draft(zone), room
        room.take_zone_reactions(catalog.zones[zone])
        for spawn in catalog.spawns.get(room_id, ()):
            add_spawner(world, room, spawn)
    return room


def expected_creatures(world: World, viewer: Actor, room_id: str) -> list[CreatureType]:
    """Return the creature types that a room will hold once it is live, without creating it.

    Rare creatures are left out, since they are not rolled for until then. So are those that the
    viewer is locked out of.
    """
    kinds = [
        world.creature_type(spawn.creature)
        for spawn in world.catalog_in(viewer.room.instance).spawns.get(room_id, ())
        if spawn.creature and spawn.chance == 100
        for _ in range(spawn.count)
    ]
    for lockout in lockouts_of(world, viewer.name):
        names = [kind.names.name for kind in kinds]
        if lockout.name in names and world.catalog.from_stored("rooms", lockout.room) == room_id:
            del kinds[names.index(lockout.name)]
    return kinds


def occupant_names(world: World, viewer: Actor, room_id: str) -> list[str]:
    """Return the names of those who would be seen in a room, whether or not it is live yet."""
    if room := live_room(world, viewer, room_id):
        return [actor.name for actor in room.occupants.values()]
    return [kind.definition.name for kind in expected_creatures(world, viewer, room_id)]


def add_spawner(world: World, room: Room, spawn: Spawn) -> None:
    spawner = Spawner(world.next_id(), spawn, room)
    world.places.spawners[spawner.id] = spawner
    room.spawners.append(spawner)
    for _ in range(spawn.count):
        spawn_one(world, spawner)


def respawn(world: World, spawner_id: int, ticket: int) -> None:
    spawner = world.places.spawners[spawner_id]
    spawner.respawn_tickets.remove(ticket)
    spawn_one(world, spawner)


def spawn_one(world: World, spawner: Spawner) -> None:
    """Spawn one creature or item. A rare spawn that fails its roll tries again later."""
    spawn = spawner.definition
    if wait := ticks_held_back(world, spawner):
        schedule_respawn(world, spawner, wait)
    elif spawn.chance < 100 and not world.dice.chance(spawn.chance):
        lock_out(world, spawner)  # Otherwise each new instance would be another roll.
        schedule_respawn(world, spawner)
    elif spawn.creature:
        creature = make_creature(world, world.creature_type(spawn.creature))
        creature.spawner, spawner.living[creature.id] = spawner, creature
        enter(world, creature, spawner.room, "spawning")
    elif spawn.item:
        item = make_item(world, spawn.item, spawner.room, "spawn")
        item.spawner, spawner.living[item.id] = spawner, item
        if spawn.contents or spawn.coins:
            fill_container(world, item, spawn)


def make_creature(world: World, kind: CreatureType) -> Creature:
    """Create a creature of this type with newly rolled numbers. It is in no room yet."""
    creature = Creature(
        id=world.next_id(),
        type=kind,
        name=kind.definition.name,
        names=kind.names,
        keywords=kind.keywords,
        level=kind.definition.level,
        health=kind.health.high,
        aggression=kind.aggression,
        aim=kind.definition.aim or "",
        tactics=kind.tactics,
        moves=kind.definition.moves,
    )
    roll_creature_stats(world.base, creature, world.dice)
    return creature
