"""Does the duties of an init process when the server is the first process of a container.

The kernel gives process 1 no default reaction to signals, and makes it the parent of every orphan.
Left alone, a server there would ignore SIGTERM while it starts, and would collect zombies.
"""

import os
import signal
import sys
from contextlib import suppress


def fork_if_init() -> None:
    """If this is process 1, return in a child, and stay behind to forward signals and reap orphans.

    The parent exits with the child's status once every process has ended, since its own exit would
    kill a game that is still saving.
    """
    if sys.platform != "linux" or os.getpid() != 1:
        return
    forwarded = (signal.SIGHUP, signal.SIGINT, signal.SIGTERM)
    # A blocked signal waits until the handlers are in place, where it would otherwise be dropped.
    earlier_mask = signal.pthread_sigmask(signal.SIG_BLOCK, forwarded)
    if server := os.fork():
        for number in forwarded:
            signal.signal(number, lambda number, _: _signal_if_alive(server, number))
    signal.pthread_sigmask(signal.SIG_SETMASK, earlier_mask)
    if server:
        sys.exit(_reap_all(server))


def _signal_if_alive(pid: int, number: int) -> None:
    with suppress(ProcessLookupError):
        os.kill(pid, number)


def _reap_all(server: int) -> int:
    """Wait until no process is left, and return the server's exit status as a shell gives it."""
    code = 0
    with suppress(ChildProcessError):
        while True:
            pid, status = os.wait()
            if pid == server:
                code = os.waitstatus_to_exitcode(status)
    return code if code >= 0 else 128 - code
