"""The errors that the command line shows as one message, with no traceback."""


class OperatorError(Exception):
    """A failure that the server's operator can put right. The message says what is wrong."""

    exit_status = 1


class StoppedUnsaved(OperatorError):
    """The server stopped as it was told to, but the database did not take its last save."""

    exit_status = 3
    """A distinct status, so that a service manager can leave the server stopped."""
