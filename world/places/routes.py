"""The shortest way from here to there."""

from collections.abc import Callable, Iterator
from itertools import groupby

from content.catalog import Catalog
from content.schema.values import DirectionName

# Bounds the time that one question can take in a huge world.
MOST_ROOMS_SEARCHED = 3000

Route = list[DirectionName]


def route_to(
    catalog: Catalog, start: str, is_goal: Callable[[str], bool]
) -> tuple[str, Route] | None:
    """The nearest room that is a goal, and the moves that lead there."""
    return next(routes_to(catalog, start, is_goal), None)


def routes_to(
    catalog: Catalog, start: str, is_goal: Callable[[str], bool]
) -> Iterator[tuple[str, Route]]:
    """Each goal and the moves that lead there, nearest first."""
    came_from: dict[str, tuple[str, DirectionName] | None] = {start: None}
    frontier = [start]
    for room_id in frontier:
        if is_goal(room_id):
            moves: Route = []
            here = room_id
            while link := came_from[here]:
                here, direction = link
                moves.append(direction)
            yield room_id, moves[::-1]
        if len(frontier) < MOST_ROOMS_SEARCHED:
            for direction, beyond in catalog.rooms[room_id].exits.items():
                if beyond not in came_from:
                    came_from[beyond] = (room_id, direction)
                    frontier.append(beyond)


def spelled_route(moves: Route) -> str:
    """As in `north, 3 east, down`."""
    runs = ((direction, len(list(run))) for direction, run in groupby(moves))
    return ", ".join(
        direction if count == 1 else f"{count} {direction}" for direction, count in runs
    )
