"""What the game hands the store, and gets back. None of it shares anything with live state."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from server.store.tables import AuditEntry, Belonging, Event, Profile, Report, Sanction, Vitals

Row = dict[str, Any]
"""A model's values by column. A checkpoint holds thousands, and models take 90 times as long."""


class StoredCharacter(NamedTuple):
    profile: Profile
    vitals: Vitals
    belongings: list[Belonging]


class CharacterRows(NamedTuple):
    """A character on its way to the store."""

    profile: Row
    vitals: Row
    belongings: list[Row]

    def as_stored(self) -> StoredCharacter:
        belongings = [Belonging(**row) for row in self.belongings]
        return StoredCharacter(Profile(**self.profile), Vitals(**self.vitals), belongings)


@dataclass(slots=True)
class Checkpoint:
    """Every change since the last one, committed whole or not at all. None deletes."""

    profiles: dict[str, Row | None] = field(default_factory=dict)
    """Deleting a profile deletes the character's vitals and belongings too."""
    vitals: dict[str, Row] = field(default_factory=dict)
    belongings: dict[int, Row | None] = field(default_factory=dict)
    sanctions: dict[tuple[str, str], Sanction | None] = field(default_factory=dict)
    notices: dict[str, str | None] = field(default_factory=dict)
    world_values: dict[str, Any] = field(default_factory=dict)
    reports: dict[int, Report] = field(default_factory=dict)
    entries: list[AuditEntry | Event] = field(default_factory=list)
    """Each is given an id in its first checkpoint, and in a later one replaces itself."""
    forget_before: int | None = None
    """Deletes the events, and the closed reports, that are older than this."""
    later_parts: Iterable["Checkpoint"] = ()
    """More of the same instant, which is worked out bit by bit while play goes on."""


class StartupState(NamedTuple):
    """What the game needs from the store before anyone logs in."""

    dropped: list[Belonging]
    last_item_id: int
    sanctions: list[Sanction]
    notices: dict[str, str]
    has_admin: bool
    world_values: dict[str, Any]
    open_reports: list[Report]
    last_report_id: int
