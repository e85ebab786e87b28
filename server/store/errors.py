"""The errors that the store raises while a game runs. None of them stops the game."""


class StoreUnavailable(Exception):
    """The database cannot be reached just now. The message is the reason, fit to show an admin."""


class DamagedRecord(Exception):
    """One character's rows are malformed. They are left as they are, for an admin to repair."""


class DatabaseMoved(StoreUnavailable):
    """The open database file still takes commits, but a restart would not find it."""
