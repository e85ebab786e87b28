"""Builders' commands: changing the world while it runs, and trying out what they made."""
