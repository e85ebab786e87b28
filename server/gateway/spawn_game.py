"""Starts a game's process, from whatever code is installed now.

This imports next to nothing, so that the first game loads while the gateway still does.
"""

import json
import os
import socket
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import NamedTuple, Self

AFTER_CRASH = "--after-crash"


class GameChild(NamedTuple):
    process: subprocess.Popen[bytes]
    """Its standard input brings it one line of options, and then by closing, the gateway's end."""
    socket: socket.socket

    def with_options(self, options: Mapping[str, object]) -> Self:
        """The settings from the command line, None where not given."""
        assert self.process.stdin
        with suppress(OSError):  # It has died already, as the wire will show.
            self.process.stdin.write(json.dumps(options, default=str).encode() + b"\n")
        return self


@cache
def first_child() -> GameChild:
    """Can be called before the command line has even been read."""
    _fill_closed_streams()
    return start_child()


def _fill_closed_streams() -> None:
    """Or a socket would get a standard stream's number, and libuv aborts on closing those."""
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:
            number = os.open(os.devnull, os.O_RDWR)
            os.set_inheritable(number, True)
            setattr(sys, name, os.fdopen(number, "r+"))


def start_child(after_crash: bool = False) -> GameChild:
    # It must find the code where we did, and never in the folder where the server was started.
    path = os.pathsep.join(filter(None, (sys.path[0] or os.curdir, os.environ.get("PYTHONPATH"))))
    ours, theirs = socket.socketpair()
    posix = os.name == "posix"
    with theirs:
        theirs.set_inheritable(True)
        arguments = [str(theirs.fileno()), *([AFTER_CRASH] if after_crash else [])]
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "server.processes.game_process", *arguments],
            env={**os.environ, "PYTHONPATH": path},
            stdin=subprocess.PIPE,
            bufsize=0,
            close_fds=posix,
            pass_fds=[theirs.fileno()] if posix else [],
            # The terminal's signals are the gateway's alone to answer.
            start_new_session=True,
        )
    return GameChild(process, ours)
