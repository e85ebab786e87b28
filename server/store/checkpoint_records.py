"""The records that pass between the game and the store. None shares anything with live state."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from msgspec import Struct

from server.store.tables import AuditEntry, Belonging, Event, Profile, Report, Sanction, Vitals

Row = dict[str, Any]
"""A table row as a dict by column. Checkpoints use these, since models take 90 times as long."""


class StoredCharacter(Struct, frozen=True):
    """A character's rows as models, as they are read from the store."""

    profile: Profile
    vitals: Vitals
    belongings: list[Belonging]


class CharacterRows(Struct, frozen=True):
    """A character's rows as plain dicts, ready to be written to the store."""

    profile: Row
    vitals: Row
    belongings: list[Row]

    def as_stored(self) -> StoredCharacter:
        belongings = [Belonging(**row) for row in self.belongings]
        return StoredCharacter(Profile(**self.profile), Vitals(**self.vitals), belongings)


@dataclass(slots=True)
class Checkpoint:
    """Every change since the previous checkpoint, to be committed whole or not at all.

    A value of None deletes the row with that key.
    """

    profiles: dict[str, Row | None] = field(default_factory=dict)
    """Profiles by name. Deleting one deletes the character's vitals and belongings too."""
    vitals: dict[str, Row] = field(default_factory=dict)
    belongings: dict[int, Row | None] = field(default_factory=dict)
    sanctions: dict[tuple[str, str], Sanction | None] = field(default_factory=dict)
    notices: dict[str, str | None] = field(default_factory=dict)
    world_values: dict[str, Any] = field(default_factory=dict)
    reports: dict[int, Report] = field(default_factory=dict)
    entries: list[AuditEntry | Event] = field(default_factory=list)
    """Log entries. Each gets an id in its first checkpoint, so a later one updates its row."""
    forget_before: int | None = None
    """A time. Events and closed reports that are older than it are deleted."""
    later_parts: Iterable["Checkpoint"] = ()
    """More changes of the same instant, whose rows are made in parts while play goes on."""


class StartupState(Struct, frozen=True):
    """What the game needs from the store before anyone logs in."""

    dropped: list[Belonging]
    last_item_id: int
    sanctions: list[Sanction]
    notices: dict[str, str]
    has_admin: bool
    world_values: dict[str, Any]
    open_reports: list[Report]
    last_report_id: int
