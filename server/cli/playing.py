"""`losttrail serve` and `losttrail connect`."""

import os
import signal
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
    # Until the game runs there is nothing to save, and a KeyboardInterrupt inside a library's
    # import can come out as any other error.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    _fill_closed_streams()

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
    _forget_unread_output()


def _fill_closed_streams() -> None:
    """Or a socket would get a standard stream's number, and libuv aborts on closing those."""
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), "r+"))


def _forget_unread_output() -> None:
    """Python fails the exit of a program whose pipe or terminal has gone, however well it ended."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def connect(host: HostOption = None, port: PortOption = None) -> None:
    """Play in this terminal, with no telnet program."""
    import asyncio

    from server.cli.terminal import play
    from server.settings import read_settings

    settings = read_settings(host=host, port=port)
    asyncio.run(play(settings.host, settings.port))
