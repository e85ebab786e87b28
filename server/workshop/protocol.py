"""What the workshop page may ask, as the JSON of a `Workshop.Request` is checked and decoded."""

from typing import Any, Literal, Union

import msgspec

from content.editing import operations
from content.editing.edit_session import MODELS
from content.editing.operations import Operation
from world.simulation.setup.plays import PlayKind

LONGEST_REQUEST = 100_000
"""In characters, over all of a request's parts."""

_OFFERED = "Create", "Set", "Unset", "Delete", "Rename", "Link", "Unlink", "AddDoor", "RemoveDoor"
_KIND: Any = Literal[tuple(MODELS)]
_FIELD_TYPES = {"kind": _KIND, "value": Any, "fields": dict[str, Any], "cascade": bool}


def _tagged(name: str) -> type:
    """Return an operation as a page writes it: `{"type": "Unlink", "room": ..., ...}`."""
    fields = getattr(operations, name).__struct_fields__
    return msgspec.defstruct(name, [(one, _FIELD_TYPES.get(one, str)) for one in fields], tag=True)


_OPERATION: Any = Union[tuple(map(_tagged, _OFFERED))]  # noqa: UP007


class PageRequest(msgspec.Struct, forbid_unknown_fields=True):
    """One request. `ask` names a method of `Answers`, which reads the fields that it needs."""

    ask: str
    zone: str = ""
    kind: _KIND = "zone"
    id: str = ""
    """A definition's id, without its zone."""
    text: str = ""
    version: str | None = None
    """The version of the definition that an edit was made from, or the revision of a review."""
    operations: list[_OPERATION] = []
    dry_run: bool = False
    play: PlayKind | None = None
    foe: str = ""
    """The creature that a playtest is for."""
    is_searched: bool = False
    fields: dict[str, Any] = {}

    @property
    def full_id(self) -> str:
        return self.zone if self.kind == "zone" else f"{self.zone}/{self.id}"

    def edit_operations(self) -> list[Operation]:
        return [
            getattr(operations, type(one).__name__)(*msgspec.structs.astuple(one))
            for one in self.operations
        ]
