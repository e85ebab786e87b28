"""Describes the world's state in words, for `look`, `score`, `map`, `quests` and the like."""
