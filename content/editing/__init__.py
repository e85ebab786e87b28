"""Changing zone files from inside the game, and leaving the rest of their text as it is.

From the top: `errands` (what a builder means) become `operations`. The `editor` has the `workbench`
perform them on `drafts` of files, through `splicing` and `writing`, and checks all before `saving`.
"""
