"""A group's members join each other's fights with creatures, unless they turn that off."""

from world.abilities import obstacle
from world.entities import Actor, Character, Creature
from world.fighting.attacks import attack
from world.fighting.sides import allies_of
from world.fighting.tactics import holding, order_for
from world.state import World


def join_in(world: World, character: Actor) -> None:
    assert isinstance(character, Character)
    if character.target or character.stands_aside or obstacle(character, "acting"):
        return
    foes = (friend.target for friend in allies_of(character))
    foe = next((foe for foe in foes if isinstance(foe, Creature)), None)
    if foe and not order_for(holding(world, character, foe), "flee"):
        attack(world, character, foe)
