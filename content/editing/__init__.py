"""Changing zone files from inside the game, and leaving the rest of their text as it is.

From the top: `requests` (what a builder means) become `operations`. The `editor` has a
`draft_world` perform them on `drafts` of files, and checks the whole before `saving`.
"""
