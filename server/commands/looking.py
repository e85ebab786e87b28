"""Seeing what is here, and finding the way."""

from collections.abc import Callable

from content.catalog import Catalog
from content.phrases import capitalised
from content.schema.values import DIRECTIONS, fold
from content.schema.zone import Creature, ZoneHeading
from server.commands.arguments import direction_in, without
from server.commands.registry import command
from server.game.choosing import choose
from server.game.player import Player
from server.screen.map import LEGEND, draw_map, speak_map
from server.screen.rooms import tallied
from server.screen.text import painted
from server.screen.things import describe_actor, describe_item
from world.effects import check_able
from world.entities import Actor, Item
from world.finding import SELF_WORDS, find
from world.refusal import Refusal
from world.routes import route_to, spelled_route
from world.spawning import open_room

TOPIC = "Looking"
MOST_ZONES_SUGGESTED = 3


@command(TOPIC, "examine", "x", "read")
def look(player: Player, text: str) -> None:
    """Look around, at something, or through an exit.

    look
    look rat
    look 2.rat
    look north
    """
    if not text:
        player.show_room()
        return
    character, text = player.character, without(text, "at", "in")
    check_able(character, "blinds")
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
        beyond = open_room(player.world, definition.exits[direction])
        player.write(f"That way lies {beyond.definition.name}.")
        if seen := [f"{capitalised(actor.name)} is there." for actor in beyond.occupants.values()]:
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


_SERVICES: dict[str, Callable[[Creature], object]] = {
    "trainer": lambda creature: creature.trainer,
    "shop": lambda creature: creature.shop,
}


@command(TOPIC, "where", "zones")
def guide(player: Player, text: str) -> None:
    """Find out where to go next, and the way there.

    guide            the places for your level
    guide trainer    the nearest trainer
    guide shop       the nearest shop
    guide cellar     the way to a zone
    guide all        every zone
    """
    catalog, level = player.world.catalog, player.character.level
    if text.lower() == "all":
        rows = [(name, zone.name or "", zone.levels or "") for name, zone in catalog.zones.items()]
        player.table(("", "", "Levels"), sorted(rows, key=lambda row: row[2] or (0, 0)))
    elif text:
        goal = choose(text, [*_SERVICES, *catalog.zones], "place")
        if goal in _SERVICES:
            way = _way(player, lambda room_id: _serves(catalog, room_id, _SERVICES[goal]))
            player.write(f"The nearest {goal}: {way}")
        else:
            _tell_of_zone(player, goal)
    else:
        here = player.character.room
        player.write(
            f"You are in {catalog.zone_name(here.zone)}, under the {here.rules.name} rules."
        )
        distances = {
            name: _misfit(zone, level) for name, zone in catalog.zones.items() if zone.levels
        }
        best = min(distances.values(), default=0)
        for name in [name for name in distances if distances[name] == best][:MOST_ZONES_SUGGESTED]:
            _tell_of_zone(player, name)
        player.write("`guide trainer`, `guide shop` and `guide all` tell more.", "quiet")


def _misfit(zone: ZoneHeading, level: int) -> int:
    return max(0, zone.levels.low - level, level - zone.levels.high) if zone.levels else 0


def _serves(catalog: Catalog, room_id: str, service: Callable[[Creature], object]) -> bool:
    spawns = catalog.spawns.get(room_id, ())
    return any(service(catalog.creatures[spawn.creature]) for spawn in spawns if spawn.creature)


def _way(player: Player, is_goal: Callable[[str], bool]) -> str:
    catalog = player.world.catalog
    found = route_to(catalog, player.character.room.id, is_goal)
    if found is None:
        return "no way is known from here."
    return f"{spelled_route(found[1]) or 'right here'} ({catalog.rooms[found[0]].name})."


def _tell_of_zone(player: Player, name: str) -> None:
    catalog = player.world.catalog
    zone = catalog.zones[name]
    player.write(
        catalog.zone_name(name) + (f", levels {zone.levels}" if zone.levels else ""), "title"
    )
    is_goal = zone.entrance.__eq__ if zone.entrance else lambda room: room.startswith(f"{name}/")
    credits = zone.credits and f"Built by {zone.credits}"
    player.write(
        "\n".join(filter(None, (zone.description, credits, f"The way: {_way(player, is_goal)}")))
    )
