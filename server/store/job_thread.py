"""Runs blocking jobs in order on a thread that does not keep the process from exiting.

Python waits for the threads of a ThreadPoolExecutor as it exits, so one that was stuck in a
database would keep the server from ever stopping.
"""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from typing import Any, TypeVar

_Result = TypeVar("_Result")


class JobThread:
    """A daemon thread with a queue of jobs, whose results can be awaited."""

    def __init__(self, name: str) -> None:
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._work, name=name, daemon=True)
        self._thread.start()

    async def run(self, job: Callable[[], _Result]) -> _Result:
        """Run a job on the thread and return its result.

        If the caller is cancelled, a job that has begun still runs to its end.
        """
        answer: Future[_Result] = Future()
        self._jobs.put((job, answer))
        return await asyncio.wrap_future(answer)

    def stop(self, seconds: float) -> bool:
        """End the thread after its queued jobs, and return whether it ended within `seconds`."""
        self._jobs.put(None)
        self._thread.join(seconds)
        return not self._thread.is_alive()

    def _work(self) -> None:
        while entry := self._jobs.get():
            job, answer = entry
            if answer.set_running_or_notify_cancel():
                try:
                    answer.set_result(job())
                except Exception as error:
                    answer.set_exception(error)
            del entry, job, answer  # These would keep a whole batch in memory until the next job.
