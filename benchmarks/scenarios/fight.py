"""Thousands of players, each fighting an ox that winds up, and typing every two seconds."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from pathlib import Path
from tempfile import mkdtemp
from time import perf_counter

from benchmarks.browser import BrowserClient
from benchmarks.characters import (
    ADMIN,
    CharacterSeed,
    character_seeds,
    store_characters,
    varied_seeds,
)
from benchmarks.client import LoadClient
from benchmarks.game import SWING_SECONDS, serving, start_fights
from benchmarks.load import FIGHTING_MIX, paced_load
from benchmarks.report import InvalidRun, ResultRow, percentile
from benchmarks.run import RunOptions
from benchmarks.status import ServerStatus, read_status
from benchmarks.usage import PROCESSES, CpuMeter, profiled, resident_bytes
from benchmarks.worlds import write_world

PLAYERS = 10_000
MOST_PLAYERS = 50_000
LEAST_SHARE_OF_TURNS = 0.8
"""The share of possible turns that must be taken. Stuns and fumbles cost a few."""
LONGEST_BETWEEN_WIND_UPS = 40
MOST_CPU = (100, 75)
"""The percent of a core that the gateway and the game may take."""


async def fight(run: RunOptions) -> AsyncIterator[ResultRow]:
    first = run.players or PLAYERS
    if not run.step:
        for row in await _trial(run, first):
            yield row
        return
    held = 0
    for players in range(first, MOST_PLAYERS + 1, run.step):
        rows = await _trial(run, players)
        holds = not any(row.missed for row in rows)
        for row in rows:
            # The search ends at the first size that fails, so that is not a missed target.
            detail = ResultRow(f"{players:,}: {row.measure}", row.value, row.unit)
            yield detail._replace(listed=bool(row.target) or "CPU" in row.measure)
        if not holds:
            break
        held = players
    yield ResultRow("Most players that hold", held, at_least=PLAYERS)


async def prepare(run: RunOptions, count: int) -> tuple[list[CharacterSeed], Path, Path]:
    """Write the world and store the players. Return them, the data folder and the world's."""
    folder, rooms = Path(mkdtemp(dir=run.folder)), 1 + (count + 1) // 2
    players = (character_seeds if run.uniform else varied_seeds)(count, to_a_room=2, first_room=1)
    world = write_world(
        folder / "world",
        run.rooms or rooms,
        rooms,
        oxen=2,
        varied=not run.uniform,
        house_rules=run.house_rules,
    )
    await store_characters(folder / "data", [ADMIN, *players])
    return players, folder / "data", world


async def _trial(run: RunOptions, count: int) -> list[ResultRow]:
    seconds = run.seconds or 60
    players, data, world = await prepare(run, count)
    async with serving(data, world) as game:
        admin = await game.log_in(ADMIN)
        memory_before = resident_bytes(game.pids)
        clients = await game.log_in_all(players, browsers=run.browsers)
        await start_fights(clients)
        await paced_load(clients, asyncio.sleep(min(4, seconds)), mix=FIGHTING_MIX)
        async with profiled(game.pids, run.profile, f"fight-{count}"):
            before = _turns(clients)
            watching = asyncio.create_task(_poll_status(admin, seconds))
            with CpuMeter(game.pids) as meter:
                replies = await paced_load(clients, watching, mix=FIGHTING_MIX)
            swings, wind_ups, guards = (
                (now - then) / meter.seconds
                for now, then in zip(_turns(clients), before, strict=True)
            )
        memory = resident_bytes(game.pids) - memory_before
        check_fighting(clients)
    statuses = watching.result()
    return [
        ResultRow("Players, all still fighting at the end", count),
        ResultRow(
            "Of them, in a browser", sum(isinstance(client, BrowserClient) for client in clients)
        ),
        ResultRow(
            "Turns a second",
            swings + wind_ups + guards,
            at_least=LEAST_SHARE_OF_TURNS * 2 * count / SWING_SECONDS,
        ),
        ResultRow("Of those, wind-ups", wind_ups, at_least=count / LONGEST_BETWEEN_WIND_UPS),
        ResultRow("Of those, guards", guards),
        ResultRow("Commands a second", len(replies.seconds) / meter.seconds),
        *replies.rows("Reply"),
        ResultRow("Tick lateness p99", statuses[-1].lateness_p99 * 1000, "ms", 50),
        ResultRow("Tick lateness worst", statuses[-1].worst_lateness * 1000, "ms", 150),
        ResultRow("Longest pause", replies.longest_pause * 1000, "ms", 150),
        ResultRow("Oldest checkpoint", max(status.checkpoint_age for status in statuses), "s", 2),
        *(
            ResultRow(f"CPU of the {name}", 100 * cpu / meter.seconds, "% of a core", most)
            for name, cpu, most in zip(PROCESSES, meter.cpu_of_each, MOST_CPU, strict=True)
        ),
        ResultRow(
            "Memory per player, with its ox and half a room", memory / count / 1024, "KiB", 45
        ),
        ResultRow("Driver CPU", meter.driver_percent, "% of a core"),
        ResultRow(
            "Driver lag p99, included in replies", percentile(replies.driver_lag, 99) * 1000, "ms"
        ),
    ]


def _turns(clients: Sequence[LoadClient]) -> list[int]:
    counts = ((client.swings, client.wind_ups, client.guards) for client in clients)
    return [sum(kind) for kind in zip(*counts, strict=True)]


def check_fighting(clients: Sequence[LoadClient]) -> None:
    if idle := sum(not client.fighting for client in clients):
        raise InvalidRun(f"{idle} of {len(clients)} players had stopped fighting")


async def _poll_status(admin: LoadClient, seconds: float) -> list[ServerStatus]:
    """Read `status` over and over for that many seconds, and return every reading.

    The interval is out of step with the checkpoints, so that every phase of them is seen.
    """
    deadline, statuses = perf_counter() + seconds, []
    while (left := deadline - perf_counter()) > 0:
        await asyncio.sleep(min(0.7, left))
        statuses.append(await read_status(admin))
    return statuses
