"""The entry point of the `losttrail` command.

It runs before any library is imported, so that Ctrl-C never prints a traceback.
"""

import signal
import sys

INTERRUPTED = 130


def main() -> None:
    try:
        if sys.argv[1:2] == ["serve"]:
            # Until the game runs there is nothing to save, and a KeyboardInterrupt inside a
            # library's import can come out as any other error.
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            from server.container_init import fork_if_init
            from server.gateway.spawn_game import first_child

            fork_if_init()
            first_child()  # The game's process takes the longest to load, so it gets a head start.

        from server import cli

        cli.main()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
