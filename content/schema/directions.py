"""The ten directions, their opposites, and the ways that they are spelt."""

import re
from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator

from content.schema.values import field_name, fold

DirectionName = Literal[
    "north",
    "east",
    "south",
    "west",
    "up",
    "down",
    "northeast",
    "southeast",
    "southwest",
    "northwest",
]
DIRECTIONS: tuple[DirectionName, ...] = get_args(DirectionName)
SHORT_DIRECTIONS = dict(
    zip(DIRECTIONS, ("n", "e", "s", "w", "u", "d", "ne", "se", "sw", "nw"), strict=True)
)
_AXES: dict[DirectionName, DirectionName] = {
    "north": "south",
    "east": "west",
    "up": "down",
    "northeast": "southwest",
    "southeast": "northwest",
}
OPPOSITES = _AXES | {back: way for way, back in _AXES.items()}
LONG_DIRECTIONS = {short: long for long, short in SHORT_DIRECTIONS.items()}


def full_direction_name(direction: str) -> str:
    """Return `northeast` for `ne`, `North-East` and the like. Other words are only normalized."""
    if direction in SHORT_DIRECTIONS:
        return direction
    word = re.sub(r"[ _-]", "", fold(direction))
    return LONG_DIRECTIONS.get(word, word)


def _direction(value: object) -> object:
    return full_direction_name(value) if isinstance(value, str) else value


Direction = Annotated[DirectionName, BeforeValidator(_direction)]


def normalize_key(key: str) -> str:
    """Return one spelling for all the ways to write a key, whether a field, id or direction."""
    direction = full_direction_name(key)
    return direction if direction in SHORT_DIRECTIONS else field_name(key)
