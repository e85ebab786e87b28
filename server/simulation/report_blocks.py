"""The parts of a report, which the command line and the game each lay out in their own way."""

from collections.abc import Sequence
from dataclasses import dataclass

BAR_WIDTH = 20


@dataclass(frozen=True)
class Bar:
    """A cell of a table that draws a share as a length."""

    share: float

    def drawn(self, full: str, empty: str) -> str:
        return (full * round(self.share * BAR_WIDTH)).ljust(BAR_WIDTH, empty)


@dataclass(frozen=True)
class ReportTable:
    headings: Sequence[str]
    rows: Sequence[Sequence[str | Bar]]


@dataclass(frozen=True)
class LabelledLines:
    """Lines that each start with a label, and wrap under their own text."""

    rows: Sequence[tuple[str, str]]
    title: str = ""


Block = str | ReportTable | LabelledLines
"""A blank line goes between two blocks."""
