"""The failure that the command line shows as one message, with no traceback."""


class OperatorError(Exception):
    """Something that whoever runs the program can put right; the message says what."""

    exit_status = 1


class StoppedUnsaved(OperatorError):
    """The server stopped as it was told to, but the database did not take its last save."""

    exit_status = 3
    """Its own, so that a service manager can tell this stop from a failure and leave it stopped."""
