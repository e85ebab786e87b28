"""Times every command, by telnet and by browser, in a crowded square of a big and busy game."""

import asyncio
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

from benchmarks.browser import BrowserClient
from benchmarks.characters import (
    PASSWORD,
    CharacterSeed,
    character_seeds,
    name_of,
    offline_characters,
    store_characters,
)
from benchmarks.client import LoadClient
from benchmarks.game import ServedGame, serving, start_fights
from benchmarks.report import ResultRow
from benchmarks.run import RunOptions
from benchmarks.scenarios.growth import FACTOR, growth_rows, slowest_rows
from benchmarks.scenarios.script import NOT_TIMED, SQUARE, ScriptLine, add_plaza, read_script
from benchmarks.usage import cpu_seconds, profiled
from benchmarks.worlds import ZONE_ROOMS, write_world
from server.store.checkpointer import REST_SECONDS
from server.store.location import DATABASE_FILE

ROUNDS = 3
EXTRAS = ("cat", "dan", "eve")
WATCH_SECONDS = 0.012
"""How long to wait between readings of the server's CPU clock.

That clock moves only on the kernel's tick, so a shorter wait could miss work.
"""
QUIET_SECONDS = 0.0003
"""Less CPU than this in one wait means that the server has finished a command's writes."""


@dataclass
class Timings:
    replies: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    cpu: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))

    def least_cpu(self) -> dict[str, float]:
        """Return each line's lowest CPU time, since fights and checkpoints only add to it."""
        return {label: min(costs) for label, costs in self.cpu.items()}

    def cost(self) -> dict[str, float]:
        """Return each line's cost: the greater of its CPU time and its reply time.

        Work in another process shows only in the reply time, and a broadcast only in the CPU time.
        """
        return {
            label: max(cpu, min(self.replies[label])) for label, cpu in self.least_cpu().items()
        }


async def commands(run: RunOptions) -> AsyncIterator[ResultRow]:
    script = read_script()
    yield ResultRow(
        f"Lines timed (left out: {', '.join(NOT_TIMED)})", len({s.label for s in script} - {""})
    )
    usual, large = await _time(run, script, 1), await _time(run, script, FACTOR)
    for size, timings in (("usual", usual), ("large", large)):
        replies = {label: median(times) for label, times in timings.replies.items()}
        for measure, costs in (("Reply", replies), ("Server CPU", timings.least_cpu())):
            for row in slowest_rows(f"{measure}, {size}", costs):
                yield row._replace(listed=row.listed and size == "large")
    for row in growth_rows(usual.cost(), large.cost()):
        yield row


async def _time(run: RunOptions, script: Sequence[ScriptLine], factor: int) -> Timings:
    fighters, items, online, stored, rooms = (
        max(2, round(usual * run.scale)) * factor
        for usual in (20, 50, run.players or 500, run.stored or 10_000, run.rooms or 10_000)
    )
    oxen, data = max(1, fighters // 10), run.folder / f"data-{factor}"
    crowd = [seed._replace(room=SQUARE) for seed in character_seeds(fighters, 1, "Crowd")]
    others, absent = character_seeds(online, to_a_room=10, first_room=1), offline_characters(stored)
    occupied = 2 + online // 10
    world = write_world(run.folder / f"world-{factor}", rooms, occupied)
    add_plaza(world, oxen, items)
    cast = {"ann": _veteran("Ann")._replace(role="admin"), "bob": _veteran("Bob")}
    extras = [
        {who: _veteran(name_of(number, who.capitalize())) for who in EXTRAS}
        for number in range(2 * ROUNDS)
    ]
    everyone = [*cast.values(), *(seed for each in extras for seed in each.values())]
    await store_characters(data, [*everyone, *crowd, *others, *absent])
    far_zone = f"z{(max(rooms, occupied) - 1) // ZONE_ROOMS}"
    words = {"password": PASSWORD, "absent": absent[-1].name, "far_zone": far_zone}
    timings = Timings()
    async with serving(data, world) as game, _reads_paused(await game.log_in_all(others)):
        fighting = await game.log_in_all(crowd)
        clients: dict[str, LoadClient] = {}
        async with profiled(game.pids, run.profile, f"commands-{factor}"):
            for number, newcomers in enumerate(extras):
                await start_fights(fighting, oxen)
                arriving = newcomers if number % ROUNDS else cast | newcomers
                for who, seed in arriving.items():
                    clients[who] = await game.log_in(seed, browser=number >= ROUNDS)
                words |= {who: seed.name for who, seed in newcomers.items()}
                for step in script:
                    await _wait_for_idle_store(data)
                    await _time_line(game, clients[step.who], step, words, timings)
    return timings


@asynccontextmanager
async def _reads_paused(clients: Sequence[LoadClient]) -> AsyncIterator[None]:
    """Keep these clients from reading their sockets until the block has ended.

    Otherwise the gateway's CPU time would include waking this process and sharing a core with it.
    """
    for client in clients:
        client.transport.pause_reading()
    yield
    for client in clients:
        client.transport.resume_reading()
        await client.ask("", "announcement")


def _veteran(name: str) -> CharacterSeed:
    return CharacterSeed(name, SQUARE, level=10, coins=100_000)


async def _wait_for_idle_store(data: Path) -> None:
    """Wait out the store's pause after its latest commit.

    Otherwise a command that saves would be timed with that pause included.
    """
    committed_at = (data / f"{DATABASE_FILE}-wal").stat().st_mtime
    await asyncio.sleep(max(0, committed_at + REST_SECONDS + WATCH_SECONDS - time.time()))


async def _time_line(
    game: ServedGame, client: LoadClient, step: ScriptLine, words: dict[str, str], timings: Timings
) -> None:
    ask = client.ask_last if step.ends_connection else client.ask
    before = cpu_seconds(game.pids)
    reply = await ask(step.line.format_map(words), step.answer)
    after = cpu_seconds(game.pids)
    for _ in range(500):
        await asyncio.sleep(WATCH_SECONDS)
        earlier, after = after, cpu_seconds(game.pids)
        if after - earlier < QUIET_SECONDS:
            break
    if step.label:
        label = f"{step.label} (browser)" if isinstance(client, BrowserClient) else step.label
        timings.replies[label].append(reply)
        timings.cpu[label].append(after - before)
