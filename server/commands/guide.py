"""Finding the way to zones, trainers and shops."""

import re
from collections.abc import Callable

from content.catalog import Catalog
from content.phrases import capitalised, listed
from content.schema.values import fold
from content.schema.zone import Creature, ZoneHeading
from server.commands.looking import TOPIC
from server.commands.registry import command
from server.game.answers import choose, only
from server.game.player import Player
from server.screen.text import styled
from world.places.routes import Route, route_to, routes_to, spelled_route
from world.refusal import Refusal

MOST_ZONES_SUGGESTED = 3
SHOPS_SUGGESTED = 4
GOODS = {"weapons": "weapon", "armor": "armor", "potions": "potion"}
"""What players call each sort of goods, and the field that makes an item one."""


@command(TOPIC, "where", "zones")
def guide(player: Player, text: str) -> None:
    """Find out where to go next, and the way there.

    guide            the places for your level
    guide trainer    the nearest trainer
    guide shop       the nearest shops, and what they sell
    guide cellar     the way to a zone
    guide all        every zone
    """
    catalog, level = player.world.catalog, player.character.level
    if text.lower() == "all":
        rows = [(name, zone.name or "", zone.levels or "") for name, zone in catalog.zones.items()]
        player.table(("", "", "Levels"), sorted(rows, key=lambda row: row[2] or (0, 0)))
    elif text:
        goal = _place_called(catalog, text)
        if goal == "shop":
            _tell_of_shops(player)
        elif goal == "trainer":
            way = _way(player, lambda room: any(who.trainer for who in _residents(catalog, room)))
            player.write(f"The nearest trainer: {way}")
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


def _place_called(catalog: Catalog, text: str) -> str:
    """A service or a zone's id, or else words of a zone's title, which is what players see."""
    places = ["trainer", "shop", *catalog.zones]
    word = fold(text)
    if word in ("trainers", "shops"):
        return word.removesuffix("s")
    words = set(re.findall(r"\w+", word))
    titled = [
        zone
        for zone in catalog.zones
        if words and words <= set(re.findall(r"\w+", fold(catalog.zone_name(zone))))
    ]
    if word in places or not titled:
        return choose(text, places, "place")
    return only(titled, "place")


def _misfit(zone: ZoneHeading, level: int) -> int:
    return max(0, zone.levels.low - level, level - zone.levels.high) if zone.levels else 0


def _residents(catalog: Catalog, room_id: str) -> list[Creature]:
    spawns = catalog.spawns.get(room_id, ())
    return [catalog.creatures[spawn.creature] for spawn in spawns if spawn.creature]


def _spelled(catalog: Catalog, room_id: str, moves: Route) -> str:
    return f"{spelled_route(moves) or 'right here'} ({catalog.rooms[room_id].name})."


def _way(player: Player, is_goal: Callable[[str], bool]) -> str:
    catalog = player.world.catalog
    found = route_to(catalog, player.character.room.id, is_goal)
    return _spelled(catalog, *found) if found else "no way is known from here."


def _goods_in(catalog: Catalog, room_id: str) -> list[str]:
    shops = [keeper.shop for keeper in _residents(catalog, room_id) if keeper.shop]
    stock = [catalog.items[item] for shop in shops for item in shop.sells]
    goods = [name for name, sort in GOODS.items() if any(getattr(item, sort) for item in stock)]
    return goods or ["sundries" if stock else "buys only"]


def _tell_of_shops(player: Player) -> None:
    """The few nearest and, beyond them, the nearest for each sort of goods that they lack."""
    catalog = player.world.catalog
    lines: list[str] = []
    lacking = set(GOODS)
    for room_id, moves in routes_to(
        catalog,
        player.character.room.id,
        lambda room: any(keeper.shop for keeper in _residents(catalog, room)),
    ):
        goods = _goods_in(catalog, room_id)
        if len(lines) < SHOPS_SUGGESTED or lacking.intersection(goods):
            lines.append(f"{capitalised(listed(goods))}: {_spelled(catalog, room_id, moves)}")
            lacking.difference_update(goods)
        if len(lines) >= SHOPS_SUGGESTED and not lacking:
            break
    if not lines:
        raise Refusal("No way to a shop is known from here.")
    player.write("The nearest shops", "title")
    player.send(styled("\n".join(lines), "plain", player.display, hang=2))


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
