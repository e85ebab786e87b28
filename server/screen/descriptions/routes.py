"""Words a route as directions that a player can follow."""

from itertools import groupby

from content.catalog.catalog import Catalog
from world.model.entities import WaypointLeg
from world.places.wayfinding import Route


def describe_route(catalog: Catalog, route: Route) -> str:
    """Word a route, as in `north, 3 east, travel to The Ford`. A route with no legs gives ""."""
    parts = []
    for leg, run in groupby(route.legs):
        count = len(list(run))
        if isinstance(leg, WaypointLeg):
            waypoint = catalog.rooms[leg.waypoint].name
            parts.append(catalog.base.message_text("route-travel-leg", waypoint=waypoint))
        else:
            parts.append(leg if count == 1 else f"{count} {leg}")
    text = ", ".join(parts)
    if door := route.locked_door:
        return catalog.base.message_text("route-past-lock", route=text, door=door.definite_name)
    return text
