"""What admins rely on in a running game: status, backups, players' reports and the event log."""
