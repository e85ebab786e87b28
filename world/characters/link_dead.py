"""A character whose link is down stays until it is safe, so that hanging up is no escape."""

from content.schema.values import TICKS_PER_SECOND
from world.model.entities import Actor, Character
from world.model.facts.characters import SafeToLeave
from world.model.world import World

SAFE_TICKS = 3 * TICKS_PER_SECOND
"""How long it must be out of any fight."""


def lose_link(world: World, character: Actor) -> None:
    world.after(SAFE_TICKS, "linkless", character.id)


def regain_link(world: World, character: Character) -> None:
    world.timers.cancel("linkless", character.id)


def note_fight_over(world: World, character: Character) -> None:
    if world.timers.due_at("linkless", character.id) is not None:
        lose_link(world, character)


def check_safety(world: World, character: Actor) -> None:
    assert isinstance(character, Character)
    if character.target:
        lose_link(world, character)
    else:
        world.emit(SafeToLeave(character))
