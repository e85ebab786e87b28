"""The worker process, which does slow jobs on the world's files so that play never waits.

It starts with the first job, inherits no socket or lock, runs at low priority, and ends with the
server however that ends. If it dies, the next job starts another.
"""

import asyncio
import os
import traceback
from collections.abc import Callable, Sequence
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar, cast

import structlog

from content.text.errors import EditRefused, Fault
from server.child_processes import SPAWN_CONTEXT, exit_with_parent, interrupts_held, lower_priority
from world.model.refusal import Refusal

log = structlog.get_logger()

Result = TypeVar("Result")

MOST_FAULTS_SHOWN = 10


class EditRefusal(Refusal):
    """A refusal caused by faults in an edit. Their text is worded by the content layer."""

    faults: Sequence[Fault] = ()

    @classmethod
    def of(cls, faults: Sequence[Fault]) -> "EditRefusal":
        refusal = cls("verbatim", text="\n".join(map(str, faults[:MOST_FAULTS_SHOWN])))
        refusal.faults = faults
        return refusal


class Worker:
    """A handle on the worker process. Callers must run only one job at a time."""

    def __init__(self) -> None:
        self.process: BaseProcess | None = None
        self._pipe: Connection
        self.has_checked = False
        """Whether the worker process has already read and checked the running world."""

    @property
    def is_running(self) -> bool:
        return self.process is not None and self.process.is_alive()

    async def run(self, job: Callable[..., Result], *arguments: object) -> Result:
        """Call a module-level function in the worker process, and return its result.

        If the job refuses, or the process dies, this raises Refusal.
        """
        if not self.is_running:
            self._start()
        try:
            answer = await asyncio.to_thread(_exchange, self._pipe, job, arguments)
        except asyncio.CancelledError:
            self.close()  # This job's late answer must not be taken for the next one's.
            raise
        except (EOFError, OSError):
            self.close()
            log.warning("worker_died", job=job.__name__)
            raise Refusal("worker-died") from None
        if isinstance(answer, Exception):
            raise answer
        return cast(Result, answer)

    def close(self) -> None:
        if self.process:
            self.process.kill()
            self.process = None

    def _start(self) -> None:
        self._pipe, far_end = SPAWN_CONTEXT.Pipe()
        process = SPAWN_CONTEXT.Process(
            target=_serve_jobs, args=(far_end,), name="worker", daemon=True
        )
        with far_end, interrupts_held():
            process.start()
        self.process, self.has_checked = process, False


def run_job(job: Callable[..., object], arguments: tuple[object, ...]) -> object:
    """Run a job, and return its result or an exception that can be sent between processes."""
    try:
        return job(*arguments)
    except EditRefused as refusal:
        return EditRefusal.of(refusal.faults)
    except Refusal as refusal:
        return refusal
    except Exception:
        return RuntimeError(traceback.format_exc())


def _exchange(pipe: Connection, job: Callable[..., object], arguments: tuple[object, ...]) -> Any:
    pipe.send((job, arguments))
    return pipe.recv()


def _serve_jobs(pipe: Connection) -> None:
    exit_with_parent()
    lower_priority(os.getpid())
    try:
        while True:
            pipe.send(run_job(*pipe.recv()))
    except (EOFError, OSError):
        return
