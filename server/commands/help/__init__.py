"""The `help` command, and the pages that it builds from commands and from the world's data."""
