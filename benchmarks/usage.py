"""What other processes use: CPU, memory, and where the time goes."""

import asyncio
import ctypes
import os
import signal
import sys
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import psutil

from benchmarks.report import Unsound

_LIBC = ctypes.CDLL(None)


def program(name: str) -> str:
    """One that is installed beside this Python."""
    return str(Path(sys.executable).with_name(name))


def cpu_seconds(pids: Sequence[int]) -> float:
    """User and system time of all threads. The clock is far finer than the 10 ms of /proc."""
    total, clock = 0.0, ctypes.c_int()
    for pid in pids:
        if _LIBC.clock_getcpuclockid(pid, ctypes.byref(clock)):
            raise Unsound(f"process {pid} has ended")
        total += time.clock_gettime(clock.value)
    return total


def stolen_seconds() -> float:
    """For each core. Past a few percent of a run, it shows in the reply times."""
    return float(psutil.cpu_times().steal / (os.cpu_count() or 1))


def resident_bytes(pids: Sequence[int]) -> int:
    return sum(psutil.Process(pid).memory_info().rss for pid in pids)


class Meter:
    """The server's CPU and the driver's own, over a `with` block."""

    def __init__(self, pids: Sequence[int]) -> None:
        self._pids = pids

    def _read(self) -> tuple[float, float, float]:
        return time.perf_counter(), cpu_seconds(self._pids), cpu_seconds([os.getpid()])

    def __enter__(self) -> "Meter":
        self._before = self._read()
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        if failure is None:
            spent = (now - then for now, then in zip(self._read(), self._before, strict=True))
            self.seconds, self.cpu, driver_cpu = spent
            self.server_percent = 100 * self.cpu / self.seconds
            self.driver_percent = 100 * driver_cpu / self.seconds


@asynccontextmanager
async def profiled(pid: int, file: Path | None, label: str) -> AsyncIterator[None]:
    """Sample the server with py-spy, into `file` with the label added to its name."""
    if file is None:
        yield
        return
    output = file.with_stem(f"{file.stem}-{label}")
    form = {".svg": "flamegraph", ".json": "speedscope"}.get(file.suffix, "raw")
    spy = await asyncio.create_subprocess_exec(
        *(program("py-spy"), "record", "--nonblocking", "--rate", "250", "--pid", str(pid)),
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
        raise Unsound("py-spy could not sample the server")
