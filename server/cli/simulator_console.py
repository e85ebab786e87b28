"""Running the simulator's tasks from the command line, and printing their reports."""

import json
import sys
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from pathlib import Path

import typer
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.progress import Progress
from rich.table import Table

from content.catalog.catalog import Catalog
from content.loading.garbage_collector import collector_paused
from content.loading.loader import WorldFiles
from content.loading.world_folder import SHIPPED_WORLD
from content.text.errors import BrokenWorld, EditRefused
from server.errors import OperatorError
from server.settings import read_settings
from server.simulation.cache import CachedJobs, cache_folder
from server.simulation.report_blocks import Bar, Block, LabelledLines, ReportTable
from server.simulation.tasks import SimulatorTask, TaskResult
from server.simulation.worker_pool import worker_pool
from world.model.refusal import Refusal
from world.plugins.transaction import PluginFault

MOST_JOBS = 1024
WIDTH_IN_A_PIPE = 100


def world_files(folder: Path | None) -> tuple[Path, WorldFiles]:
    """Read a world, by default that of the settings. A broken one is an `OperatorError`."""
    folder = read_settings(world=folder).world or SHIPPED_WORLD
    try:
        with collector_paused():
            files = WorldFiles.in_folder(folder)
            _ = files.catalog
    except BrokenWorld as broken:
        raise OperatorError(str(broken)) from None
    return folder, files


@contextmanager
def refusals_as_errors(catalog: Catalog) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise OperatorError(catalog.base.message_text(refusal.message)) from None
    except EditRefused as refusal:
        raise OperatorError(str(refusal)) from None


def run_task(task: SimulatorTask, processes: int | None) -> TaskResult:
    """Run a task, with a progress bar if there is a terminal to show it on."""
    if processes is not None and not 1 <= processes <= MOST_JOBS:
        raise OperatorError(f"--jobs runs from 1 to {MOST_JOBS:,}.")
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        line = bar.add_task("Starting", total=None)

        def show(stage: str, done: int, total: int) -> None:
            bar.update(line, description=stage.capitalize(), completed=done, total=total)

        try:
            with worker_pool(processes, show) as pool:
                return task(CachedJobs(cache_folder(read_settings()), pool))
        except PluginFault as fault:
            raise OperatorError(str(fault)) from None
        except BrokenExecutor:
            raise OperatorError(
                "A worker process was ended from outside, so the run stopped."
            ) from None


def print_result(result: TaskResult, as_json: bool) -> None:
    if as_json:
        typer.echo(json.dumps(result.json, indent=2))
    else:
        print_blocks(result.blocks)


def print_blocks(blocks: list[Block]) -> None:
    width = None if sys.stdout.isatty() else WIDTH_IN_A_PIPE
    text = report_text(blocks, Console(width=width).width)
    encoding = sys.stdout.encoding
    typer.echo(text.encode(encoding, "replace").decode(encoding))


def report_text(blocks: list[Block], width: int) -> str:
    """Lay a report out as plain text. Its words are never read as markup."""
    console = Console(width=width, color_system=None, markup=False, emoji=False, highlight=False)

    def rendered(renderable: RenderableType) -> str:
        with console.capture() as capture:
            console.print(renderable)
        return "\n".join(line.rstrip() for line in capture.get().splitlines())

    def text_of(block: Block) -> str:
        if isinstance(block, ReportTable):
            return rendered(_table(block))
        if isinstance(block, LabelledLines) and block.title:
            return f"{block.title}\n{rendered(Padding(_grid(block), (0, 0, 0, 2)))}".rstrip()
        return rendered(_grid(block)) if isinstance(block, LabelledLines) else block

    return "\n\n".join(filter(None, map(text_of, blocks)))


def _table(block: ReportTable) -> Table:
    table = Table(box=None, pad_edge=False)
    rows = [
        [cell.drawn("█", "·") if isinstance(cell, Bar) else cell for cell in row]
        for row in block.rows
    ]
    for index, heading in enumerate(block.headings):
        is_numeric = index and all(row[index][:1] in "0123456789" for row in rows)
        table.add_column(heading, justify="right" if is_numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(*row)
    return table


def _grid(block: LabelledLines) -> Table:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(no_wrap=True)
    grid.add_column(overflow="fold")
    for label, text in block.rows:
        grid.add_row(label, text)
    return grid
