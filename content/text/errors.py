"""The errors that builders read: what is wrong in a world's files, and on which line."""

from collections.abc import Iterable
from typing import Literal

from combat.record import Record

LONGEST_QUOTATION = 70


ErrorKind = Literal[
    "missing-field",
    "unknown-field",
    "unknown-id",
    "forbidden",
    "conflict",
    "changed-on-disk",
    "other",
]
"""What sort of mistake an error reports, so that a command can add advice that fits it."""


class ContentError(Record, frozen=True, order=True):
    """An error or a warning about one line of one of a world's files."""

    file: str
    """The path within the world's folder, such as `zones/cellar.yaml`."""
    line: int
    message: str
    kind: ErrorKind = "other"
    path: str = ""
    """The dotted path from the top of the file, such as `creatures.rat.loot.1`, if it is known."""

    def __str__(self) -> str:
        return _printable(f"{self.file}:{self.line}: {self.message}")


class Fault(Record, frozen=True):
    """An error or a warning about an edit, with the definition and the field that it concerns."""

    message: str
    problem: ErrorKind = "other"
    kind: str = ""
    """The definition's kind, such as `creature`. It and `id` are empty if none is concerned."""
    id: str = ""
    path: str = ""
    """The field's dotted path within the definition, such as `loot.1.chance`."""
    place: str = ""
    """The file and line, such as `zones/cellar.yaml:12`, if they are known."""

    def __str__(self) -> str:
        return _printable(f"{self.place}: {self.message}" if self.place else self.message)


def _printable(text: str) -> str:
    """Escape control characters, since a message may quote a file and is printed on terminals."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


class BrokenWorld(Exception):
    """Raised when a world cannot be loaded. Holds every error, in order of file and line."""

    def __init__(self, errors: Iterable[ContentError]) -> None:
        self.errors = sorted({str(error): error for error in errors}.values())
        super().__init__(self.errors)

    def __str__(self) -> str:
        return "\n".join(map(str, self.errors))


class MissingFieldError(ValueError):
    """Raised by a validator when one field cannot be used without another."""


class EditRefused(Exception):
    """Raised when an edit is rejected before anything is written. Its faults say why."""

    def __init__(self, why: str | Iterable[Fault], problem: ErrorKind = "other") -> None:
        self.faults = [Fault(why, problem)] if isinstance(why, str) else list(why)
        super().__init__("\n".join(map(str, self.faults)))


def quoted(value: object) -> str:
    """Return a value in backticks for an error message, shortened if it is long."""
    text = str(value)
    return f"`{text}`" if len(text) <= LONGEST_QUOTATION else f"`{text[:LONGEST_QUOTATION]}...`"
