"""Simulated players, who read what the screen shows and answer it with commands."""
