"""The only code that puts an actor in a room or takes it out."""

from world.entities import Actor, Character, Creature, Room
from world.events import Arrived
from world.fighting.engaging import rouse, stir, withdraw
from world.items.placement import destroy_item, leave_spawner
from world.state import World


def enter(world: World, actor: Actor, room: Room, phrase: str | None = None) -> None:
    """Bring in an actor that is in no room. Those already there see the phrase."""
    world.actors[actor.id] = room.occupants[actor.id] = actor
    actor.room = room
    if phrase:
        world.act(phrase, actor, audience="others", someone=actor.name)
    if isinstance(actor, Character):
        room.characters[actor.id] = actor
        world.visitors[room.zone] += 1
        for wanderer in world.dormant.pop(room.zone, ()):
            world.after(wander_delay(world), "wander", wanderer.id)
        world.emit(Arrived(actor))
        stir(world, room)
    elif isinstance(actor, Creature):
        await_wander(world, actor)
        rouse(world, actor)


def leave(world: World, actor: Actor) -> None:
    """Take an actor out of its room and its fights. It must `enter` another, or is gone."""
    room, was_fighting = actor.room, actor.target is not None
    withdraw(world, actor)
    actor.casting = None
    del world.actors[actor.id], room.occupants[actor.id]
    if isinstance(actor, Character):
        del room.characters[actor.id]
        world.visitors[room.zone] -= 1
        actor.challenged = None
        actor.offers.clear()
    if was_fighting:
        stir(world, room)


def remove_creature(world: World, creature: Creature) -> None:
    leave(world, creature)
    leave_spawner(world, creature)
    for item in list(creature.items.values()):
        destroy_item(world, item, "shelf")


def wander_delay(world: World) -> int:
    return world.timing.wander // 2 + world.dice.roll(world.timing.wander)


def await_wander(world: World, creature: Creature) -> None:
    """Wanderers move on after a while, and others that have strayed go home."""
    strayed = creature.spawner is not None and creature.spawner.room is not creature.room
    if (creature.type.wanders or strayed) and not creature.wander_pending:
        creature.wander_pending = True
        world.after(wander_delay(world), "wander", creature.id)
