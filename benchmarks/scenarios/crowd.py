"""A thousand players in one room, all attacking one creature and all seeing every swing."""

import asyncio
from collections.abc import AsyncIterator

from benchmarks.characters import character_seeds, store_characters
from benchmarks.game import SWING_SECONDS, serving, start_fights
from benchmarks.report import ResultRow
from benchmarks.run import RunOptions
from benchmarks.scenarios.fight import LEAST_SHARE_OF_TURNS, check_fighting
from benchmarks.usage import CpuMeter, profiled
from benchmarks.worlds import write_world


async def crowd(run: RunOptions) -> AsyncIterator[ResultRow]:
    count, data = run.players or 1000, run.folder / "data"
    players = character_seeds(count, to_a_room=count)
    await store_characters(data, players)
    async with serving(data, write_world(run.folder / "world", 2, occupied=1, oxen=1)) as game:
        clients = await game.log_in_all(players)
        await start_fights(clients, to_a_room=1)
        await asyncio.sleep(SWING_SECONDS)
        before = sum(client.swings for client in clients)
        async with profiled(game.pids, run.profile, "crowd"):
            with CpuMeter(game.pids) as meter:
                await asyncio.sleep(run.seconds or 20)
        swings = (sum(client.swings for client in clients) - before) / meter.seconds
        check_fighting(clients)
    in_gateway, in_game = (100 * cpu / meter.seconds for cpu in meter.cpu_of_each)
    yield ResultRow(
        "Swings a second", swings, at_least=LEAST_SHARE_OF_TURNS * count / SWING_SECONDS
    )
    yield ResultRow("CPU of the game", in_game, "% of a core", 20)
    yield ResultRow("CPU of the gateway", in_gateway, "% of a core")
    yield ResultRow("Driver CPU", meter.driver_percent, "% of a core")
