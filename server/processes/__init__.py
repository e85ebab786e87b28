"""The entry points and main loops of the two processes of `losttrail serve`: gateway and game."""
