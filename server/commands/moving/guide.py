"""Finding the way to zones, trainers, shops and waypoints."""

from content.catalog.catalog import Catalog, zone_of
from content.schema.zone import ZoneHeading
from content.text.phrases import capitalised, counted, listed
from server.commands.framework.destinations import (
    goal_of,
    place_called,
    residents,
    route_for,
    routes_for,
)
from server.commands.framework.registry import command
from server.game.player import Player
from server.screen.text import styled
from world.model.entities import Travel
from world.model.refusal import Refusal
from world.places.wayfinding import Route, describe_route

MOST_ZONES_SUGGESTED = 3
SHOPS_SUGGESTED = 4
GOODS = {"weapons": "weapon", "armor": "armor", "potions": "potion"}
"""What players call each sort of goods, and the field that makes an item one."""


@command("Looking", "where", "zones")
def guide(player: Player, text: str) -> None:
    """Find out where to go next, and the way there. `walk` then takes you.

    guide            the places for your level
    guide trainer    the nearest trainer
    guide shop       the nearest shops, and what they sell
    guide waypoint   the nearest waypoint that you know
    guide cellar     the way to a zone
    guide all        every zone that you can reach, nearest first
    """
    catalog = player.world.catalog
    player.guided_to = ""
    if not text:
        _suggest_zones(player)
    elif text.lower() == "all":
        _list_zones(player)
    elif (place := place_called(catalog, text)) == "shop":
        _tell_of_shops(player)
    elif place == "trainer" or place not in catalog.zones:
        way = _way(player, route_for(player, goal_of(player, place)))
        player.write(f"The nearest {place}: {way}")
    else:
        _tell_of_zone(player, place, route_for(player, goal_of(player, place)))


def _way(player: Player, route: Route | None) -> str:
    """The first way that an answer gives is the one that `walk` takes."""
    if route is None:
        return "no way is known from here."
    catalog = player.world.catalog
    if route.legs and not player.guided_to:
        player.guided_to = route.room
    return f"{describe_route(catalog, route) or 'right here'} ({catalog.rooms[route.room].name})."


def _zones_in_reach(player: Player) -> dict[str, Route]:
    """The way to each one's entrance or, where it names none, to its nearest room."""
    catalog = player.world.catalog
    zones = {name: zone for name, zone in catalog.zones.items() if not zone.draft}
    unfound = {name for name, zone in zones.items() if not zone.entrance}
    entrances: dict[str, list[str]] = {}
    for name, zone in zones.items():
        entrances.setdefault(zone.entrance or "", []).append(name)
    found: dict[str, Route] = {}

    def is_way_in(room: str) -> bool:
        return room in entrances or (bool(unfound) and zone_of(room) in unfound)

    for route in routes_for(player, is_way_in):
        zone_id = zone_of(route.room)
        found |= dict.fromkeys(entrances.get(route.room, ()), route)
        if zone_id in unfound:
            found[zone_id] = route
            unfound.remove(zone_id)
        if len(found) == len(zones):
            break
    return found


def _distance(route: Route) -> str:
    steps = sum(not isinstance(leg, Travel) for leg in route.legs)
    parts = ["travel"] if steps < len(route.legs) else []
    parts += [counted(steps, "step")] if steps else []
    parts += ["locked"] if route.barred_by else []
    return ", ".join(parts) or "here"


def _list_zones(player: Player) -> None:
    zones, routes = player.world.catalog.zones, _zones_in_reach(player)
    rows = [
        (name, zones[name].name or "", zones[name].levels or "", _distance(route))
        for name, route in routes.items()
    ]
    player.table(("", "", "Levels", "Away"), rows)
    if lost := len(zones.keys() - routes.keys() - player.world.catalog.drafts):
        player.write(f"No way is known from here to {counted(lost, 'other zone')}.", "quiet")


def _misfit(zone: ZoneHeading, level: int) -> int:
    return max(0, zone.levels.low - level, level - zone.levels.high) if zone.levels else 0


def _suggest_zones(player: Player) -> None:
    catalog, here, level = player.world.catalog, player.character.room, player.character.level
    routes = _zones_in_reach(player)
    player.write(f"You are in {catalog.zone_name(here.zone)}, under the {here.rules.name} rules.")
    misfits = {
        name: (route.barred_by is not None, _misfit(catalog.zones[name], level))
        for name, route in routes.items()
        if catalog.zones[name].levels
    }
    best = min(misfits.values(), default=None)
    for name in [name for name in misfits if misfits[name] == best][:MOST_ZONES_SUGGESTED]:
        _tell_of_zone(player, name, routes[name])
    walk = "`walk` goes to the nearest. " if player.guided_to else ""
    player.suggest(f"{walk}`guide trainer`, `guide shop` and `guide all` tell more.", "quiet")


def _goods_in(catalog: Catalog, room_id: str) -> list[str]:
    shops = [keeper.shop for keeper in residents(catalog, room_id) if keeper.shop]
    stock = [catalog.items[item] for shop in shops for item in shop.sells]
    goods = [name for name, sort in GOODS.items() if any(getattr(item, sort) for item in stock)]
    return goods or ["sundries" if stock else "buys only"]


def _tell_of_shops(player: Player) -> None:
    """The few nearest and, beyond them, the nearest for each sort of goods that they lack."""
    lines: list[str] = []
    lacking = set(GOODS)
    for route in routes_for(player, goal_of(player, "shop")):
        goods = _goods_in(player.world.catalog, route.room)
        if len(lines) < SHOPS_SUGGESTED or lacking.intersection(goods):
            lines.append(f"{capitalised(listed(goods))}: {_way(player, route)}")
            lacking.difference_update(goods)
        if len(lines) >= SHOPS_SUGGESTED and not lacking:
            break
    if not lines:
        raise Refusal("No way to a shop is known from here.")
    player.write("The nearest shops", "title")
    player.send(styled("\n".join(lines), "plain", player.display, hang=2))


def _tell_of_zone(player: Player, name: str, route: Route | None) -> None:
    catalog = player.world.catalog
    zone = catalog.zones[name]
    player.write(
        catalog.zone_name(name) + (f", levels {zone.levels}" if zone.levels else ""), "title"
    )
    credits = zone.credits and f"Built by {zone.credits}"
    player.write(
        "\n".join(filter(None, (zone.description, credits, f"The way: {_way(player, route)}")))
    )
