"""The `guide` command, which gives directions to zones, trainers, shops and waypoints."""

from content.catalog.catalog import zone_of
from content.schema.zone import ZoneHeading
from content.text.messages import Message
from content.text.phrases import counted, listed
from server.commands.framework.destinations import (
    goal_of,
    place_called,
    residents,
    route_for,
    routes_for,
)
from server.commands.framework.registry import command
from server.game.player import Player
from server.screen.descriptions.routes import describe_route
from server.screen.text import styled
from world.model.entities import WaypointLeg
from world.model.refusal import Refusal
from world.places.wayfinding import Route

LEVELS_OF_AN_EXPEDITION = 3
"""For how many levels above its own `guide` suggests an expedition."""
MOST_ZONES_SUGGESTED = 3
SHOPS_SUGGESTED = 4
GOODS = ("weapon", "armor", "potion")
"""The item field that marks each sort of goods."""


@command("Looking", "where", "zones", chainable=True, works_unseen=True)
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
        _show_shops(player)
    elif place == "trainer" or place not in catalog.zones:
        route = route_for(player, goal_of(player, place))
        player.tell("guide-nearest", place=place, route=_offer_route(player, route))
    else:
        _show_zone(player, place, route_for(player, goal_of(player, place)))


def _offer_route(player: Player, route: Route | None) -> Message:
    """Return a route's directions. The first route offered becomes the target of `walk`."""
    if route is None:
        return Message("guide-no-route")
    catalog = player.world.catalog
    if route.legs and not player.guided_to:
        player.guided_to = route.room
    room = catalog.rooms[route.room].name
    if directions := describe_route(catalog, route):
        return Message("guide-route", directions=directions, room=room)
    return Message("guide-route-here", room=room)


def _zones_in_reach(player: Player) -> dict[str, Route]:
    """Return a route to each reachable zone: to its entrance, or else its nearest room."""
    catalog = player.world.catalog
    zones = {name: zone for name, zone in catalog.zones.items() if not zone.draft}
    without_entrance = {name for name, zone in zones.items() if not zone.entrance}
    entrances: dict[str, list[str]] = {}
    for name, zone in zones.items():
        entrances.setdefault(zone.entrance or "", []).append(name)
    found: dict[str, Route] = {}

    def is_entrance(room: str) -> bool:
        return room in entrances or (bool(without_entrance) and zone_of(room) in without_entrance)

    for route in routes_for(player, is_entrance):
        zone_id = zone_of(route.room)
        found |= dict.fromkeys(entrances.get(route.room, ()), route)
        if zone_id in without_entrance:
            found[zone_id] = route
            without_entrance.remove(zone_id)
        if len(found) == len(zones):
            break
    return found


def _distance(player: Player, route: Route) -> str:
    """Return a route's length for a table, such as "travel, 3 steps, locked"."""
    steps = sum(not isinstance(leg, WaypointLeg) for leg in route.legs)
    parts = []
    if steps < len(route.legs):
        parts.append(player.terms.command("travel"))
    if steps:
        parts.append(
            player.message_text("guide-step" if steps == 1 else "guide-steps", count=f"{steps:,}")
        )
    if route.locked_door:
        parts.append(player.message_text("state-locked"))
    return ", ".join(parts) or player.message_text("guide-here")


def _list_zones(player: Player) -> None:
    zones, routes = player.world.catalog.zones, _zones_in_reach(player)
    rows = [
        (name, zones[name].name or "", zones[name].levels or "", _distance(player, route))
        for name, route in routes.items()
    ]
    player.table(("", "", Message("heading-levels"), Message("heading-away")), rows)
    dealt = {zone_of(one.start) for one in player.world.catalog.expeditions.values()}
    if unreachable := len(zones.keys() - routes.keys() - player.world.catalog.drafts - dealt):
        player.tell(
            "guide-unreachable-zones", zones=counted(unreachable, "other zone"), tone="quiet"
        )


def _level_gap(zone: ZoneHeading, level: int) -> int:
    """Return how many levels lie between this level and a zone's range, or 0 if inside it."""
    return max(0, zone.levels.low - level, level - zone.levels.high) if zone.levels else 0


def _suggest_zones(player: Player) -> None:
    """Show the nearest zones that best fit the player's level, preferring unlocked ones."""
    catalog, here, level = player.world.catalog, player.character.room, player.character.level
    routes = _zones_in_reach(player)
    rules_vary = any(catalog.rules_in(zone) is not here.rules for zone in catalog.zones)
    current = "guide-current-zone" if rules_vary else "guide-current-zone-only"
    player.tell(current, zone=catalog.zone_name(here.zone), rules=here.rules.name)
    rankings = {
        name: (route.locked_door is not None, _level_gap(catalog.zones[name], level))
        for name, route in routes.items()
        if catalog.zones[name].levels
    }
    best = min(rankings.values(), default=None)
    for name in [name for name in rankings if rankings[name] == best][:MOST_ZONES_SUGGESTED]:
        _show_zone(player, name, routes[name])
    for key, one in catalog.expeditions.items():
        if 0 <= level - one.level <= LEVELS_OF_AN_EXPEDITION and not catalog.is_draft(key):
            room = catalog.rooms[one.entrance].name
            player.suggest(player.message_text("expedition-guide", name=one.name, room=room))
    hint = player.message_text("guide-walk-and-more" if player.guided_to else "guide-more")
    player.suggest(hint, "quiet")


def _goods_in(player: Player, room_id: str) -> list[str]:
    """Return the words for the sorts of goods that are sold in a room."""
    catalog = player.world.catalog
    shops = [keeper.shop for keeper in residents(catalog, room_id) if keeper.shop]
    stock = [catalog.items[item] for shop in shops for item in shop.sells]
    goods = [
        player.message_text(f"goods-{sort}")
        for sort in GOODS
        if any(getattr(item, sort) for item in stock)
    ]
    return goods or [
        player.message_text("guide-shop-sundries" if stock else "guide-shop-buys-only")
    ]


def _show_shops(player: Player) -> None:
    """Show the few nearest shops, and the nearest for each sort of goods that those lack."""
    lines: list[str] = []
    goods_not_found = {player.message_text(f"goods-{sort}") for sort in GOODS}
    for route in routes_for(player, goal_of(player, "shop")):
        goods = _goods_in(player, route.room)
        if len(lines) < SHOPS_SUGGESTED or goods_not_found.intersection(goods):
            lines.append(
                player.message_text(
                    "guide-shop", goods=listed(goods), route=_offer_route(player, route)
                )
            )
            goods_not_found.difference_update(goods)
        if len(lines) >= SHOPS_SUGGESTED and not goods_not_found:
            break
    if not lines:
        raise Refusal("guide-no-shop")
    player.tell("guide-shops-heading", tone="title")
    player.send(styled("\n".join(lines), "plain", player.display, hang=2))


def _show_zone(player: Player, name: str, route: Route | None) -> None:
    catalog = player.world.catalog
    zone = catalog.zones[name]
    title = catalog.zone_name(name)
    if zone.levels:
        title = player.message_text("guide-zone-levels", zone=title, levels=zone.levels)
    player.write(title, "title")
    lines = [zone.description] if zone.description else []
    if zone.credits:
        lines.append(player.message_text("guide-zone-credits", credits=zone.credits))
    lines.append(player.message_text("guide-zone-route", route=_offer_route(player, route)))
    player.write("\n".join(lines))
