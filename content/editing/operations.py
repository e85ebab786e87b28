"""The exact steps that an edit is made of.

Ids are full: `cellar/rat`, a zone's `cellar`, or `cellar/2` for the second spawn in that file.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from content.catalog.catalog import zone_of
from content.schema.directions import OPPOSITES, spelled_out
from content.text.errors import EditRefused, quoted

Kind = str
"""`zone`, `spawn`, or a section of a zone in the singular, such as `room` or `quest`."""
Value = str | int | Sequence["Value"] | Mapping[str, "Value"]
"""Text is stored as typed, and is never read as YAML."""


class Create(NamedTuple):
    kind: Kind
    id: str
    """For a spawn, only its zone: it goes last."""
    fields: Mapping[str, Value]


class Copy(NamedTuple):
    """A room is copied without its exits."""

    kind: Kind
    id: str
    new_id: str


class CopyField(NamedTuple):
    """From one definition to another. An entry of a list, such as `reactions.1`, goes last."""

    kind: Kind
    id: str
    path: str
    new_kind: Kind
    new_id: str


class Set(NamedTuple):
    kind: Kind
    id: str
    path: str
    """Such as `level`, `weapon.damage`, `exits.north` or `loot.1.chance`."""
    value: Value


class Unset(NamedTuple):
    kind: Kind
    id: str
    path: str


class Delete(NamedTuple):
    kind: Kind
    id: str


Operation = Create | Copy | CopyField | Set | Unset | Delete


def link_rooms(room: str, direction: str, target: str) -> list[Operation]:
    """Exits both ways."""
    back = {str(way): opposite for way, opposite in OPPOSITES.items()}.get(spelled_out(direction))
    if back is None:
        raise EditRefused(f"{quoted(direction)} is not a direction.")
    return [
        Set("room", here, f"exits.{way}", there.removeprefix(f"{zone_of(here)}/"))
        for here, way, there in ((room, direction, target), (target, back, room))
    ]
