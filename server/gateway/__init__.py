"""The process that holds the sockets. It knows clients and limits, and nothing of the game."""
