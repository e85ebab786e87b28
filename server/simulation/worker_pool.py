"""Running the simulator's jobs on every core."""

import multiprocessing
import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from server.child_processes import SPAWN_CONTEXT, exit_with_parent, interrupts_held
from server.garbage_collection import pace_for_simulation
from world.simulation.runner.sampling import LONG_STAGES

SECONDS_BEFORE_WORKERS = 0.3
"""Work that is done by then needs no workers, which take longer than that to start."""

Progress = Callable[[str, int, int], None]
"""It is told the stage of the work, how many of that stage's jobs are done, and of how many."""


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


@dataclass
class WorkerPool:
    """A `JobRunner` that begins in this process, and starts workers if the work goes on."""

    processes: int
    progress: Progress
    executor: ProcessPoolExecutor | None = None
    seconds_worked: float = 0

    def __call__(self, stage: str, jobs: Sequence[Callable[[], Any]], /) -> list[Any]:
        results: list[Any] = []
        self.progress(stage, 0, len(jobs))
        while len(results) < len(jobs) and not self._needs_workers(stage, len(jobs) - len(results)):
            start = time.perf_counter()
            results.append(jobs[len(results)]())
            self.seconds_worked += time.perf_counter() - start
            self.progress(stage, len(results), len(jobs))
        if len(results) == len(jobs):
            return results

        self.executor = self.executor or ProcessPoolExecutor(
            self.processes, SPAWN_CONTEXT, _start_worker
        )
        with interrupts_held():  # The executor starts its workers as it is given jobs.
            futures = [self.executor.submit(job) for job in jobs[len(results) :]]
        for done, future in enumerate(as_completed(futures), len(results) + 1):
            future.result()  # A job that has failed ends the work at once.
            self.progress(stage, done, len(jobs))
        return results + [future.result() for future in futures]

    def _needs_workers(self, stage: str, jobs_left: int) -> bool:
        if self.executor:
            return True
        is_long = stage in LONG_STAGES or self.seconds_worked > SECONDS_BEFORE_WORKERS
        return is_long and self.processes > 1 and jobs_left > 1


def _start_worker() -> None:
    exit_with_parent()
    pace_for_simulation()


@contextmanager
def worker_pool(processes: int | None, progress: Progress) -> Iterator[WorkerPool]:
    """Give a pool of up to this many workers, which all end with the block, even in mid-job."""
    pool = WorkerPool(min(processes or usable_cores(), usable_cores()), progress)
    others = multiprocessing.active_children()
    try:
        yield pool
    finally:
        if pool.executor:
            for child in multiprocessing.active_children():
                if child not in others:
                    child.kill()
            pool.executor.shutdown(cancel_futures=True)
