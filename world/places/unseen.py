"""Staff who walk unseen. They are not among a room's occupants, so nothing there can find them."""

from world.characters.groups import part_company
from world.entities import Character
from world.fighting.effects import end_effects
from world.places.presence import enter, leave
from world.refusal import Refusal
from world.state import World


def set_unseen(world: World, character: Character, unseen: bool) -> None:
    """Those in the room see it vanish or appear, as after a `goto`."""
    if character.target:
        raise Refusal("You can't slip out of sight in a fight.")
    if not world.is_present(character):
        character.unseen = unseen
        return
    part_company(world, character)
    end_effects(world, character, "harmful")
    leave(world, character, "teleport")
    character.unseen = unseen
    enter(world, character, character.room, "teleport")
