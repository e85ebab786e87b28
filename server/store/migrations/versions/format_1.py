"""Format 1: characters, their belongings, sanctions, notices and the audit log.

A released migration never changes, so it shares nothing with the tables of the current format.
"""

from typing import Any

from alembic import op
from sqlalchemy import BigInteger, CheckConstraint, Column, PrimaryKeyConstraint, Text

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "profiles",
        *_texts("name", "password_hash", "role"),
        *_numbers("created_at"),
        *_texts("race", "statistics", "skills", "tactics", "lessons", "preferences"),
        PrimaryKeyConstraint("name"),
    )
    op.create_index("ix_profiles_role", "profiles", ["role"])
    op.create_table(
        "vitals",
        *_texts("name", "room"),
        *_numbers("health", "essence", "level", "experience", "coins", "aggression"),
        *_texts("aim", "posture", "effects"),
        PrimaryKeyConstraint("name"),
    )
    op.create_table(
        "belongings",
        *_numbers("id"),
        *_texts("kind"),
        *_texts("owner", "slot", "room", nullable=True),
        *_numbers("decays_at", nullable=True),
        PrimaryKeyConstraint("id"),
        CheckConstraint("(owner IS NULL) <> (room IS NULL)", name="in_one_place"),
    )
    op.create_index("ix_belongings_owner", "belongings", ["owner"])
    op.create_table(
        "sanctions",
        *_texts("kind", "subject", "reason", "imposed_by"),
        *_numbers("until", nullable=True),
        PrimaryKeyConstraint("kind", "subject"),
    )
    op.create_table("notices", *_texts("name", "text"), PrimaryKeyConstraint("name"))
    op.create_table(
        "audit", *_numbers("id", "at"), *_texts("staff", "action"), PrimaryKeyConstraint("id")
    )


def _texts(*names: str, nullable: bool = False) -> list[Column[Any]]:
    return [Column(name, Text, nullable=nullable) for name in names]


def _numbers(*names: str, nullable: bool = False) -> list[Column[Any]]:
    return [Column(name, BigInteger, nullable=nullable, autoincrement=False) for name in names]
