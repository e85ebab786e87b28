"""Seeing what is here."""

from content.phrases import capitalised
from content.schema.values import DIRECTIONS, fold
from server.commands.arguments import direction_in, without
from server.commands.registry import command
from server.game.player import Player
from server.screen.map import LEGEND, draw_map, speak_map
from server.screen.rooms import tallied
from server.screen.text import painted
from server.screen.things import describe_actor, describe_item
from world.abilities import check_able
from world.creatures.spawns import names_in
from world.entities import Actor, Item
from world.nouns import SELF_WORDS, find
from world.refusal import Refusal

TOPIC = "Looking"


@command(TOPIC, "examine", "x", "read")
def look(player: Player, text: str) -> None:
    """Look around, at something, or through an exit.

    look
    look rat
    look 2.rat
    look north
    """
    if not text:
        player.view.show_room()
        return
    character, text = player.character, without(text, "at", "in")
    check_able(character, "seeing")
    room = character.room
    detail = next(
        (prose for key, prose in room.definition.details.items() if _names(key, text)), None
    )
    things: list[Actor | Item] = [
        *sorted(room.occupants.values(), key=lambda actor: actor.id in room.characters),
        *room.items.values(),
        *character.items.values(),
    ]
    found = character if text.lower() in SELF_WORDS else find(text, things)
    if direction_in(text):
        _look_through(player, text)
    elif detail and not (found and fold(text) in found.keywords):
        player.write(detail)
    elif isinstance(found, Actor):
        player.write(describe_actor(player.world, found))
    elif found:
        player.write(describe_item(player.world.base, found))
    else:
        raise Refusal(f"You see no '{text}' here.")


def _names(key: str, text: str) -> bool:
    words = set(fold(text).split())
    return bool(words) and words <= set(key.split())


def _look_through(player: Player, text: str) -> None:
    definition, direction = player.character.room.definition, direction_in(text)
    if direction and direction in definition.details:
        player.write(definition.details[direction])
    elif direction not in definition.exits:
        raise Refusal("There is no way through there.")
    if direction in definition.exits:
        world, beyond = player.world, definition.exits[direction]
        player.write(f"That way lies {world.catalog.rooms[beyond].name}.")
        if seen := [f"{capitalised(name)} is there." for name in names_in(world, beyond)]:
            player.write(tallied(seen), "being")


@command(TOPIC)
def exits(player: Player, text: str) -> None:
    """See where each exit leads."""
    ways, rooms = player.character.room.definition.exits, player.world.catalog.rooms
    lines = [f"{way.capitalize()}: {rooms[ways[way]].name}" for way in DIRECTIONS if way in ways]
    player.write("\n".join(lines) or "There is no way out but `recall`.")


@command(TOPIC)
def map_(player: Player, text: str) -> None:
    """Draw the rooms around you, on this floor."""
    catalog, room = player.world.catalog, player.character.room
    player.write(f"{catalog.zone_name(room.zone)}: {room.definition.name}", "title")
    if player.display.screen_reader:
        player.write("\n".join(speak_map(catalog, room.id)))
        return
    player.send(
        painted("\r\n".join(draw_map(catalog, room.id, player.display)), "exits", player.display)
    )
    player.write(LEGEND, "quiet")
