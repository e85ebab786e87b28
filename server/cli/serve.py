"""`losttrail serve` and `losttrail connect`."""

import os
import sys
from typing import Annotated

import typer

from server.cli.options import DataOption, PluginsOption, WorldOption
from server.errors import OperatorError
from server.gateway.spawn_game import GameChild, first_child, start_child

HostOption = Annotated[
    str | None, typer.Option(metavar="H", help="The address (default: 127.0.0.1).")
]
PortOption = Annotated[int | None, typer.Option(metavar="N", help="The port (default: 4000).")]
TelnetPortOption = Annotated[
    str | None,
    typer.Option(metavar="N", help="The port for plain telnet, or `off` for none (default: 4000)."),
]
WebPortOption = Annotated[
    str | None,
    typer.Option(metavar="N", help="The port for browsers, or `off` for none (default: 4080)."),
]


def serve(
    host: HostOption = None,
    port: TelnetPortOption = None,
    web_port: WebPortOption = None,
    data: DataOption = None,
    world: WorldOption = None,
    plugins: PluginsOption = None,
    adopt_world: Annotated[
        bool,
        typer.Option("--adopt-world", help="Serve data that is of another world with this one."),
    ] = False,
) -> None:
    """Run the game."""
    options: dict[str, object] = {"host": host, "port": port, "web_port": web_port}
    options |= {"data": data, "world": world, "plugins": plugins}
    first = first_child().with_options({**options, "adopt_world": adopt_world or None})

    def start_game(after_crash: bool) -> GameChild:
        """Start a later game's process. `--adopt-world` applies only to the first."""
        return start_child(after_crash).with_options({**options, "adopt_world": False})

    try:
        from server.logs import configure_logging
        from server.processes import gateway_process
        from server.processes.event_loop import run
        from server.settings import read_settings

        settings = read_settings(**options)
        configure_logging(settings.log_level)
    except OperatorError:
        first.process.kill()
        first.process.wait()
        raise
    run(gateway_process.serve(settings, first, start_game))
    _forget_unread_output()


def _forget_unread_output() -> None:
    """Point any standard stream that can no longer be written at the null device.

    Otherwise Python would exit with an error status, however well the server had ended.
    """
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def connect(host: HostOption = None, port: PortOption = None) -> None:
    """Play in this terminal, with no telnet program."""
    import asyncio

    from server.cli.connect_client import play
    from server.settings import read_settings

    settings = read_settings(host=host, port=port)
    if settings.port == "off":
        raise OperatorError("LOSTTRAIL_PORT is off, and `connect` speaks only plain telnet.")
    asyncio.run(play(settings.host, settings.port))
