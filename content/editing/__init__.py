"""Edits zone files from inside the game, leaving the rest of their text as it is.

Start at `editor`. An edit is a list of `operations`, which an `edit_session` performs on a
`file_buffer` for each file. The whole world is validated before `file_writer` saves anything.

A granted builder's edits of an open zone go to one of the `working_copies`. `publishing` makes a
`review` of that work, and puts it into the zone by `merging`.
"""
