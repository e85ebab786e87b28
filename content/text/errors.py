"""What is wrong with a world, where it is, and the likely mend."""

from collections.abc import Iterable
from typing import NamedTuple

LONGEST_QUOTATION = 70


class ContentError(NamedTuple):
    file: str
    """Within the world's folder, as in `zones/cellar.yaml`."""
    line: int
    message: str

    def __str__(self) -> str:
        # A file may hold anything, and a message goes to terminals.
        text = f"{self.file}:{self.line}: {self.message}"
        return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


class BrokenWorld(Exception):
    """Every fault of every file, in order of file and line."""

    def __init__(self, faults: Iterable[ContentError]) -> None:
        self.errors = sorted(set(faults))
        super().__init__(self.errors)

    def __str__(self) -> str:
        return "\n".join(map(str, self.errors))


class EditRefused(Exception):
    """Its text tells the builder why. Nothing was written."""


def quoted(value: object) -> str:
    text = str(value)
    return f"`{text}`" if len(text) <= LONGEST_QUOTATION else f"`{text[:LONGEST_QUOTATION]}...`"
