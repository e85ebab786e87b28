"""Creatures: how they come to be in a room, and what they do unprompted."""
