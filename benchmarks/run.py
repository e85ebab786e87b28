"""The options of one run of the benchmarks, and Evennia's figures from the same run."""

from dataclasses import dataclass
from pathlib import Path

from benchmarks.report import ResultRow
from combat.record import Record


class EvenniaFigures(Record, frozen=True):
    """What Evennia measured, in seconds and bytes."""

    look: float
    memory_per_player: float
    start: float
    swing: float

    def rows(self) -> list[ResultRow]:
        return [
            ResultRow("CPU per look", self.look * 1e6, "us"),
            ResultRow("Memory per player", self.memory_per_player / 1024, "KiB"),
            ResultRow("Start to first prompt", self.start, "s"),
            ResultRow("CPU per `resolve_attack`", self.swing * 1e6, "us"),
        ]


@dataclass(frozen=True)
class RunOptions:
    """The options that each scenario is given. A size of None means the scenario's default."""

    folder: Path
    """An empty scratch folder, which is removed after the scenario."""
    players: int | None = None
    seconds: float | None = None
    rooms: int | None = None
    stored: int | None = None
    step: int | None = None
    browsers: int = 10
    """The percent of fighting players who use the page."""
    uniform: bool = False
    """Whether the fighting players are all new warriors, with the same screen and foe."""
    house_rules: bool = True
    scale: float = 1
    profile: Path | None = None
    evennia: EvenniaFigures | None = None
