"""Edits zone files from inside the game, leaving the rest of their text as it is.

Start at `editor`. An edit is a list of `operations`, which an `edit_session` performs on a
`file_buffer` for each file. The whole world is validated before `file_writer` saves anything.
"""
