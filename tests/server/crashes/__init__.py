"""Killing the real server while bots play, and judging what it kept."""
