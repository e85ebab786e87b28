"""What one run of the benchmarks was asked for."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from benchmarks.report import Row


class EvenniaFigures(NamedTuple):
    """In seconds and bytes."""

    look: float
    memory_per_player: float
    start: float
    swing: float

    def rows(self) -> list[Row]:
        return [
            Row("CPU per look", self.look * 1e6, "us"),
            Row("Memory per player", self.memory_per_player / 1024, "KiB"),
            Row("Start to first prompt", self.start, "s"),
            Row("CPU per `resolve_attack`", self.swing * 1e6, "us"),
        ]


@dataclass(frozen=True)
class RunOptions:
    """A size that is None is the scenario's own."""

    folder: Path
    """Empty, and removed after the scenario."""
    players: int | None = None
    seconds: float | None = None
    rooms: int | None = None
    stored: int | None = None
    step: int | None = None
    browsers: int = 10
    """The percent of fighting players who use the page."""
    scale: float = 1
    profile: Path | None = None
    evennia: EvenniaFigures | None = None
