"""Turns rows into records. Every row is checked, since anything may have edited the database."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

import structlog
from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json
from sqlalchemy import Connection, bindparam, exists, func, select

from server.store.bulk import storable
from server.store.faults import DamagedRecord
from server.store.records import (
    AuditEntry,
    Belonging,
    Opening,
    Profile,
    Sanction,
    StoredCharacter,
    Vitals,
)
from server.store.tables import (
    AUDIT,
    BELONGINGS,
    FIRST_JSON_COLUMN,
    NOTICES,
    PROFILES,
    SANCTIONS,
    VITALS,
)

log = structlog.get_logger()

Row = Sequence[Any]

_Record = TypeVar("_Record", Profile, Vitals, Belonging, Sanction, AuditEntry)

_CHECKS: dict[type, TypeAdapter[Any]] = {
    kind: TypeAdapter(tuple[*kind.__annotations__.values()])  # type: ignore[misc,arg-type]
    for kind in (Profile, Vitals, Belonging, Sanction, AuditEntry)
}

_PROFILE = select(PROFILES).where(PROFILES.c.name == bindparam("name"))
_VITALS = select(VITALS).where(VITALS.c.name == bindparam("name"))
_OWNED = select(BELONGINGS).where(BELONGINGS.c.owner == bindparam("name")).order_by("id")
_DROPPED = select(BELONGINGS).where(BELONGINGS.c.owner.is_(None)).order_by("id")


def opening(connection: Connection) -> Opening:
    notices = connection.execute(select(NOTICES))
    return Opening(
        notices={name: notice for name, notice in notices if isinstance(notice, str)},
        dropped=_sound(Belonging, connection.execute(_DROPPED)),
        last_item_id=connection.scalar(select(func.max(BELONGINGS.c.id))) or 0,
        sanctions=_sound(Sanction, connection.execute(select(SANCTIONS))),
        has_admin=bool(connection.scalar(select(exists().where(PROFILES.c.role == "admin")))),
    )


def character(connection: Connection, name: str) -> StoredCharacter | None:
    key = {"name": storable(name.capitalize())}
    profile = connection.execute(_PROFILE, key).first()
    vitals = connection.execute(_VITALS, key).first()
    if profile is None and vitals is None:
        return None
    if profile is None or vitals is None:
        raise DamagedRecord(f"it has no row in {'profiles' if profile is None else 'vitals'}")
    return StoredCharacter(
        _checked(Profile, _with_json_decoded(profile)),
        _checked(Vitals, vitals),
        [_checked(Belonging, row) for row in connection.execute(_OWNED, key).all()],
    )


def audit(
    connection: Connection, limit: int, staff: str | None, before: int | None
) -> list[AuditEntry]:
    query = select(*AUDIT.c[AuditEntry._fields]).order_by(AUDIT.c.id.desc())
    if staff is not None:
        query = query.where(func.lower(AUDIT.c.staff) == storable(staff.lower()))
    if before is not None:
        query = query.where(AUDIT.c.id < before)
    newest_first = connection.execute(query.limit(max(0, min(limit, 2**31 - 1))))
    return _sound(AuditEntry, newest_first)[::-1]


def last_audit_id(connection: Connection) -> int:
    return connection.scalar(select(func.max(AUDIT.c.id))) or 0


def _with_json_decoded(profile: Row) -> Row:
    values = list(profile)
    for place in range(FIRST_JSON_COLUMN, len(values)):
        try:
            values[place] = from_json(values[place])
        except (TypeError, ValueError) as error:
            raise DamagedRecord(f"{Profile._fields[place]} is not JSON: {error}") from None
    return values


def _checked(kind: type[_Record], row: Row) -> _Record:
    try:
        return kind(*_CHECKS[kind].validate_python(tuple(row), strict=True))
    except ValidationError as error:
        # The value is left out: it could be a password's hash.
        fault = error.errors()[0]
        column = kind._fields[int(fault["loc"][0])]
        raise DamagedRecord(f"{column} is malformed: {fault['msg'].lower()}") from None


def _sound(kind: type[_Record], rows: Iterable[Row]) -> list[_Record]:
    """The rows that are well formed. One bad row must not keep everyone out of the game."""
    records = []
    for row in rows:
        try:
            records.append(_checked(kind, row))
        except DamagedRecord as fault:
            log.warning("damaged row passed over", row=tuple(row), fault=str(fault))
    return records
