"""Makes staff invisible. Unseen staff are not among a room's occupants, so nothing finds them."""

from world.characters.groups import end_group_and_following
from world.fight_state.effects import end_effects
from world.model.entities import Character
from world.model.refusal import Refusal
from world.model.world import World
from world.places.presence import enter, leave


def set_unseen(world: World, character: Character, unseen: bool) -> None:
    """Hide or reveal a member of staff. Others see it vanish or appear, as after a `goto`."""
    if character.combat.target:
        raise Refusal("unseen-in-fight")
    if not world.is_present(character):
        character.unseen = unseen
        return
    end_group_and_following(world, character)
    end_effects(world, character, "harmful")
    leave(world, character, "teleport")
    character.unseen = unseen
    enter(world, character, character.room, "teleport")
