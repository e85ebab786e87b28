"""Starts a game's process, from whatever code is installed now.

This imports next to nothing, so that the first game loads while the gateway still does.
"""

import os
import socket
import subprocess
import sys
from collections.abc import Mapping
from typing import NamedTuple


class Child(NamedTuple):
    process: subprocess.Popen[bytes]
    """Nothing is written to its standard input, whose closing tells it that the gateway is gone."""
    socket: socket.socket


def start_child(options: Mapping[str, object]) -> Child:
    """`options` are the settings from the command line, None where not given."""
    given = {
        f"LOSTTRAIL_{name.upper()}": str(value)
        for name, value in options.items()
        if value is not None
    }
    # It must find the code where we did, and never in the folder where the server was started.
    path = os.pathsep.join(filter(None, (sys.path[0] or os.curdir, os.environ.get("PYTHONPATH"))))
    ours, theirs = socket.socketpair()
    posix = os.name == "posix"
    with theirs:
        theirs.set_inheritable(True)
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "server.game_process", str(theirs.fileno())],
            env={**os.environ, **given, "PYTHONPATH": path},
            stdin=subprocess.PIPE,
            close_fds=posix,
            pass_fds=[theirs.fileno()] if posix else [],
            # The terminal's signals are the gateway's alone to answer.
            start_new_session=True,
        )
    return Child(process, ours)
