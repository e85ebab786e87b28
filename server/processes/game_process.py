"""The entry point of a game's process. The gateway runs it with the number of the wire's socket.

The process never outlives the gateway for long. If the gateway ends while this is loading, it exits
at once, and after loading it has `LAST_SAVE_SECONDS` to save.

A running gateway of an earlier release starts this module by name, so it must not be renamed.
"""

import json
import os
import socket
import sys
import threading
import time
import traceback
from queue import SimpleQueue

from server.garbage_collection import pause_for_loading

LAST_SAVE_SECONDS = 80


def _detach_standard_input() -> int:
    """Put the null device in place of the pipe from the gateway, and return the pipe's new number.

    Workers inherit standard input. On Windows they hang as they start if a thread is reading it.
    """
    pipe = os.dup(sys.stdin.fileno())
    null = os.open(os.devnull, os.O_RDONLY)
    os.dup2(null, sys.stdin.fileno())
    os.close(null)
    return pipe


def _read_options_and_exit_with_gateway(
    pipe: int, options: SimpleQueue[bytes], loaded: threading.Event
) -> None:
    # The read is unbuffered, because a thread that waits inside a buffer would hold up the exit.
    line = b""
    while data := os.read(pipe, 1 << 16):
        line += data
        if line.endswith(b"\n"):
            options.put(line)
    if loaded.is_set():
        time.sleep(LAST_SAVE_SECONDS)
    os._exit(1)


def main() -> None:
    gateway = socket.socket(fileno=int(sys.argv[1]))
    gateway.set_inheritable(False)
    options: SimpleQueue[bytes] = SimpleQueue()
    loaded = threading.Event()
    threading.Thread(
        target=_read_options_and_exit_with_gateway,
        args=(_detach_standard_input(), options, loaded),
        daemon=True,
    ).start()
    pause_for_loading()

    from server.errors import OperatorError
    from server.gateway.spawn_game import AFTER_CRASH
    from server.wire import Failed
    from server.wire_framing import frame

    try:
        from server.processes import game_host

        host = game_host.load(json.loads(options.get()), after_crash=AFTER_CRASH in sys.argv)
    except Exception as error:
        known = isinstance(error, OperatorError)
        reason = str(error) if known else f"The code failed to load:\n{traceback.format_exc()}"
        gateway.sendall(frame([Failed(reason.encode(errors="replace").decode().rstrip())]))
        return
    loaded.set()
    host.run(gateway)


if __name__ == "__main__":
    main()
