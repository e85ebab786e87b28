"""Commands for a player's own character and account."""
