"""Child processes, which inherit no thread, socket or lock, and never outlive their parent.

Ctrl-C reaches the whole process group, and is the parent's alone to answer. So a child is started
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
    """A child inherits the hold, which covers it while it imports. Our own Ctrl-C only waits."""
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
    """Lower a child's priority. It still keeps a core to itself, unless it yields `wholly`."""
    with suppress(OSError):  # A sandbox may forbid either, and the work must go on.
        if sys.platform != "win32":
            os.setpriority(os.PRIO_PROCESS, pid, os.nice(0) + NICENESS)
        if sys.platform == "linux" and wholly:
            os.sched_setscheduler(pid, os.SCHED_IDLE, os.sched_param(0))


def exit_with_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_wait_for_parent_and_exit, daemon=True).start()


def _wait_for_parent_and_exit() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
