"""Helpers for worker processes, which inherit no thread, socket or lock, and end with their parent.

Ctrl-C reaches the whole process group, but only the parent should act on it. So a child is started
inside `interrupts_held`, and calls `exit_with_parent` before any work.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker

SPAWN_CONTEXT = multiprocessing.get_context("spawn")
NICENESS = 10


@contextmanager
def interrupts_held() -> Iterator[None]:
    """Block SIGINT during the block, so that a child started in it cannot be interrupted.

    The child inherits the blocked signal, which protects it while it imports. In this process, a
    Ctrl-C is only delayed.
    """
    if sys.platform == "win32":
        yield
        return
    # Starting the tracker unblocks SIGINT, so it must not be left to start with the first child.
    resource_tracker.ensure_running()
    earlier = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, earlier)


def lower_priority(pid: int, wholly: bool = False) -> None:
    """Lower a child's CPU priority, so that it does not slow the game.

    With `wholly`, on Linux, the child gets only CPU time that would otherwise be idle.
    """
    with suppress(OSError):  # A sandbox may forbid either, and the work must go on.
        if sys.platform != "win32":
            os.setpriority(os.PRIO_PROCESS, pid, os.nice(0) + NICENESS)
        if sys.platform == "linux" and wholly:
            os.sched_setscheduler(pid, os.SCHED_IDLE, os.sched_param(0))


def exit_with_parent() -> None:
    """Make this child process ignore Ctrl-C, and exit as soon as its parent does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_wait_for_parent_and_exit, daemon=True).start()


def _wait_for_parent_and_exit() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
