"""Alembic's scripts. `schema.migrate` runs them."""
