"""Alembic runs this to migrate the connection that `formats.migrate` hands it."""

from alembic import context

from server.store.formats import FORMAT_TABLE

context.configure(
    connection=context.config.attributes["connection"], version_table=FORMAT_TABLE.name
)
context.run_migrations()
