"""What creatures do unprompted: attack, help their faction, wander and go home."""

from world.fight_state.tactics import active_tactics, first_tactic_for
from world.fighting.actions import attack
from world.model.entities import Actor, Character, Creature
from world.model.world import World
from world.places.movement import open_exits, step, transport
from world.places.presence import schedule_wander
from world.rules.restrictions import blocking_effect


def look_for_fight(world: World, creature: Actor) -> None:
    """Make an idle creature attack a player, if it is aggressive or its faction is under attack."""
    assert isinstance(creature, Creature)
    if (
        creature.combat.target
        or creature.room.definition.safe
        or blocking_effect(creature, "acting")
    ):
        return
    if first_tactic_for(active_tactics(world, creature), "flee"):
        return
    foes = _foes_of_its_faction(creature) if creature.type.helps else []
    if not foes and creature.type.attacks:
        foes = list(creature.room.characters.values())
    if foes:
        attack(world, creature, world.dice.pick(foes))


def _foes_of_its_faction(creature: Creature) -> list[Character]:
    return [
        character
        for character in creature.room.characters.values()
        if isinstance(character.combat.target, Creature)
        and character.combat.target.type.faction == creature.type.faction
    ]


def wander(world: World, creature: Actor) -> None:
    """Move a wandering creature to a neighboring room, or send a strayed one home.

    In a zone or an instance with no players, a wanderer goes dormant until one arrives.
    """
    assert isinstance(creature, Creature)
    room = creature.room
    has_players = room.instance.inside if room.instance else world.places.visitors[room.zone]
    if creature.type.wanders and not has_players:
        world.places.dormant.setdefault(room.area, {})[creature.id] = creature
        return
    if not creature.combat.target and not blocking_effect(creature, "moving"):
        home = creature.spawner.room if creature.spawner else room
        if creature.type.wanders and room.zone == home.zone:
            if exits := open_exits(world, creature):
                step(world, creature, world.dice.pick(exits))
        elif home is not room:
            transport(world, creature, home, "straying")
    schedule_wander(world, creature)
