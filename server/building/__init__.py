"""Edits and reloads of the world's files, with the slow work done in a second process."""
