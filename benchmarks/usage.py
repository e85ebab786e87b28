"""Measuring the CPU and memory of other processes, and profiling them."""

import asyncio
import ctypes
import os
import signal
import sys
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path

import psutil

from benchmarks.report import InvalidRun

PROCESSES = ("gateway", "game")

_LIBC = ctypes.CDLL(None)


def installed_program(name: str) -> str:
    """Return the path of a program that is installed beside this Python."""
    return str(Path(sys.executable).with_name(name))


def cpu_seconds(pids: Sequence[int]) -> float:
    """Return the user and system time of all the processes' threads.

    It reads each process's CPU clock, which is far finer than the 10 ms of /proc.
    """
    total, clock = 0.0, ctypes.c_int()
    for pid in pids:
        if _LIBC.clock_getcpuclockid(pid, ctypes.byref(clock)):
            raise InvalidRun(f"process {pid} has ended")
        total += time.clock_gettime(clock.value)
    return total


def stolen_seconds() -> float:
    """Return the CPU time that the virtual machine's host has withheld, per core.

    Past a few percent of a run, it shows in the reply times.
    """
    return float(psutil.cpu_times().steal / (os.cpu_count() or 1))


def resident_bytes(pids: Sequence[int]) -> int:
    return sum(psutil.Process(pid).memory_info().rss for pid in pids)


class CpuMeter:
    """Measures the CPU of each server process, and of the load driver, over a `with` block."""

    def __init__(self, pids: Sequence[int]) -> None:
        self._pids = [*pids, os.getpid()]

    def _read(self) -> list[float]:
        return [time.perf_counter(), *(cpu_seconds([pid]) for pid in self._pids)]

    def __enter__(self) -> "CpuMeter":
        self._before = self._read()
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        if failure is None:
            spent = (now - then for now, then in zip(self._read(), self._before, strict=True))
            self.seconds, *self.cpu_of_each, driver_cpu = spent
            self.cpu = sum(self.cpu_of_each)
            self.server_percent = 100 * self.cpu / self.seconds
            self.driver_percent = 100 * driver_cpu / self.seconds


@asynccontextmanager
async def profiled(pids: Sequence[int], file: Path | None, label: str) -> AsyncIterator[None]:
    """Sample each process with py-spy, into `file` with the label and its name added."""
    async with AsyncExitStack() as stack:
        if file:
            for pid, name in zip(pids, PROCESSES, strict=True):
                output = file.with_stem(f"{file.stem}-{label}-{name}")
                await stack.enter_async_context(_sampled(pid, output))
        yield


@asynccontextmanager
async def _sampled(pid: int, output: Path) -> AsyncIterator[None]:
    form = {".svg": "flamegraph", ".json": "speedscope"}.get(output.suffix, "raw")
    spy = await asyncio.create_subprocess_exec(
        *(
            installed_program("py-spy"),
            "record",
            "--nonblocking",
            "--rate",
            "250",
            "--pid",
            str(pid),
        ),
        *("--format", form, "--output", output),
        stdout=asyncio.subprocess.DEVNULL,
    )
    try:
        yield
    finally:
        with suppress(ProcessLookupError):
            spy.send_signal(signal.SIGINT)
        await spy.wait()
    if spy.returncode:
        raise InvalidRun("py-spy could not sample the server")
