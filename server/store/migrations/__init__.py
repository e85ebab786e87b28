"""Alembic's migration scripts, which `formats.migrate` runs."""
