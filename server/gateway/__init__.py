"""The gateway: the process that holds players' sockets and enforces limits on them.

It knows nothing of the game, so connections stay open while the game's process is replaced.
"""
