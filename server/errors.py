"""The failure that the command line shows as one message, with no traceback."""


class OperatorError(Exception):
    """Something that whoever runs the program can put right; the message says what."""
