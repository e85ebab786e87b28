"""Commands for admins."""

TOPIC = "Admin"
