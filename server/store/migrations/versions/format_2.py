"""Format 2: callings, progress, zone grants, containers, the world's values, reports and events.

A released migration never changes, so it shares nothing with the tables of the current format.
"""

from typing import Any

from alembic import op
from sqlalchemy import BigInteger, Column, PrimaryKeyConstraint, Text

revision = "2"
down_revision = "1"


def upgrade() -> None:
    for table, name, default in (
        ("profiles", "calling", ""),
        ("profiles", "progress", "{}"),
        ("profiles", "zones", "[]"),
        ("vitals", "timers", "{}"),
        ("belongings", "state", ""),
    ):
        op.add_column(table, Column(name, Text, nullable=False, server_default=default))
    op.add_column("belongings", Column("container", BigInteger))
    op.add_column("belongings", Column("fixture", Text))
    op.create_table("world_values", *_texts("name", "value"), PrimaryKeyConstraint("name"))
    op.create_table(
        "reports",
        *_numbers("id", "at"),
        *_texts("reporter", "room", "text", "seen", "closed_by", "outcome"),
        Column("closed_at", BigInteger),
        PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "events",
        *_numbers("id", "at"),
        *_texts("kind", "name", "other", "address", "room", "detail"),
        PrimaryKeyConstraint("id"),
    )
    for column in ("at", "name", "other", "address"):
        op.create_index(f"ix_events_{column}", "events", [column])


def _texts(*names: str) -> list[Column[Any]]:
    return [Column(name, Text, nullable=False) for name in names]


def _numbers(*names: str) -> list[Column[Any]]:
    return [Column(name, BigInteger, nullable=False, autoincrement=False) for name in names]
