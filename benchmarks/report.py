"""The table of results: each figure, its target, and whether it met the target."""

import json
import math
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import asdict
from rich.console import Console
from rich.table import Table
from rich.text import Text

from combat.record import Record

MIB = 1024 * 1024


class InvalidRun(Exception):
    """The server did not do the work that was asked of it, so its figures would mislead."""


class ResultRow(Record, frozen=True):
    measure: str
    value: float
    unit: str = ""
    at_most: float | None = None
    at_least: float | None = None
    listed: bool = True
    """Whether the printed table shows the row. The JSON always holds it."""

    @property
    def target(self) -> str:
        if self.at_most is not None:
            return f"<= {format_figure(self.at_most)}"
        return "" if self.at_least is None else f">= {format_figure(self.at_least)}"

    @property
    def missed(self) -> bool:
        too_high = self.at_most is not None and self.value > self.at_most
        return too_high or (self.at_least is not None and self.value < self.at_least)

    @property
    def verdict(self) -> str:
        return "MISSED" if self.missed else "met" if self.target else ""


def format_figure(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def percentile(values: Sequence[float], percent: float) -> float:
    """Return a percentile of the values, by the nearest-rank method."""
    if not values:
        raise InvalidRun("nothing was measured")
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]


def print_table(scenario: str, rows: Sequence[ResultRow]) -> None:
    table = Table(title=scenario, title_justify="left", title_style="bold", box=None)
    for heading in ("Measure", "Figure", "Unit", "Target", "Verdict"):
        table.add_column(heading, justify="right" if heading == "Figure" else "left")
    for row in rows:
        if row.listed or row.missed:
            cells = (row.measure, format_figure(row.value), row.unit, row.target, row.verdict)
            table.add_row(*map(Text, cells), style="red" if row.missed else None)
    Console(width=110).print(table, "")


def write_json(file: Path, results: dict[str, list[ResultRow]], failures: dict[str, str]) -> None:
    scenarios = {
        scenario: [{**asdict(row), "verdict": row.verdict} for row in rows]
        for scenario, rows in results.items()
    }
    file.write_text(json.dumps({"scenarios": scenarios, "failures": failures}, indent=1) + "\n")
