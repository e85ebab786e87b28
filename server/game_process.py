"""Where a game's process begins. The gateway runs this, with the number of the link's socket.

It never outlives the gateway for long: while loading it ends at once, and after that it has a
while to save.
"""

import gc
import os
import socket
import sys
import threading
import time
import traceback

LAST_SAVE_SECONDS = 80


def _end_with_gateway(loaded: threading.Event) -> None:
    os.read(sys.stdin.fileno(), 1)
    if loaded.is_set():
        time.sleep(LAST_SAVE_SECONDS)
    os._exit(1)


def main() -> None:
    gateway = socket.socket(fileno=int(sys.argv[1]))
    gateway.set_inheritable(False)
    loaded = threading.Event()
    threading.Thread(target=_end_with_gateway, args=(loaded,), daemon=True).start()
    # Nearly all that loading makes is kept, so collecting would only slow the start.
    gc.disable()

    from server.errors import OperatorError
    from server.link import frame
    from server.wire import Failed

    try:
        from server import hosting

        host = hosting.load()
    except Exception as error:
        known = isinstance(error, OperatorError)
        reason = str(error) if known else f"The code failed to load:\n{traceback.format_exc()}"
        gateway.sendall(frame([Failed(reason.encode(errors="replace").decode().rstrip())]))
        return
    loaded.set()
    host.run(gateway)


if __name__ == "__main__":
    main()
