"""What creatures do unprompted: attack, help their faction, wander and go home."""

from world.abilities import obstacle
from world.entities import Actor, Character, Creature
from world.fighting.attacks import attack
from world.fighting.tactics import holding, order_for
from world.places.movement import step, transport, ways_out
from world.places.presence import await_wander
from world.state import World


def notice(world: World, creature: Actor) -> None:
    assert isinstance(creature, Creature)
    if creature.target or creature.room.definition.safe or obstacle(creature, "acting"):
        return
    if order_for(holding(world, creature), "flee"):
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
        if isinstance(character.target, Creature)
        and character.target.type.faction == creature.type.faction
    ]


def wander(world: World, creature: Actor) -> None:
    assert isinstance(creature, Creature)
    room = creature.room
    if creature.type.wanders and not world.visitors[room.zone]:
        world.dormant.setdefault(room.zone, {})[creature.id] = creature
        return
    if not creature.target and not obstacle(creature, "moving"):
        home = creature.spawner.room if creature.spawner else room
        if creature.type.wanders and room.zone == home.zone:
            if ways := ways_out(world, creature):
                step(world, creature, world.dice.pick(ways))
        elif home is not room:
            transport(world, creature, home, "straying")
    await_wander(world, creature)
