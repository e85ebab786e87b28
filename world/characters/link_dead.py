"""Keeps a disconnected character in the world until it is out of any fight.

Hanging up is therefore no way to escape.
"""

from content.schema.values import TICKS_PER_SECOND
from world.model.entities import Actor, Character
from world.model.facts.characters import SafeToLeave
from world.model.world import World

SAFE_TICKS = 3 * TICKS_PER_SECOND
"""How long a disconnected character must be out of any fight before it may leave."""


def lose_link(world: World, character: Actor) -> None:
    """Start the timer after which a disconnected character may leave the world."""
    world.after(SAFE_TICKS, "linkless", character.id)


def regain_link(world: World, character: Character) -> None:
    """Keep a character in the world, now that its player has reconnected."""
    world.timers.cancel("linkless", character.id)


def restart_safety_timer(world: World, character: Character) -> None:
    """Restart a disconnected character's timer, so that it counts from the end of its fight."""
    if world.timers.due_at("linkless", character.id) is not None:
        lose_link(world, character)


def release_if_safe(world: World, character: Actor) -> None:
    """Report that a disconnected character may leave, or wait again if it is still fighting."""
    assert isinstance(character, Character)
    if character.combat.target:
        lose_link(world, character)
    else:
        world.emit(SafeToLeave(character))
