"""Where the installed command begins: before any library loads, so that Ctrl-C is always quiet."""

import sys

INTERRUPTED = 130


def main() -> None:
    try:
        from server import cli

        cli.main()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
