"""Changing zone files from inside the game, and leaving the rest of their text as it is.

From the top: `errands` (what a builder means), `editor` (exact operations), `drafts` (one file),
`splicing` and `writing` (its text), `saving` (the disk).
"""
