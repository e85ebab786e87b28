"""Where the installed command begins: before any library loads, so that Ctrl-C is always quiet."""

import sys

INTERRUPTED = 130


def main() -> None:
    try:
        if sys.argv[1:2] == ["serve"]:
            from server.gateway.spawn_game import first_child

            first_child()  # The game's process takes the longest to load, so it gets a head start.

        from server import cli

        cli.main()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
