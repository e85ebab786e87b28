"""A server with no players: how soon it greets the first, and what it costs to leave running."""

import asyncio
from collections.abc import AsyncIterator
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks.game import serving
from benchmarks.report import MIB, ResultRow
from benchmarks.run import RunOptions
from benchmarks.usage import CpuMeter, profiled, resident_bytes
from benchmarks.worlds import write_world

BIG_WORLD = 12_000


async def start(run: RunOptions) -> AsyncIterator[ResultRow]:
    rooms, peer = run.rooms or BIG_WORLD, run.evennia
    world = write_world(run.folder / "world", rooms)
    yield ResultRow("Shipped world, new database", await seconds_to_prompt(run.folder, None), "s")
    for name, folder, share in (("Shipped", None, 1 / 3), (f"{rooms:,}-room", world, 1)):
        times = [await seconds_to_prompt(run.folder, folder) for _ in range(3)]
        yield ResultRow(f"{name} world", median(times), "s", peer.start * share if peer else None)


async def seconds_to_prompt(folder: Path, world: Path | None) -> float:
    began = perf_counter()
    async with serving(folder / ("data" if world else "shipped-data"), world) as game:
        await game.connect()
        return perf_counter() - began


async def idle(run: RunOptions) -> AsyncIterator[ResultRow]:
    rooms = run.rooms or BIG_WORLD
    async with serving(run.folder / "data", write_world(run.folder / "world", rooms)) as game:
        await asyncio.sleep(2)
        async with profiled(game.pids, run.profile, "idle"):
            with CpuMeter(game.pids) as meter:
                await asyncio.sleep(run.seconds or 30)
        yield ResultRow(
            f"CPU of an empty {rooms:,}-room world", meter.server_percent, "% of a core", 1
        )
        yield ResultRow("Its memory", resident_bytes(game.pids) / MIB, "MiB")
