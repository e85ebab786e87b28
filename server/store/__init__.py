"""The database, with its backups. It always equals the whole durable world at one instant."""
