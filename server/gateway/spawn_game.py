"""Starts a game's process, from whatever code is installed now.

This module imports no library, so that the first game can start loading before the gateway has
loaded.
"""

import json
import os
import socket
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Self

AFTER_CRASH = "--after-crash"


@dataclass
class GameChild:
    """A game's process that has just been started, and the gateway's end of the socket to it."""

    process: subprocess.Popen[bytes]
    """The process. It reads one line of options from its standard input.

    When that input closes, it knows that the gateway has ended.
    """
    socket: socket.socket

    def with_options(self, options: Mapping[str, object]) -> Self:
        """Send the process the command line's settings, with None for those not given."""
        assert self.process.stdin
        with suppress(OSError):  # It has died already, as the wire will show.
            self.process.stdin.write(json.dumps(options, default=str).encode() + b"\n")
        return self


@cache
def first_child() -> GameChild:
    """Start the server's first game process, or return it if it has already been started.

    This can be called before the command line has been parsed.
    """
    _fill_closed_streams()
    return start_child()


def _fill_closed_streams() -> None:
    """Open the null device in place of any standard stream that is closed.

    Otherwise a socket could get that stream's number, and libuv aborts on closing those.
    """
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:
            number = os.open(os.devnull, os.O_RDWR)
            os.set_inheritable(number, True)
            setattr(sys, name, os.fdopen(number, "r+"))


def start_child(after_crash: bool = False) -> GameChild:
    """Start a game's process. `after_crash` lets it fall back on the last world that loaded."""
    # It must find the code where we did, and never in the folder where the server was started.
    path = os.pathsep.join(filter(None, (sys.path[0] or os.curdir, os.environ.get("PYTHONPATH"))))
    ours, theirs = socket.socketpair()
    posix = os.name == "posix"
    with theirs:
        theirs.set_inheritable(True)
        arguments = [str(theirs.fileno())]
        if after_crash:
            arguments.append(AFTER_CRASH)
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "server.processes.game_process", *arguments],
            env={**os.environ, "PYTHONPATH": path},
            stdin=subprocess.PIPE,
            bufsize=0,
            close_fds=posix,
            pass_fds=[theirs.fileno()] if posix else [],
            # Only the gateway should receive the terminal's signals.
            start_new_session=True,
        )
    return GameChild(process, ours)
