"""How long a builder waits for an edit in a very large world, and what players notice of it."""

from collections.abc import AsyncIterator
from statistics import median

import psutil

from benchmarks.characters import ADMIN, character_seeds, store_characters
from benchmarks.game import serving, start_fights
from benchmarks.load import paced_load
from benchmarks.report import ResultRow
from benchmarks.run import RunOptions
from benchmarks.scenarios.fight import check_fighting
from benchmarks.usage import CpuMeter
from benchmarks.worlds import ZONE_ROOMS, write_world

ROUNDS = 9
EDIT_TARGET_MS = 233
EDITS = {
    "A creature's field": ("set {zone}/beast-1 health {number}1", "Changed 1 creature"),
    "A room's name": ("set {zone}/r1 name Room {number}", "Changed 1 room"),
    "A new room, with exits": ("dig up loft", "Added 1 room"),
    "Undo": ("undo", "Removed 1 room"),
}


async def edit(run: RunOptions) -> AsyncIterator[ResultRow]:
    count, data = run.players or 200, run.folder / "data"
    players = character_seeds(count + 1, to_a_room=2, first_room=1)
    volunteer, occupied = players.pop(), 3 + count // 2
    zone = f"z{-(-occupied // ZONE_ROOMS)}"
    rooms = max(run.rooms or 100_000, occupied + 2 * ZONE_ROOMS)
    world = write_world(run.folder / "world", rooms, occupied, oxen=2)
    await store_characters(data, [ADMIN, volunteer, *players])
    async with serving(data, world) as game:
        admin, granted = await game.log_in(ADMIN), await game.log_in(volunteer)
        # The first job waits for the worker to read the world, which it does once.
        await admin.ask("reload check", "Nothing has changed", patience=300)
        await admin.ask(f"goto {zone}/r1", "Exits:")
        await admin.ask(f"grant {volunteer.name} {zone}", "now builds")
        await granted.ask(f"goto {zone}/r1", "unpublished work")
        clients = await game.log_in_all(players)
        await start_fights(clients)
        times: dict[str, list[float]] = {}

        async def build() -> None:
            for number in range(1, ROUNDS + 1):
                for where, builder in (("", admin), (", in a working copy", granted)):
                    for name, (line, answer) in EDITS.items():
                        seconds = await builder.ask(line.format(zone=zone, number=number), answer)
                        times.setdefault(name + where, []).append(seconds)

        workers = [child.pid for child in psutil.Process(game.pids[1]).children()]
        with CpuMeter(workers) as meter:
            replies = await paced_load(clients, build())
        check_fighting(clients)
    yield ResultRow("Rooms", rooms)
    for name, each in times.items():
        yield ResultRow(f"{name}: median", median(each) * 1000, "ms", EDIT_TARGET_MS)
    edits = sum(map(len, times.values()))
    yield ResultRow("The worker's CPU for an edit: mean", meter.cpu / edits * 1000, "ms")
    for row in replies.rows("Players' reply meanwhile"):
        yield row
