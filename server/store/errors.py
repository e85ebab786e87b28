"""How the store fails while a game runs. None of these is a reason to stop the game."""


class StoreUnavailable(Exception):
    """The database cannot be reached just now. The message is the reason, fit to show an admin."""


class DamagedRecord(Exception):
    """One character's rows are malformed. They are left as they are, for an admin to mend."""


class DatabaseMoved(StoreUnavailable):
    """The open file is whole and still takes commits, but a restart would not find it."""
