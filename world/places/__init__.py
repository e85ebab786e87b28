"""Rooms and movement: who is in which room, doors, routes and spawns."""
