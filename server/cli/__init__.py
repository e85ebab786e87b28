"""The `losttrail` command. Each subcommand imports what it needs when it runs, to start quickly."""

import sys
from typing import Annotated

import typer

from server.cli import control, database, import_world, plugins, serve, simulating, worlds
from server.errors import OperatorError
from server.version import installed_version

app = typer.Typer(
    help="Losttrail, a MUD combat server.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def _print_version(is_wanted: bool) -> None:
    if is_wanted:
        print(f"losttrail {installed_version()}")
        raise typer.Exit


@app.callback()
def _group(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass


app.command()(serve.serve)
app.command()(serve.connect)
app.command()(control.status)
app.command()(control.restart)
app.command()(worlds.new)
app.command()(worlds.check)
app.command()(worlds.schema)
app.command()(plugins.plugins)
app.command()(simulating.simulate)
app.command()(simulating.tune)
app.add_typer(import_world.importers, name="import")
app.command()(database.role)
app.command()(database.backup)
app.command()(database.restore)


def main() -> None:
    try:
        app()
    except OperatorError as error:
        print(error, file=sys.stderr)
        sys.exit(error.exit_status)
