"""The store's read queries. Each row is validated against its model, in case it was edited."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import structlog
from pydantic import TypeAdapter, ValidationError
from sqlalchemy import ColumnElement
from sqlmodel import Session, col, exists, func, or_, select

from server.store.checkpoint_records import StartupState, StoredCharacter
from server.store.column_types import NotJson, storable
from server.store.errors import DamagedRecord
from server.store.tables import (
    AuditEntry,
    Belonging,
    Event,
    NamedText,
    Profile,
    Report,
    Sanction,
    TableRow,
    Vitals,
    WorldValue,
)

log = structlog.get_logger()

WORLD_IDENTITY = "world"
"""The name of the world value that records which world the database belongs to."""

_Model = TypeVar("_Model", bound=TableRow)


def startup_state(session: Session) -> StartupState:
    """Read what the game needs before anyone logs in."""
    dropped = select(Belonging).where(col(Belonging.owner).is_(None)).order_by(col(Belonging.id))
    reports = select(Report).where(col(Report.closed_at).is_(None)).order_by(col(Report.id))
    return StartupState(
        notices={
            notice.name: notice.text for notice in _valid_rows(session.exec(select(NamedText)))
        },
        dropped=_valid_rows(session.exec(dropped)),
        last_item_id=last_id(session, Belonging),
        sanctions=_valid_rows(session.exec(select(Sanction))),
        has_admin=session.exec(select(exists().where(col(Profile.role) == "admin"))).one(),
        world_values={row.name: row.value for row in _valid_rows(session.exec(select(WorldValue)))},
        open_reports=_valid_rows(session.exec(reports)),
        last_report_id=last_id(session, Report),
    )


def character(session: Session, name: str) -> StoredCharacter | None:
    """Read a character's rows, or return None if there are none. Raises DamagedRecord."""
    name = storable(name.capitalize())
    profile, vitals = session.get(Profile, name), session.get(Vitals, name)
    if profile is None and vitals is None:
        return None
    if profile is None or vitals is None:
        raise DamagedRecord(f"it has no row in {'profiles' if profile is None else 'vitals'}")
    owned = select(Belonging).where(Belonging.owner == name).order_by(col(Belonging.id))
    return StoredCharacter(
        _validated(profile),
        _validated(vitals),
        [_validated(item) for item in session.exec(owned).all()],
    )


def latest(
    session: Session, model: type[_Model], limit: int, *conditions: ColumnElement[bool]
) -> list[_Model]:
    """Return the newest rows that match, oldest first, from a table whose ids rise with time."""
    query = select(model).where(*conditions).order_by(model.table().c.id.desc())
    return _valid_rows(session.exec(query.limit(max(0, min(limit, 2**31 - 1)))))[::-1]


def audit(session: Session, limit: int, staff: str | None = None) -> list[AuditEntry]:
    """Return the newest audit entries, of all staff or of one member."""
    by_staff = [func.lower(AuditEntry.staff) == storable(staff.lower())] if staff else []
    return latest(session, AuditEntry, limit, *by_staff)


def events_of(session: Session, limit: int, subject: str) -> list[Event]:
    """Return the newest events that involve a character or address, or all if none is given."""
    columns = (Event.name, Event.other, Event.address)
    involved = or_(*(col(column) == storable(subject) for column in columns))
    return latest(session, Event, limit, *([involved] if subject else []))


def report(session: Session, number: int) -> Report | None:
    return next(iter(latest(session, Report, 1, col(Report.id) == number)), None)


def closed_reports(session: Session, limit: int) -> list[Report]:
    return latest(session, Report, limit, col(Report.closed_at).is_not(None))


def characters_by_room(session: Session) -> dict[str, int]:
    """Return how many stored characters are in each room."""
    counts = session.exec(select(Vitals.room, func.count()).group_by(Vitals.room))
    return {room: count for room, count in counts if isinstance(room, str)}


def world_folder(session: Session) -> Path | None:
    """Return the folder of the world last served, or None if unknown or the shipped world."""
    match session.get(WorldValue, WORLD_IDENTITY):
        case WorldValue(value={"folder": str(folder)}) if folder:
            return Path(folder)
    return None


def last_id(session: Session, model: type[TableRow]) -> int:
    """Return the highest id in a table, or 0."""
    return session.exec(select(func.max(model.table().c.id))).one() or 0


def _validated(stored: _Model) -> _Model:
    """Return a loaded row, or raise DamagedRecord if a column is malformed.

    SQLModel does not validate the rows that it loads.
    """
    for column, check in _column_validators(type(stored)).items():
        value = getattr(stored, column)
        if isinstance(value, NotJson):
            raise DamagedRecord(f"{column} is not JSON: {value.fault}")
        try:
            check.validate_python(value, strict=True)
        except ValidationError as error:
            # The value is left out: it could be a password's hash.
            fault = error.errors()[0]["msg"].lower()
            raise DamagedRecord(f"{column} is malformed: {fault}") from None
    return stored


@cache
def _column_validators(model: type[TableRow]) -> dict[str, TypeAdapter[Any]]:
    return {
        name: TypeAdapter(field.rebuild_annotation()) for name, field in model.model_fields.items()
    }


def _valid_rows(rows: Iterable[_Model]) -> list[_Model]:
    """Return the well-formed rows and log the rest, so that one bad row cannot stop the game."""
    valid = []
    for row in rows:
        try:
            valid.append(_validated(row))
        except DamagedRecord as fault:
            log.warning("damaged row passed over", row=repr(row), fault=str(fault))
    return valid
