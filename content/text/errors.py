"""The errors that builders read: what is wrong in a world's files, and on which line."""

from collections.abc import Iterable
from typing import Literal

from combat.record import Record

LONGEST_QUOTATION = 70


ErrorKind = Literal["missing-field", "unknown-field", "unknown-id", "other"]
"""What sort of mistake an error reports, so that a command can add advice that fits it."""


class ContentError(Record, frozen=True, order=True):
    """An error or a warning about one line of one of a world's files."""

    file: str
    """The path within the world's folder, such as `zones/cellar.yaml`."""
    line: int
    message: str
    kind: ErrorKind = "other"

    def __str__(self) -> str:
        # The message may quote the file and is printed on terminals, so escape control characters.
        text = f"{self.file}:{self.line}: {self.message}"
        return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


class BrokenWorld(Exception):
    """Raised when a world cannot be loaded. Holds every error, in order of file and line."""

    def __init__(self, errors: Iterable[ContentError]) -> None:
        self.errors = sorted(set(errors))
        super().__init__(self.errors)

    def __str__(self) -> str:
        return "\n".join(map(str, self.errors))


class MissingFieldError(ValueError):
    """Raised by a validator when one field cannot be used without another."""


class EditRefused(Exception):
    """Raised when an in-game edit is rejected before anything is written. The text says why."""

    def __init__(self, text: str, kinds: Iterable[ErrorKind] = ()) -> None:
        super().__init__(text)
        self.kinds = frozenset(kinds)


def quoted(value: object) -> str:
    """Return a value in backticks for an error message, shortened if it is long."""
    text = str(value)
    return f"`{text}`" if len(text) <= LONGEST_QUOTATION else f"`{text[:LONGEST_QUOTATION]}...`"
