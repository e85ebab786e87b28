"""Format 3: a character's essence becomes one of its meters.

A released migration never changes, so it shares nothing with the tables of the current format.
"""

from alembic import op
from sqlalchemy import Column, Text

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.add_column("vitals", Column("meters", Text, nullable=False, server_default="{}"))
    op.execute("""UPDATE vitals SET meters = '{"essence"\\:' || CAST(essence AS TEXT) || '}'""")
    op.drop_column("vitals", "essence")
