"""Memory per player, and whether it stays flat while half of them fight and half come and go."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from statistics import median
from time import perf_counter

from benchmarks.characters import CharacterSeed, character_seeds, store_characters
from benchmarks.game import ServedGame, serving, start_fights
from benchmarks.load import PACE_SECONDS, paced_load
from benchmarks.report import MIB, ResultRow
from benchmarks.run import RunOptions
from benchmarks.scenarios.fight import check_fighting
from benchmarks.usage import profiled, resident_bytes
from benchmarks.worlds import NO_BLEEDING, write_world

SAMPLES = 100
VISIT = (
    ("look", "Exits:"),
    ("remove cap", "You take off"),
    ("say Only passing through.", 'You say, "'),
    ("wear cap", "You put on"),
    ("score", "Experience"),
)


async def memory(run: RunOptions) -> AsyncIterator[ResultRow]:
    half, seconds = max(2, (run.players or 1000) // 2), run.seconds or 900
    fighters, rooms = character_seeds(half, to_a_room=2), (half + 1) // 2
    # Far more names than are ever online, so that anything kept by name shows.
    stored = max(run.stored or 100 * half, 4 * half)
    visitors = [
        seed._replace(room=fighters[number % half].room)
        for number, seed in enumerate(character_seeds(stored, 1, "Guest"))
    ]
    world = write_world(run.folder / "world", run.rooms or rooms, rooms, oxen=2)
    with (world / "world.yaml").open("a") as heading:
        heading.write(NO_BLEEDING)
    await store_characters(run.folder / "data", [*fighters, *visitors])
    async with serving(run.folder / "data", world) as game:
        clients = [await game.log_in(fighters[0])]
        before = resident_bytes(game.pids)
        clients += await game.log_in_all(fighters[1:])
        await start_fights(clients)
        queue, deadline = deque(visitors), perf_counter() + seconds
        stay = min(len(VISIT) * PACE_SECONDS, seconds / 4)
        sampling = asyncio.create_task(_sample(game.pids, seconds))
        doors = asyncio.gather(
            *(_come_and_go(game, queue, stay * door / half, stay, deadline) for door in range(half))
        )
        async with profiled(game.pids, run.profile, "memory"):
            await paced_load(clients, asyncio.gather(sampling, doors))
        check_fighting(clients)
    samples, quarter = sampling.result(), SAMPLES // 4
    early, late = median(samples[quarter : 2 * quarter]), median(samples[-quarter:])
    yield ResultRow(f"Visits in {seconds:g} s, ended by `quit` or a lost link", sum(doors.result()))
    yield ResultRow(
        f"Memory per player, {2 * half:,} online", (late - before) / half / 2048, "KiB", 45
    )
    yield ResultRow("Memory in the second quarter", early / MIB, "MiB")
    yield ResultRow("Memory in the last quarter", late / MIB, "MiB")
    yield ResultRow("Growth between them", 100 * (late / early - 1), "%", 2)


async def _sample(pids: list[int], seconds: float) -> list[int]:
    samples = []
    for _ in range(SAMPLES):
        await asyncio.sleep(seconds / SAMPLES)
        samples.append(resident_bytes(pids))
    return samples


async def _come_and_go(
    game: ServedGame, queue: deque[CharacterSeed], delay: float, stay: float, deadline: float
) -> int:
    await asyncio.sleep(delay)
    visits = 0
    while perf_counter() < deadline:
        seed = queue.popleft()
        client = await game.log_in(seed, gmcp=visits % 4 == 0)
        for line, answer in VISIT:
            await asyncio.sleep(stay / len(VISIT))
            await client.ask(line, answer)
        visits += 1
        if visits % 2:
            await client.ask_last("quit", "Goodbye")
        game.hang_up(client)
        queue.append(seed)
    return visits
