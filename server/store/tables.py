"""The tables of the current format. Each has the fields of its record, in the same order.

A change here needs a migration, and its number in `schema.FORMATS`. There are no foreign keys,
because a row that the database refuses would hold back every other row of its checkpoint.
"""

from sqlalchemy import BigInteger, CheckConstraint, Text
from sqlmodel import Field, SQLModel

from server.store.records import Profile

METADATA = SQLModel.metadata


class ProfileRow(SQLModel, table=True):
    __tablename__ = "profiles"

    name: str = Field(primary_key=True, sa_type=Text)
    password_hash: str = Field(sa_type=Text)
    role: str = Field(sa_type=Text, index=True)
    created_at: int = Field(sa_type=BigInteger)
    race: str = Field(sa_type=Text)
    # JSON, kept as text so that a damaged value can still be read, copied and mended.
    statistics: str = Field(sa_type=Text)
    skills: str = Field(sa_type=Text)
    tactics: str = Field(sa_type=Text)
    lessons: str = Field(sa_type=Text)
    preferences: str = Field(sa_type=Text)


FIRST_JSON_COLUMN = Profile._fields.index("statistics")


class VitalsRow(SQLModel, table=True):
    __tablename__ = "vitals"

    name: str = Field(primary_key=True, sa_type=Text)
    room: str = Field(sa_type=Text)
    health: int = Field(sa_type=BigInteger)
    essence: int = Field(sa_type=BigInteger)
    level: int = Field(sa_type=BigInteger)
    experience: int = Field(sa_type=BigInteger)
    coins: int = Field(sa_type=BigInteger)
    aggression: int = Field(sa_type=BigInteger)
    aim: str = Field(sa_type=Text)
    posture: str = Field(sa_type=Text)
    effects: str = Field(sa_type=Text)


class BelongingRow(SQLModel, table=True):
    __tablename__ = "belongings"
    __table_args__ = (CheckConstraint("(owner IS NULL) <> (room IS NULL)", name="in_one_place"),)

    id: int = Field(primary_key=True, sa_type=BigInteger, sa_column_kwargs={"autoincrement": False})
    kind: str = Field(sa_type=Text)
    owner: str | None = Field(sa_type=Text, index=True)
    slot: str | None = Field(sa_type=Text)
    room: str | None = Field(sa_type=Text)
    decays_at: int | None = Field(sa_type=BigInteger)


class SanctionRow(SQLModel, table=True):
    __tablename__ = "sanctions"

    kind: str = Field(primary_key=True, sa_type=Text)
    subject: str = Field(primary_key=True, sa_type=Text)
    reason: str = Field(sa_type=Text)
    imposed_by: str = Field(sa_type=Text)
    until: int | None = Field(sa_type=BigInteger)


class NoticeRow(SQLModel, table=True):
    __tablename__ = "notices"

    name: str = Field(primary_key=True, sa_type=Text)
    text: str = Field(sa_type=Text)


class AuditRow(SQLModel, table=True):
    __tablename__ = "audit"

    # Given before the first attempt to write the entry, so that a second attempt cannot double it.
    id: int = Field(primary_key=True, sa_type=BigInteger, sa_column_kwargs={"autoincrement": False})
    at: int = Field(sa_type=BigInteger)
    staff: str = Field(sa_type=Text)
    action: str = Field(sa_type=Text)


PROFILES = METADATA.tables["profiles"]
VITALS = METADATA.tables["vitals"]
BELONGINGS = METADATA.tables["belongings"]
SANCTIONS = METADATA.tables["sanctions"]
NOTICES = METADATA.tables["notices"]
AUDIT = METADATA.tables["audit"]
