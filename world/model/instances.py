"""The state of instances, which are the live copies of private places."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from content.catalog.private_places import PrivatePlace
from content.schema.locks import LockState
from content.schema.values import Model
from world.model.empty_mapping import EMPTY
from world.model.expeditions import ExpeditionRun

Definitions = Mapping[str, Mapping[str, Model | tuple[Model, ...]]]
"""Tables like a catalog's, by section: `rooms` holds a `RoomDef` for an id, `spawns` a tuple."""


def key_in(instance: Instance | None, room_id: str) -> str:
    """Return the key of a live room: its id, and in an instance that number, as in `a/b #7`."""
    return room_id if instance is None else f"{room_id} #{instance.number}"


@dataclass(slots=True, weakref_slot=True, eq=False, repr=False)
class Instance:
    """One live copy of some rooms, with its own doors and flags."""

    number: int
    place: PrivatePlace
    maker: str
    """The name of the character that it was made for, toward whose limit it counts."""
    entrance: str
    """The shared room where the items left in it are put when it ends; "" for the recall room."""
    definitions: Definitions = EMPTY
    """The definitions that replace the catalog's here; see `World.catalog_in`."""
    run: ExpeditionRun | None = None
    """The run of an expedition that it was made for."""
    room_keys: list[str] = field(default_factory=list)
    """The keys in `World.rooms` of those of its rooms that are live."""
    visits: dict[str, InstanceVisit] = field(default_factory=dict)
    """Everyone who has been inside, by name, since a character's id changes at each login."""
    doors: dict[str, LockState] = field(default_factory=dict)
    """The doors that are not in their starting state, by id."""
    flags: Mapping[str, int] = EMPTY
    flag_counts: Mapping[str, int] = EMPTY
    own_flags: frozenset[str] = frozenset()
    """The shared flags that have been changed here. For the others, the world's values hold."""

    @property
    def members(self) -> list[str]:
        return [name for name, visit in self.visits.items() if visit.is_member]

    @property
    def inside(self) -> list[str]:
        return [name for name, visit in self.visits.items() if visit.is_inside]

    def has_member(self, name: str) -> bool:
        return name in self.visits and self.visits[name].is_member


@dataclass(slots=True, eq=False, repr=False)
class InstanceVisit:
    """One character's ties to one instance."""

    instance: Instance
    is_member: bool = False
    """True if the character may come back. Visiting staff and former members may not."""
    is_inside: bool = False
    entrance: str = ""
    """The shared room that the character came from. It is stored as being there."""
    first_room: str = ""
    """The id of the room by which it came in."""
    left_at: int = -1
    """The tick at which it last left."""
    logged_out_in: str = ""
    """The id of the room that its next login returns it to, if it logged out inside."""
    left_keys: tuple[int, ...] = ()
    """The ids of the instance's keys that it put down there on logging out."""


class Lockout(NamedTuple):
    """Something that one character killed or took in an instance, and cannot find again yet.

    It is a tuple because it is stored as a JSON array. Its ids are stored ids, so a rename does not
    change it.
    """

    room: str
    spawn: str
    """Which of the room's spawns it is."""
    name: str
    """What players call the creature or the item."""
    until: int
    """A value of `World.now`."""
    bars_entry: bool
    """True if it keeps the character out of instances that hold the thing."""
