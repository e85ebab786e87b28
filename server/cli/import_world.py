"""The `import` subcommands, which turn another game's files into a world."""

import shlex
from pathlib import Path
from typing import Annotated, Literal

import typer

from server.errors import OperatorError

importers = typer.Typer(help="Convert another game's files into a world.", no_args_is_help=True)


@importers.command()
def circle(
    source: Annotated[Path, typer.Argument(metavar="SRC", help="The game's lib/world folder.")],
    destination: Annotated[Path, typer.Argument(metavar="DEST", help="A new folder.")],
    base: Annotated[
        Literal["fantasy", "core"], typer.Option(help="The base; with core, nothing is magical.")
    ] = "fantasy",
) -> None:
    """Convert a CircleMUD 3 or tbaMUD world."""
    from rich.console import Console
    from rich.progress import Progress

    from content.tools.circle.importer import SUMMARY_FILE, import_circle
    from content.tools.circle.scanner import ImportFailed

    try:
        with Progress(console=Console(stderr=True)) as progress:
            report = import_circle(
                source,
                destination,
                lambda steps, stage: progress.track(steps, description=stage) if steps else steps,
                base,
            )
    except ImportFailed as fault:
        raise OperatorError(f"{fault}\nNothing was imported.") from None
    typer.echo(f"\n{report.summary()}")
    typer.echo(f"{destination / SUMMARY_FILE} lists the records behind each count.")
    typer.echo(f"To play: losttrail serve --world {shlex.quote(str(destination))}")
