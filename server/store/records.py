"""What the game hands the store, and gets back: plain values that share nothing with live state.

A character's key is its name, capitalised. Times are whole seconds since the Unix epoch.
"""

from dataclasses import dataclass, field
from typing import Any, NamedTuple


class Profile(NamedTuple):
    """The part of a character that seldom changes."""

    name: str
    password_hash: str
    role: str
    created_at: int
    race: str
    statistics: dict[str, int]
    skills: dict[str, int]
    tactics: list[str]
    lessons: list[str]
    preferences: dict[str, Any]


class Vitals(NamedTuple):
    """The part of a character that changes every second of a fight."""

    name: str
    room: str
    health: int
    essence: int
    level: int
    experience: int
    coins: int
    aggression: int
    aim: str
    posture: str
    effects: str
    """Lasting effects as `id:ticks` pairs between spaces; mostly empty."""


class Belonging(NamedTuple):
    """An item that a character has (`owner`) or has dropped (`room`), never both."""

    id: int
    kind: str
    owner: str | None
    slot: str | None
    room: str | None
    decays_at: int | None


class Sanction(NamedTuple):
    kind: str
    """`ban` or `mute`; with the subject, the key."""
    subject: str
    """A character's name, or an address range."""
    reason: str
    imposed_by: str
    until: int | None


class AuditEntry(NamedTuple):
    at: int
    staff: str
    action: str


class StoredCharacter(NamedTuple):
    profile: Profile
    vitals: Vitals
    belongings: list[Belonging]


@dataclass(slots=True)
class Checkpoint:
    """Every change since the last one, committed whole or not at all. None deletes."""

    profiles: dict[str, Profile | None] = field(default_factory=dict)
    """Deleting a profile deletes the character's vitals too."""
    vitals: dict[str, Vitals] = field(default_factory=dict)
    belongings: dict[int, Belonging | None] = field(default_factory=dict)
    sanctions: dict[tuple[str, str], Sanction | None] = field(default_factory=dict)
    notices: dict[str, str | None] = field(default_factory=dict)
    """Named texts that admins set, such as the message of the day."""
    audit: list[AuditEntry] = field(default_factory=list)


class Opening(NamedTuple):
    """What the game needs from the store before anyone logs in."""

    dropped: list[Belonging]
    last_item_id: int
    sanctions: list[Sanction]
    notices: dict[str, str]
    has_admin: bool
