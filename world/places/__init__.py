"""Places: who is in which room, and the ways between rooms."""
