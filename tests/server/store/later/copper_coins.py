"""A migration that no release has: it stands for the next one, and turns each coin into ten."""

from alembic import op

from server.store.formats import FORMATS

revision = "later"
down_revision = FORMATS[-2]


def upgrade():
    op.create_index("ix_vitals_coins", "vitals", ["coins"])
    op.execute("UPDATE vitals SET coins = coins * 10")
    op.create_index("ix_vitals_level", "vitals", ["level"])
