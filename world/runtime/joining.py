"""Putting a character into the world at login, and taking it out at logout."""

from world.characters.groups import end_group_and_following
from world.characters.training import refund_ranks_above_caps
from world.fight_state.effects import effects_from_other_players, end_effect
from world.items.inventory import unequip_invalid_gear
from world.model.entities import Character
from world.model.world import World
from world.places.instance_visits import log_out_inside
from world.places.instances import room_at_login
from world.places.presence import enter, leave
from world.rules.meters import schedule_meters


def join_world(world: World, character: Character, room_id: str) -> None:
    """Put a character that has just logged in into its saved room.

    A `Character` joins only once: each login builds a new one, with a new id, from the stored
    record.
    """
    character.instance_visit = None
    enter(world, character, room_at_login(world, character, room_id), "login")
    if room_id not in world.catalog.rooms:
        character.lost_room = room_id
    unequip_invalid_gear(world, character)
    refund_ranks_above_caps(world, character)
    world.start_pulse(character)
    schedule_meters(world, character)


def leave_world(world: World, character: Character) -> None:
    """Take a character out of its group, its fights and its room.

    Other players' blessings end, since a stored effect would pass for the character's own.
    """
    for effect_id in effects_from_other_players(world, character):
        end_effect(world, character, effect_id, quietly=True)
    end_group_and_following(world, character)
    log_out_inside(world, character)
    leave(world, character, "login")
