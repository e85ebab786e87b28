"""One ordinary player among clients that misbehave, under a memory cap and the default rates.

Only the limits on connections are raised, so that loopback can stand for many addresses.
"""

import asyncio
import random
import socket
from collections.abc import AsyncIterator
from time import perf_counter
from typing import NamedTuple

from benchmarks.browser import BINARY, SUBSCRIBE, TEXT, frame
from benchmarks.characters import Seat, seats, store_characters
from benchmarks.game import MANY_FROM_ONE_ADDRESS, Game, serving
from benchmarks.load import paced
from benchmarks.report import MIB, Row
from benchmarks.run import Run
from benchmarks.usage import Meter, profiled, resident_bytes
from benchmarks.worlds import write_world

MEMORY_CAP = 512 * MIB
CHUNK = 16 * 1024
WITNESSES = 20
WITNESS_PACE_SECONDS = 0.2
# The kernel holds megabytes before the server's own limit is reached, so ask for a great deal.
LONG_REPLIES = (
    (b"say " + b"word " * 380 + b"\r\n") * 30 + b"alias zz " + b"history;" * 7 + b"history\r\n"
)


class Abuse(NamedTuple):
    name: str
    opening: bytes
    repeated: bytes
    reads: bool = True
    browser: bool = False


ABUSES = (
    Abuse("Commands", b"", b"look\r\n" * (CHUNK // 6)),
    Abuse("Never reading", LONG_REPLIES, b"zz\r\n" * 5, reads=False),
    Abuse("Endless line", b"", b"a" * CHUNK),
    Abuse("Endless subnegotiation", b"\xff\xfa\xc9", b"a" * CHUNK),
    Abuse("Noise", b"", random.Random(1).randbytes(CHUNK)),
    Abuse("Browser: commands", b"", frame(BINARY, b"look\r\n") * (CHUNK // 12), browser=True),
    Abuse(
        "Browser: never reading",
        frame(BINARY, LONG_REPLIES),
        frame(BINARY, b"zz\r\n" * 5),
        reads=False,
        browser=True,
    ),
    Abuse("Browser: empty frames", b"", frame(TEXT, b"") * (CHUNK // 6), browser=True),
    Abuse("Browser: asking for the full state", b"", SUBSCRIBE * 100, browser=True),
    Abuse("Browser: noise", b"", random.Random(2).randbytes(CHUNK), browser=True),
)


async def flood(run: Run) -> AsyncIterator[Row]:
    each, seconds = max(1, (run.players or 100) // len(ABUSES)), run.seconds or 60
    witnesses = seats(WITNESSES, to_a_room=2)
    abusers = seats(each * len(ABUSES), 10, "Pest", first_room=WITNESSES)
    rooms = WITNESSES + len(abusers)
    world = write_world(run.folder / "world", rooms, occupied=rooms)
    await store_characters(run.folder / "data", [*witnesses, *abusers])
    async with serving(run.folder / "data", world, MANY_FROM_ONE_ADDRESS, MEMORY_CAP) as game:
        clients = await game.log_in_all(witnesses, browsers=50)
        before, lines_before = resident_bytes(game.pids), _log_lines(game)
        deadline = perf_counter() + seconds
        peak = asyncio.create_task(_peak_memory(game.pids, deadline))
        abusing = asyncio.gather(
            *(
                _misbehave(game, seat, ABUSES[number // each], deadline)
                for number, seat in enumerate(abusers)
            )
        )
        async with profiled(game.pids, run.profile, "flood"):
            with Meter(game.pids) as meter:
                replies = await paced(clients, asyncio.gather(abusing, peak), WITNESS_PACE_SECONDS)
        lines = _log_lines(game) - lines_before
    for number, abuse in enumerate(ABUSES):
        sent, drops = map(sum, zip(*abusing.result()[number * each :][:each], strict=True))
        yield Row(
            f"{abuse.name}, {each} clients, dropped {drops} times: offered", sent / MIB, "MiB"
        )
    for row in replies.rows("Others' reply"):
        yield row
    yield Row("Memory before", before / MIB, "MiB")
    yield Row("Memory at its peak", peak.result() / MIB, "MiB", MEMORY_CAP / MIB)
    yield Row("Memory per abuser", (peak.result() - before) / len(abusers) / MIB, "MiB", 1)
    yield Row("Log lines", lines, at_most=1000 * (1 + seconds // 60))
    yield Row("Server CPU", meter.server_percent, "% of a core")
    yield Row("Driver CPU", meter.driver_percent, "% of a core")


async def _misbehave(game: Game, seat: Seat, abuse: Abuse, deadline: float) -> tuple[int, int]:
    """Logs in again whenever it is dropped. Returns the bytes sent, and how often that was."""
    sent = drops = 0
    while perf_counter() < deadline:
        client = await game.log_in(seat, browser=abuse.browser)
        transport = client.transport
        if not abuse.reads:
            link = transport.get_extra_info("socket")
            link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            transport.pause_reading()
        transport.write(abuse.opening)
        while perf_counter() < deadline and not transport.is_closing():
            if not transport.get_write_buffer_size():
                transport.write(abuse.repeated)
                sent += len(abuse.repeated)
            await asyncio.sleep(0.05)
        drops += transport.is_closing()
        game.hang_up(client)
    return sent, drops


async def _peak_memory(pids: list[int], deadline: float) -> int:
    peak = 0
    while perf_counter() < deadline:
        await asyncio.sleep(0.1)
        peak = max(peak, resident_bytes(pids))
    return peak


def _log_lines(game: Game) -> int:
    return game.log.read_bytes().count(b"\n")
