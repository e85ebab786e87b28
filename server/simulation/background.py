"""Running a simulator's task for the game, in processes of their own and at a low priority.

Neither play nor other builders' edits wait for it. The game holds the task only as bytes, so that
it never spends a tick on an arena.
"""

import asyncio
import os
import pickle
import time
import traceback
from collections.abc import Callable
from multiprocessing.connection import Connection
from pathlib import Path

from server.child_processes import SPAWN_CONTEXT, exit_with_parent, interrupts_held, lower_priority
from server.garbage_collection import pace_for_simulation
from server.simulation.cache import CachedJobs
from server.simulation.tasks import TaskResult
from server.simulation.worker_pool import Progress, worker_pool
from world.model.refusal import Refusal

MOST_PROCESSES = 4
SECONDS_BETWEEN_NEWS = 10


async def run_in_background(pickled_task: bytes, cache: Path, progress: Progress) -> TaskResult:
    """Run a task, telling of its progress now and then. Cancelling this ends its processes."""
    pipe, far_end = SPAWN_CONTEXT.Pipe()
    process = SPAWN_CONTEXT.Process(target=_work, args=(far_end, cache), name="simulator")
    with far_end, interrupts_held():
        process.start()
    try:
        await asyncio.to_thread(pipe.send_bytes, pickled_task)
        while isinstance(news := await asyncio.to_thread(pipe.recv), tuple):
            progress(*news)
    except (EOFError, OSError):
        raise Refusal("simulate-process-stopped") from None
    finally:
        process.kill()
    if not isinstance(news, TaskResult):
        raise RuntimeError(news)
    return news


def _work(pipe: Connection, cache: Path) -> None:
    exit_with_parent()
    lower_priority(os.getpid())
    pace_for_simulation()
    try:
        task = pickle.loads(pipe.recv_bytes())
        with worker_pool(MOST_PROCESSES, _now_and_then(pipe.send)) as pool:
            result = task(CachedJobs(cache, pool))
        pipe.send(result)
    except Exception:
        pipe.send(traceback.format_exc())


def _now_and_then(send: Callable[[object], None]) -> Progress:
    last_sent = time.monotonic()

    def progress(stage: str, done: int, total: int) -> None:
        nonlocal last_sent
        if time.monotonic() - last_sent >= SECONDS_BETWEEN_NEWS:
            last_sent = time.monotonic()
            send((stage, done, total))

    return progress
