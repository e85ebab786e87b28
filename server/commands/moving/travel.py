"""Going far: between waypoints, and along a whole route."""

from typing import NamedTuple

from content.catalog.catalog import zone_of
from content.catalog.defaults import keywords_of
from content.schema.values import fold_words
from content.text.phrases import listed
from server.commands.framework.arguments import without
from server.commands.framework.destinations import goal_called, route_for
from server.commands.framework.registry import command
from server.game.player import Player
from server.game.word_matching import MOST_LISTED
from world.model.refusal import Refusal
from world.places import movement, route_walking
from world.places.wayfinding import describe_route, known_waypoints
from world.rules.noun_phrases import all_matching, find
from world.rules.restrictions import check_able


class _Waypoint(NamedTuple):
    id: str
    name: str
    zone: str
    keywords: tuple[str, ...]


def _known(player: Player) -> list[_Waypoint]:
    catalog, found = player.world.catalog, []
    for room_id in known_waypoints(catalog, player.character):
        name, zone = catalog.rooms[room_id].name, catalog.zone_name(zone_of(room_id))
        keywords = keywords_of(name, (zone, *room_id.split("/")))
        found.append(_Waypoint(room_id, name, zone, keywords))
    return found


def _list_waypoints(player: Player, known: list[_Waypoint]) -> None:
    zones, here = player.world.catalog.zones, player.character.room
    rows = [
        (f"{one.name} (here)" if one.id == here.id else one.name, one.zone, levels or "")
        for one in known
        for levels in [zones[zone_of(one.id)].levels]
    ]
    player.table(("Waypoint", "Zone", "Levels"), rows)
    hint = "Name one to go there." if here.definition.waypoint else "`walk waypoint` finds one."
    player.write(f"`travel` goes from one waypoint to another. {hint}", "quiet")


@command("Moving", "waypoints")
def travel(player: Player, text: str) -> None:
    """Go from one waypoint to another that you have visited. Followers who know it come too.

    travel          the waypoints that you know
    travel ford     by its name, or its zone's
    """
    check_able(player.character, "seeing")
    known, text = _known(player), without(text, "to")
    if not known:
        raise Refusal("You have found no waypoint yet. You will be told when you come to one.")
    if not text:
        _list_waypoints(player, known)
        return
    movement.check_may_travel(player.character)
    found = [one for one in known if fold_words(text) == fold_words(one.name)]
    found = found or all_matching(text, known)
    if len(found) > 1:
        found = [one for one in found if one.id != player.character.room.id]
    if len(found) > 1:
        choices = [f"{one.name} ({one.zone})" for one in found[:MOST_LISTED]]
        raise Refusal(f"Which waypoint: {listed(choices, 'or')}?")
    if not (waypoint := found[0] if found else find(text, known)):
        raise Refusal(f"You know no waypoint called '{text}'. `travel` lists them.")
    movement.travel(player.world, player.character, waypoint.id)


@command("Moving")
def walk(player: Player, text: str) -> None:
    """Walk the whole way that `guide` gives. A fight, a lock or any move of your own stops you.

    walk             the way that `guide` last gave
    walk trainer     or a shop, a waypoint, a zone
    walk 1234        to a room by its number, as a map does
    walk stop
    """
    character = player.character
    if text.lower() == "stop":
        route_walking.stop_route(character)
        player.write("You stop walking.")
        return
    if not text and player.guided_to not in player.world.catalog.rooms:
        raise Refusal("Walk where? Name a place, or ask `guide` first.")
    goal = goal_called(player, without(text, "to")) if text else player.guided_to.__eq__
    route = route_for(player, goal)
    if route is None:
        raise Refusal("No way there is known from here.")
    route_walking.start_route(player.world, character, route)
    if len(route.legs) > 1:
        way = describe_route(player.world.catalog, route)
        player.write(f"You set out: {way}. `walk stop` stops you.", "quiet")
