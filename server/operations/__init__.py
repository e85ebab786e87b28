"""What admins rely on in a running game: status, backups, reports and the record of events."""
