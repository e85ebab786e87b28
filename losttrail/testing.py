"""The public fixture for plugins' tests: a whole game on a stepped clock, and players who type."""

from server.socketless_game import SocketlessGame as TestGame
from server.socketless_game import SocketlessPlayer as TestPlayer

__all__ = ["TestGame", "TestPlayer"]
