"""The commands `travel`, between waypoints, and `walk`, along a whole route."""

from collections import Counter

from combat.record import Record
from content.catalog.catalog import zone_of
from content.catalog.defaults import keywords_of
from content.schema.values import fold_words
from content.text.messages import Message
from content.text.phrases import listed
from server.commands.framework.arguments import strip_filler
from server.commands.framework.destinations import goal_called, room_goal, route_for
from server.commands.framework.registry import command
from server.game.player import Player
from server.game.word_matching import MOST_LISTED
from server.screen.descriptions.routes import describe_route
from server.screen.gmcp.offers import Choice
from world.model.refusal import Refusal
from world.places import movement, route_walking
from world.places.wayfinding import known_waypoints
from world.rules.noun_phrases import all_matching, find
from world.rules.restrictions import check_able


class _Waypoint(Record, frozen=True):
    """A waypoint that a player knows, in a form that can be matched against typed words."""

    id: str
    name: str
    zone: str
    keywords: tuple[str, ...]


def _waypoints_of(player: Player) -> list[_Waypoint]:
    catalog, found = player.world.catalog, []
    for room_id in known_waypoints(catalog, player.character):
        name, zone = catalog.rooms[room_id].name, catalog.zone_name(zone_of(room_id))
        keywords = keywords_of(name, (zone, *room_id.split("/")))
        found.append(_Waypoint(id=room_id, name=name, zone=zone, keywords=keywords))
    return found


def _list_waypoints(player: Player, known: list[_Waypoint]) -> None:
    zones, here = player.world.catalog.zones, player.character.room
    rows = []
    for waypoint in known:
        name = f"{waypoint.name} (here)" if waypoint.id == here.id else waypoint.name
        rows.append((name, waypoint.zone, zones[zone_of(waypoint.id)].levels or ""))
    player.table(
        (Message("heading-waypoint"), Message("heading-zone"), Message("heading-levels")), rows
    )
    player.tell(
        "travel-hint-at-waypoint" if here.definition.waypoint else "travel-hint", tone="quiet"
    )
    if here.definition.waypoint:
        _offer_waypoints(player, [one for one in known if one.id != here.id])


def _offer_waypoints(player: Player, waypoints: list[_Waypoint]) -> None:
    """Offer to travel to each waypoint by its whole name, with its zone if another shares that."""
    uses = Counter(one.name for one in waypoints)
    choices = []
    for one in waypoints:
        name = one.name if uses[one.name] == 1 else f"{one.name} {one.zone}"
        choices.append(Choice(one.name, f"travel {name}", one.zone))
    player.offer(player.message_text("offer-travel"), choices)


@command("Moving", "waypoints", chainable=True, works_unseen=True)
def travel(player: Player, text: str) -> None:
    """Go from one waypoint to another that you have visited. Followers who know it come too.

    travel          the waypoints that you know
    travel ford     by its name, or its zone's
    """
    check_able(player.character, "seeing")
    known, text = _waypoints_of(player), strip_filler(text, "to")
    if not known:
        raise Refusal("travel-no-waypoints")
    if not text:
        _list_waypoints(player, known)
        return
    movement.check_may_travel(player.character)
    found = [one for one in known if fold_words(text) == fold_words(one.name.replace(";", " "))]
    found = found or all_matching(text, known)
    if len(found) > 1:
        found = [one for one in found if one.id != player.character.room.id]
    if len(found) > 1:
        choices = [f"{one.name} ({one.zone})" for one in found[:MOST_LISTED]]
        raise Refusal("travel-which", choices=listed(choices, "or"))
    waypoint = found[0] if found else find(text, known)
    if waypoint is None:
        raise Refusal("travel-no-such-waypoint", text=text)
    movement.travel(player.world, player.character, waypoint.id)


@command("Moving", chainable=True, works_unseen=True)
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
        player.tell("walk-stopped")
        return
    if not text and player.guided_to not in player.world.catalog.rooms:
        raise Refusal("walk-where")
    goal = goal_called(player, strip_filler(text, "to")) if text else room_goal(player.guided_to)
    route = route_for(player, goal)
    if route is None:
        raise Refusal("walk-no-route")
    route_walking.start_route(player.world, character, route)
    if len(route.legs) > 1:
        way = describe_route(player.world.catalog, route)
        player.tell("walk-started", directions=way, tone="quiet")
