"""Accounts: logging in, signing up, passwords, bans and mutes, and staff roles."""
