"""The reply times of fighting players during mass logins, a backup, a reload or a simulation."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable

from benchmarks.characters import ADMIN, character_seeds, offline_characters, store_characters
from benchmarks.game import run_subcommand, serving, start_fights
from benchmarks.load import paced_load
from benchmarks.report import ResultRow
from benchmarks.run import RunOptions
from benchmarks.scenarios.fight import check_fighting
from benchmarks.usage import CpuMeter, profiled
from benchmarks.worlds import ZONE_ROOMS, write_world


async def disturb(run: RunOptions) -> AsyncIterator[ResultRow]:
    count, rooms, stored = run.players or 1000, run.rooms or 10_000, run.stored or 10_000
    players, data = character_seeds(count, to_a_room=2, first_room=1), run.folder / "data"
    crowd = [
        seed._replace(real_hash=True)
        for seed in character_seeds(max(1, round(200 * run.scale)), 10, "New", 2 + count // 2)
    ]
    occupied = 3 + count // 2 + len(crowd) // 10
    rooms = max(rooms, occupied + 200)
    world = write_world(run.folder / "world", rooms, occupied, oxen=2)
    beast = f"z{-(-occupied // ZONE_ROOMS)}/beast-4"
    await store_characters(data, [ADMIN, *players, *crowd, *offline_characters(stored)])
    async with serving(data, world) as game:
        admin = await game.log_in(ADMIN)
        clients = await game.log_in_all(players)
        await start_fights(clients)
        write_world(world, rooms, occupied, oxen=2, edition="second")
        events: dict[str, Callable[[], Awaitable[object]]] = {
            "Nothing": lambda: asyncio.sleep(run.seconds or 5),
            f"{len(crowd)} logins at once": lambda: asyncio.gather(*map(game.log_in, crowd)),
            f"Backup of {stored:,} characters": lambda: run_subcommand(
                "backup", run.folder / "backup", "--data", data
            ),
            f"Reload of {rooms:,} changed rooms": lambda: admin.ask("reload", "Reloaded"),
            "Simulate in the game": lambda: admin.ask(f"simulate {beast} sweep", "Health lost"),
        }
        for number, (name, event) in enumerate(events.items()):
            async with profiled(game.pids, run.profile, f"disturb-{number}"):
                with CpuMeter(game.pids) as meter:
                    replies = await paced_load(clients, event())
            yield ResultRow(f"{name}: took", meter.seconds, "s")
            for row in replies.rows(f"{name}: others' reply"):
                yield row._replace(listed="p50" not in row.measure)
        await admin.ask("look", "second edition", patience=5)
        check_fighting(clients)
