"""Starts the timers after which idle bystanders may join a fight."""

from content.schema.values import TICKS_PER_SECOND
from world.model.entities import Character, Creature, Room
from world.model.world import World

ASSIST_TICKS = TICKS_PER_SECOND


def alert_room(world: World, room: Room) -> None:
    """Start the timers after which idle creatures and group members may join a fight here."""
    for actor in room.occupants.values():
        if isinstance(actor, Creature):
            alert_creature(world, actor)
        elif isinstance(actor, Character) and actor.party.group and not actor.combat.target:
            world.timers.start(world.tick + ASSIST_TICKS, "assist", actor.id)


def alert_creature(world: World, creature: Creature) -> None:
    """Start the timer after which an idle aggressive or loyal creature looks for a fight."""
    watchful = creature.type.attacks or creature.type.helps
    if watchful and creature.room.characters and not creature.combat.target:
        world.timers.start(world.tick + world.tables.timing.notice, "notice", creature.id)
