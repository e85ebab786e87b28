"""Updates a live room after a builder has changed its spawns, and removes things for builders."""

from collections.abc import Iterator, Sequence

from content.schema.zone import Spawn
from world.items.loot import refill_container
from world.items.placement import destroy_item, schedule_respawn
from world.model.entities import Creature, Item, Room, Spawner
from world.model.world import World
from world.places.presence import remove_creature
from world.places.spawns import add_spawner, spawn_one

BUILDING = "building"
"""The cause under which the world's ledger counts the items that builders remove."""


def despawn(world: World, thing: Creature | Item) -> None:
    """Remove a creature or an item, with no corpse and no reward. Its spawner will replace it."""
    if isinstance(thing, Creature):
        remove_creature(world, thing, "spawning")
    else:
        destroy_item(world, thing, BUILDING)


def sync_spawners(world: World, room: Room, spawns: Sequence[Spawn]) -> Iterator[None]:
    """Match the room's live spawners to the new spawns: by equality, then by creature or item id.

    Spawners with no match are removed, and spawns with none are added. It yields after each change,
    so that the caller can spread the work over several ticks.
    """
    unclaimed, outdated = list(spawns), []
    if [spawner.definition for spawner in room.spawners] == unclaimed:
        return
    for spawner in room.spawners:
        if spawner.definition in unclaimed:
            unclaimed.remove(spawner.definition)
        else:
            outdated.append(spawner)
    for spawner in outdated:
        successor = next((one for one in unclaimed if _same_thing(one, spawner.definition)), None)
        if successor:
            unclaimed.remove(successor)
            _update_spawner(world, spawner, successor)
        else:
            _reduce_to(world, spawner, 0)
            _cancel_respawns(world, spawner)
            del world.places.spawners[spawner.id]
            room.spawners.remove(spawner)
        yield
    for spawn in unclaimed:
        add_spawner(world, room, spawn)
        yield


def _same_thing(one: Spawn, other: Spawn) -> bool:
    return (one.creature, one.item) == (other.creature, other.item)


def _update_spawner(world: World, spawner: Spawner, spawn: Spawn) -> None:
    """Give a live spawner a changed definition, and adjust what it has spawned to fit."""
    before, spawner.definition = spawner.definition, spawn
    _reduce_to(world, spawner, spawn.count)
    if (spawn.contents, spawn.coins) != (before.contents, before.coins):
        for chest in spawner.living:
            refill_container(world, spawner.id, chest)
    for _ in range(spawn.count - before.count):
        spawn_one(world, spawner)
    if spawn.count < before.count or spawn.respawn != before.respawn:
        _cancel_respawns(world, spawner)
        for _ in range(spawn.count - len(spawner.living)):
            schedule_respawn(world, spawner)


def _cancel_respawns(world: World, spawner: Spawner) -> None:
    while spawner.respawn_tickets:
        world.timers.cancel("respawn", (spawner.id, spawner.respawn_tickets.pop()))


def _reduce_to(world: World, spawner: Spawner, count: int) -> None:
    """Reduce what a spawner has spawned to `count`, removing idle creatures and items first.

    A surplus creature that is in a fight fights on, and is not replaced.
    """

    def is_idle(thing: Creature | Item) -> bool:
        return not (isinstance(thing, Creature) and thing.combat.target)

    for thing in sorted(spawner.living.values(), key=is_idle)[count:]:
        thing.spawner = None
        del spawner.living[thing.id]
        if is_idle(thing):
            despawn(world, thing)
