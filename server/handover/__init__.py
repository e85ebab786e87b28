"""Carrying a running game over to another process, which may run newer code."""
