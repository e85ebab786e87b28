"""The operations that an edit is made of.

Ids are full: `cellar/rat`, `cellar` for a zone, or `cellar/2` for the second spawn in that file.
"""

from collections.abc import Mapping, Sequence

from combat.record import Record
from content.editing.yaml_writer import inline

Kind = str
"""The kind of a definition: `zone`, `spawn`, or a section in the singular, such as `room`."""

Value = str | int | Sequence["Value"] | Mapping[str, "Value"]
"""A new value for a field. Text is stored as typed, and is never parsed as YAML."""


class SpawnOf(Record, frozen=True):
    """Identifies a spawn by the creature or item that it makes, in place of the spawn's number.

    It means the spawn in this room if there is one, and otherwise the thing's only spawn.
    """

    thing: str
    room: str


class Create(Record, frozen=True):
    """Add a new definition with these fields."""

    kind: Kind
    id: str
    """The new definition's id. For a spawn it is only the zone, and the spawn is added last."""
    fields: Mapping[str, Value]


class Copy(Record, frozen=True):
    """Copy a definition. A room is copied without its exits."""

    kind: Kind
    id: str | SpawnOf
    destination: str
    """The id of the copy or, for a spawn, the id of the room where the copy spawns."""


class CopyField(Record, frozen=True):
    """Copy one field to another definition. A list's entry, such as `reactions.1`, is appended."""

    kind: Kind
    id: str
    path: str
    new_kind: Kind
    new_id: str


class Set(Record, frozen=True):
    """Set one field of a definition."""

    kind: Kind
    id: str | SpawnOf
    path: str
    """The field's dotted path, such as `level`, `exits.north` or `loot.1.chance`.

    An empty path replaces the whole definition, unless that is a zone.
    """
    value: Value


class Unset(Record, frozen=True):
    """Remove one field of a definition, so that it takes its default."""

    kind: Kind
    id: str | SpawnOf
    path: str


class Delete(Record, frozen=True):
    """Remove a definition."""

    kind: Kind
    id: str | SpawnOf
    cascade: bool = False
    """Whether to also remove the spawns, exits, loot and so on that refer to the definition."""


class Rename(Record, frozen=True):
    """Give a definition a new id in its zone, in every file. It must be an edit by itself."""

    kind: Kind
    id: str
    new_id: str
    """The new id, without the zone."""


class Link(Record, frozen=True):
    """Join two rooms with an exit each way. It never replaces an exit that leads elsewhere."""

    room: str
    direction: str
    destination: str


class Unlink(Record, frozen=True):
    """Remove an exit, and the exit that leads back."""

    room: str
    direction: str


class AddDoor(Record, frozen=True):
    """Put a door in an exit that has none."""

    room: str
    direction: str
    fields: Mapping[str, Value]
    """The exit's new fields: `door`, which is its name, and perhaps `key` and so on."""


class RemoveDoor(Record, frozen=True):
    """Remove a door from whichever sides define it, and leave the exit."""

    room: str
    direction: str


ExitOperation = Link | Unlink | AddDoor | RemoveDoor
Operation = Create | Copy | CopyField | Set | Unset | Delete | Rename | ExitOperation


def describe(operation: Operation) -> str:
    """Return an operation as a line for the audit log, such as `set creature den/wolf level 3`."""
    values = (value.thing if isinstance(value, SpawnOf) else value for value in operation)
    words = (inline(value) for value in values if not isinstance(value, bool))
    return " ".join((type(operation).__name__.lower(), *words))
