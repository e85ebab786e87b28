"""How long play pauses when a new game takes over a thousand fights."""

import asyncio
from collections.abc import AsyncIterator
from statistics import median
from time import perf_counter

from benchmarks.characters import character_seeds, store_characters
from benchmarks.game import SWING_SECONDS, run_subcommand, serving, start_fights
from benchmarks.load import paced_load
from benchmarks.report import InvalidRun, ResultRow
from benchmarks.run import RunOptions
from benchmarks.scenarios.fight import check_fighting
from benchmarks.worlds import write_world

RESTARTS = 5
PAUSE_TARGET_MS = 500


async def restart(run: RunOptions) -> AsyncIterator[ResultRow]:
    count, data = run.players or 1000, run.folder / "data"
    players, rooms = character_seeds(count, to_a_room=2), (count + 1) // 2
    world = write_world(run.folder / "world", run.rooms or rooms, rooms, oxen=2)
    await store_characters(data, players)
    pauses, times = [], []
    async with serving(data, world) as game:
        clients = await game.log_in_all(players)
        await start_fights(clients)
        for _ in range(RESTARTS):
            old_game, began = game.pids[1], perf_counter()
            replies = await paced_load(clients, run_subcommand("restart", "--data", data))
            times.append(perf_counter() - began)
            pauses.append(max(replies.seconds))
            game.find_processes()
            if game.pids[1:] == [old_game]:
                raise InvalidRun("the same process still plays")
            await paced_load(clients, asyncio.sleep(SWING_SECONDS))
            check_fighting(clients)
    yield ResultRow("Players, all still fighting after each restart", count)
    yield ResultRow(
        f"Pause, as the slowest reply: median of {RESTARTS}", median(pauses) * 1000, "ms"
    )
    yield ResultRow("Pause, as the slowest reply: worst", max(pauses) * 1000, "ms", PAUSE_TARGET_MS)
    yield ResultRow("`losttrail restart`, with the loading before the pause", median(times), "s")
