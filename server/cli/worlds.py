"""The verbs that work on a world's folder: `new`, `check` and `schema`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from server.cli.options import JsonOption

_COUNTS = ("zones", "rooms", "creatures", "items")


def check(
    world: Annotated[
        Path | None,
        typer.Argument(metavar="[WORLD]", help="The world folder (default: the shipped world)."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Report every fault in a world. Exits with 1 on errors, and 0 on warnings alone."""
    from content.checker import check_world
    from content.loader import SHIPPED_WORLD
    from content.phrases import counted
    from server.settings import read_settings

    report = check_world(read_settings(world=world).world or SHIPPED_WORLD)
    counts = {kind: getattr(report, kind) for kind in _COUNTS}
    errors, warnings = [*map(str, report.errors)], [*map(str, report.warnings)]
    if as_json:
        typer.echo(json.dumps({**counts, "errors": errors, "warnings": warnings}, indent=2))
    else:
        for error in errors:
            typer.echo(error)
        for warning in report.warnings:
            typer.echo(warning._replace(message=f"warning: {warning.message}"))
        sizes = ", ".join(counted(count, kind[:-1]) for kind, count in counts.items())
        verdict = f"{counted(len(errors), 'error')}, {counted(len(warnings), 'warning')}"
        typer.secho(f"{sizes}: {verdict}.", fg="red" if errors else "green")
    raise typer.Exit(1 if errors else 0)
