"""Hot restart: moving a running game to a new process, which may run newer code."""
