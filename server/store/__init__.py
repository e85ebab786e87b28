"""The database, which always equals the whole durable world at one instant."""
