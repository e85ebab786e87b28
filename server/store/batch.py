"""The changes that have yet to land: one checkpoint, or several folded together after failures.

Writing a batch twice gives the same database as writing it once. So a commit whose outcome is
unknown is simply tried again, with whatever has happened since.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from sqlalchemy import Connection

from server.store import bulk
from server.store.records import AuditEntry, Belonging, Checkpoint, Profile, Sanction, Vitals
from server.store.tables import (
    AUDIT,
    BELONGINGS,
    FIRST_JSON_COLUMN,
    NOTICES,
    PROFILES,
    SANCTIONS,
    VITALS,
)

_Key = TypeVar("_Key")

_LONGEST_KEY = 255
"""In characters. PostgreSQL refuses to index a key of more than 2,704 bytes."""


@dataclass(slots=True)
class Batch:
    erased: set[str] = field(default_factory=set)
    """Characters whose rows all go first, even if the name is in use again by now."""
    profiles: dict[str, Profile] = field(default_factory=dict)
    vitals: dict[str, Vitals] = field(default_factory=dict)
    belongings: dict[int, Belonging | None] = field(default_factory=dict)
    sanctions: dict[tuple[str, str], Sanction | None] = field(default_factory=dict)
    notices: dict[str, str | None] = field(default_factory=dict)
    audit: dict[int, AuditEntry] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return self != Batch()

    def fold(self, newer: Checkpoint, audit_ids: Iterator[int]) -> None:
        self.vitals.update(newer.vitals)
        self.belongings.update(newer.belongings)
        for (kind, subject), sanction in newer.sanctions.items():
            self.sanctions[_key(kind), _key(subject)] = sanction
        for name, notice in newer.notices.items():
            self.notices[_key(name)] = notice
        for entry in newer.audit:
            self.audit[next(audit_ids)] = entry
        self.profiles.update(
            (name, profile) for name, profile in newer.profiles.items() if profile is not None
        )
        if deleted := set(_deleted(newer.profiles)):
            self._erase(deleted)

    def _erase(self, names: set[str]) -> None:
        self.erased |= names
        for name in names:
            self.profiles.pop(name, None)
            self.vitals.pop(name, None)
        for item_id, belonging in self.belongings.items():
            if belonging is not None and belonging.owner in names:
                self.belongings[item_id] = None

    def write(self, connection: Connection) -> None:
        for column in (PROFILES.c.name, VITALS.c.name, BELONGINGS.c.owner):
            bulk.delete(connection, [column], zip(self.erased))
        bulk.delete(connection, BELONGINGS.primary_key, zip(_deleted(self.belongings)))
        bulk.delete(connection, SANCTIONS.primary_key, _deleted(self.sanctions))
        bulk.delete(connection, NOTICES.primary_key, zip(_deleted(self.notices)))

        sanctions = (
            sanction._replace(kind=kind, subject=subject)
            for (kind, subject), sanction in self.sanctions.items()
            if sanction
        )
        notices = ((name, text) for name, text in self.notices.items() if text is not None)
        bulk.upsert(connection, PROFILES, map(_profile_row, self.profiles.values()))
        bulk.upsert(connection, VITALS, self.vitals.values())
        bulk.upsert(connection, BELONGINGS, filter(None, self.belongings.values()))
        bulk.upsert(connection, SANCTIONS, sanctions)
        bulk.upsert(connection, NOTICES, notices)
        bulk.upsert(connection, AUDIT, ((key, *entry) for key, entry in self.audit.items()))


def _key(typed: str) -> str:
    """A typed key as it will be stored, so that no two keys of a batch turn out to be one."""
    return str(bulk.storable(typed[:_LONGEST_KEY]))


def _deleted(changes: Mapping[_Key, Any]) -> Iterable[_Key]:
    return (key for key, value in changes.items() if value is None)


def _profile_row(profile: Profile) -> bulk.Row:
    return (*profile[:FIRST_JSON_COLUMN], *map(bulk.encode, profile[FIRST_JSON_COLUMN:]))
