"""The `losttrail` command. Each verb imports what it needs when it runs, to start quickly."""

import sys

import typer

from server.cli import data, importing, playing, running, simulating, worlds
from server.errors import OperatorError

app = typer.Typer(
    help="Losttrail, a MUD combat server.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


@app.callback()
def _group() -> None:
    pass


app.command()(playing.serve)
app.command()(playing.connect)
app.command()(running.status)
app.command()(running.restart)
app.command()(worlds.new)
app.command()(worlds.check)
app.command()(worlds.schema)
app.command()(simulating.simulate)
app.add_typer(importing.importers, name="import")
app.command()(data.role)
app.command()(data.backup)
app.command()(data.restore)


def main() -> None:
    try:
        app()
    except OperatorError as error:
        print(error, file=sys.stderr)
        sys.exit(error.exit_status)
