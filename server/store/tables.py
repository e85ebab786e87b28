"""The one definition of what is stored: a class for each table of the current format.

A character's key is its name, capitalised. Times are whole seconds since the Unix epoch.

A change here needs a migration, and its number in `formats.FORMATS`. There are no foreign keys,
because a row that the database refuses would hold back every other row of its checkpoint.
"""

from typing import Any

from sqlalchemy import BigInteger, CheckConstraint, Table, Text
from sqlmodel import Field, SQLModel

from server.store.column_types import Json

METADATA = SQLModel.metadata

_GIVEN_BY_THE_GAME = {"autoincrement": False}


def _added(default: str) -> dict[str, str]:
    """Return the options of a column that a migration added, with the value that old rows got."""
    return {"server_default": default}


class TableRow(SQLModel):
    """The base class of every table's model."""

    @classmethod
    def table(cls) -> Table:
        return METADATA.tables[str(cls.__tablename__)]

    def __eq__(self, other: object) -> bool:
        """Compare by columns alone, whether a row was read from a database or made in memory."""
        return type(other) is type(self) and self.model_dump() == other.model_dump()


class Profile(TableRow, table=True):
    """The part of a character that seldom changes."""

    __tablename__ = "profiles"

    name: str = Field(primary_key=True, sa_type=Text)
    password_hash: str = Field(sa_type=Text, repr=False)
    role: str = Field(sa_type=Text, index=True)
    created_at: int = Field(sa_type=BigInteger)
    race: str = Field(sa_type=Text)
    statistics: dict[str, int] = Field(sa_type=Json)
    skills: dict[str, int] = Field(sa_type=Json)
    tactics: list[str] = Field(sa_type=Json)
    lessons: list[str] = Field(sa_type=Json)
    preferences: dict[str, Any] = Field(sa_type=Json)
    calling: str = Field(default="", sa_type=Text, sa_column_kwargs=_added(""))
    """The character's calling. It is empty for one of format 1 that has not played since."""
    progress: dict[str, Any] = Field(default={}, sa_type=Json, sa_column_kwargs=_added("{}"))
    """What the character has achieved in the world, such as quests."""
    zones: list[str] = Field(default=[], sa_type=Json, sa_column_kwargs=_added("[]"))
    """The zones that the character has been granted to build in."""


class Vitals(TableRow, table=True):
    """The part of a character that changes every second of a fight."""

    __tablename__ = "vitals"

    name: str = Field(primary_key=True, sa_type=Text)
    room: str = Field(sa_type=Text)
    health: int = Field(sa_type=BigInteger)
    level: int = Field(sa_type=BigInteger)
    experience: int = Field(sa_type=BigInteger)
    coins: int = Field(sa_type=BigInteger)
    aggression: int = Field(sa_type=BigInteger)
    aim: str = Field(sa_type=Text)
    posture: str = Field(sa_type=Text)
    effects: str = Field(sa_type=Text)
    """Lasting effects as `id:ticks` pairs between spaces; mostly empty."""
    timers: dict[str, Any] = Field(default={}, sa_type=Json, sa_column_kwargs=_added("{}"))
    """Other things that wear off, such as cooldowns, in ticks left; mostly empty.

    If the key `as of` holds a time by the world's clock, these and the effects have been running
    since then.
    """
    meters: dict[str, Any] = Field(default={}, sa_type=Json, sa_column_kwargs=_added("{}"))
    """The points in each meter, including those of meters that the world no longer has."""


class Belonging(TableRow, table=True):
    """An item that a character has (`owner`) or has dropped (`room`), never both.

    An item in a container has the owner or the room of the outermost one.
    """

    __tablename__ = "belongings"
    __table_args__ = (CheckConstraint("(owner IS NULL) <> (room IS NULL)", name="in_one_place"),)

    id: int = Field(primary_key=True, sa_type=BigInteger, sa_column_kwargs=_GIVEN_BY_THE_GAME)
    kind: str = Field(sa_type=Text)
    owner: str | None = Field(default=None, sa_type=Text, index=True)
    slot: str | None = Field(default=None, sa_type=Text)
    room: str | None = Field(default=None, sa_type=Text)
    decays_at: int | None = Field(default=None, sa_type=BigInteger)
    state: str = Field(default="", sa_type=Text, sa_column_kwargs=_added(""))
    """For an item that can be shut: `open`, `closed` or `locked`."""
    container: int | None = Field(default=None, sa_type=BigInteger)
    """The id of the stored item that this item is in."""
    fixture: str | None = Field(default=None, sa_type=Text)
    """The kind of room chest that this item is in. Such chests are spawned, and not stored."""


class Sanction(TableRow, table=True):
    """A ban or a mute."""

    __tablename__ = "sanctions"

    kind: str = Field(primary_key=True, sa_type=Text)
    """`ban` or `mute`."""
    subject: str = Field(primary_key=True, sa_type=Text)
    """A character's name, or an address range."""
    reason: str = Field(sa_type=Text)
    imposed_by: str = Field(sa_type=Text)
    until: int | None = Field(default=None, sa_type=BigInteger)


class NamedText(TableRow, table=True):
    """A named text that admins set, such as the message of the day."""

    __tablename__ = "notices"

    name: str = Field(primary_key=True, sa_type=Text)
    text: str = Field(sa_type=Text)


class AuditEntry(TableRow, table=True):
    """One action by a member of staff."""

    __tablename__ = "audit"

    id: int = Field(
        default=0, primary_key=True, sa_type=BigInteger, sa_column_kwargs=_GIVEN_BY_THE_GAME
    )
    """The id, which is given before the first attempt to write, so a retry adds no duplicate."""
    at: int = Field(sa_type=BigInteger)
    staff: str = Field(sa_type=Text)
    action: str = Field(sa_type=Text)


class WorldValue(TableRow, table=True):
    """A named JSON value of the whole game, such as its clock or which world it belongs to."""

    __tablename__ = "world_values"

    name: str = Field(primary_key=True, sa_type=Text)
    value: Any = Field(sa_type=Json)


class Report(TableRow, table=True):
    """A player's complaint."""

    __tablename__ = "reports"

    id: int = Field(primary_key=True, sa_type=BigInteger, sa_column_kwargs=_GIVEN_BY_THE_GAME)
    at: int = Field(sa_type=BigInteger)
    reporter: str = Field(sa_type=Text)
    room: str = Field(sa_type=Text)
    text: str = Field(sa_type=Text)
    seen: dict[str, list[str]] = Field(sa_type=Json)
    """What the reporter had just seen, as lines under headings."""
    closed_by: str = Field(default="", sa_type=Text)
    outcome: str = Field(default="", sa_type=Text)
    closed_at: int | None = Field(default=None, sa_type=BigInteger)


class Event(TableRow, table=True):
    """Something that a character did or suffered, kept for a time in case of a complaint."""

    __tablename__ = "events"

    id: int = Field(
        default=0, primary_key=True, sa_type=BigInteger, sa_column_kwargs=_GIVEN_BY_THE_GAME
    )
    at: int = Field(sa_type=BigInteger, index=True)
    kind: str = Field(sa_type=Text)
    name: str = Field(sa_type=Text, index=True)
    other: str = Field(default="", sa_type=Text, index=True)
    """A second character who had a part in it."""
    address: str = Field(default="", sa_type=Text, index=True)
    room: str = Field(sa_type=Text)
    detail: str = Field(sa_type=Text)
