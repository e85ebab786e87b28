"""`losttrail serve` and `losttrail connect`."""

import sys
from typing import Annotated

import typer

from server.cli.options import DataOption, WorldOption
from server.errors import OperatorError

HostOption = Annotated[
    str | None, typer.Option(metavar="H", help="The address (default: 127.0.0.1).")
]
PortOption = Annotated[int | None, typer.Option(metavar="N", help="The port (default: 4000).")]


def serve(
    host: HostOption = None,
    port: PortOption = None,
    data: DataOption = None,
    world: WorldOption = None,
) -> None:
    """Run the game."""
    from content.loader import SHIPPED_WORLD, BrokenWorld, load_world
    from server import serving
    from server.logs import configure_logging
    from server.settings import read_settings

    if sys.platform == "win32":
        from asyncio import run
    else:
        from uvloop import run

    settings = read_settings(host=host, port=port, data=data, world=world)
    configure_logging(settings.log_level)
    try:
        catalog = load_world(settings.world or SHIPPED_WORLD)
    except BrokenWorld as broken:
        raise OperatorError(str(broken)) from None
    run(serving.serve(settings, catalog))


def connect(host: HostOption = None, port: PortOption = None) -> None:
    """Play in this terminal, with no telnet program."""
    from telnetlib3 import client

    from server.settings import read_settings

    settings = read_settings(host=host, port=port)
    sys.argv[1:] = [settings.host, str(settings.port), "--loglevel", "error"]
    client.main()
