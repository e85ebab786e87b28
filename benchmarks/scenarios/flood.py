"""One ordinary player among clients that misbehave, under a memory cap and the default limits.

Every ten clients share one of loopback's addresses.
"""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import suppress
from math import ceil
from time import perf_counter

from benchmarks.characters import Seat, seats, store_characters
from benchmarks.client import HOST, LoadClient
from benchmarks.game import ServedGame, serving
from benchmarks.load import paced
from benchmarks.report import MIB, Row
from benchmarks.run import RunOptions
from benchmarks.scenarios.abuses import ABUSES, IN_THE_CROWD, KNOCKS, VICTIM, Abuse, Knock
from benchmarks.usage import Meter, profiled, resident_bytes
from benchmarks.worlds import room_id, write_world

MEMORY_CAP = 512 * MIB
WITNESSES = 20
ONLOOKERS = 200
SLOW_LINK_BYTES_PER_SECOND = 125_000
MOST_GUESSES_A_MINUTE = 20
WITNESS_PACE_SECONDS = 0.2


async def flood(run: RunOptions) -> AsyncIterator[Row]:
    kinds = len(ABUSES) + len(KNOCKS)
    each, seconds = max(1, run.players // kinds if run.players else 10), run.seconds or 60
    witnesses = seats(WITNESSES, to_a_room=2)
    abusers = seats(each * len(ABUSES), each, "Pest", first_room=WITNESSES)
    onlookers = seats(ONLOOKERS, ONLOOKERS, "Seer", first_room=WITNESSES)
    for place in range(each * IN_THE_CROWD):
        abusers[place] = abusers[place]._replace(room=onlookers[0].room)
    victim = Seat(VICTIM, room_id(0), real_hash=True)
    rooms = WITNESSES + len(abusers)
    world = write_world(run.folder / "world", rooms, occupied=rooms)
    await store_characters(run.folder / "data", [*witnesses, *abusers, *onlookers, victim])
    async with serving(run.folder / "data", world, {}, MEMORY_CAP) as game:
        everyone = enumerate((*witnesses, *onlookers, *abusers))
        game.sources = {seat: f"127.1.{n // 2500}.{n // 10 % 250 + 1}" for n, seat in everyone}
        clients = await game.log_in_all(witnesses, browsers=50)
        slow_reader, *_ = await game.log_in_all(onlookers)
        before, lines_before = resident_bytes(game.pids), _log_lines(game)
        deadline = perf_counter() + seconds
        peak = asyncio.create_task(_peak_memory(game.pids, deadline))
        abusing = asyncio.gather(
            *(
                _misbehave(game, seat, ABUSES[number // each], deadline)
                for number, seat in enumerate(abusers)
            )
        )
        knocking = asyncio.gather(
            *(_knock(game, knock, deadline) for knock in KNOCKS for _ in range(each))
        )
        rest = asyncio.gather(abusing, knocking, peak, _read_slowly(slow_reader, deadline))
        async with profiled(game.pids, run.profile, "flood"):
            with Meter(game.pids) as meter:
                replies = await paced(clients, rest, WITNESS_PACE_SECONDS)
        lines, slow_reader_dropped = _log_lines(game) - lines_before, slow_reader.closed
        guesses = game.log.read_bytes().count(b'"event": "wrong_password"')
    for number, abuse in enumerate(ABUSES):
        sent, drops = map(sum, zip(*abusing.result()[number * each :][:each], strict=True))
        yield Row(
            f"{abuse.name}, {each} clients, dropped {drops} times: offered", sent / MIB, "MiB"
        )
    for number, knock in enumerate(KNOCKS):
        yield Row(
            f"{knock.name}, {each} clients: connections",
            sum(knocking.result()[number * each :][:each]),
        )
    yield Row("Guesses checked", guesses, at_most=MOST_GUESSES_A_MINUTE * ceil(seconds / 60))
    yield Row("Times that an onlooker on 1 Mbit/s was dropped", int(slow_reader_dropped), at_most=0)
    for row in replies.rows("Others' reply"):
        yield row
    yield Row("Memory before", before / MIB, "MiB")
    yield Row("Memory at its peak", peak.result() / MIB, "MiB", MEMORY_CAP / MIB)
    yield Row("Memory per abuser", (peak.result() - before) / (each * kinds) / MIB, "MiB", 1)
    yield Row("Log lines", lines, at_most=1000 * (1 + seconds // 60))
    yield Row("Server CPU", meter.server_percent, "% of a core")
    yield Row("Driver CPU", meter.driver_percent, "% of a core")


async def _misbehave(
    game: ServedGame, seat: Seat, abuse: Abuse, deadline: float
) -> tuple[int, int]:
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


async def _knock(game: ServedGame, knock: Knock, deadline: float) -> int:
    """Returns how many connections it made."""
    count = 0
    while (left := deadline - perf_counter()) > 0:
        reader, writer = await asyncio.open_connection(
            HOST, game.port, local_addr=(knock.address, 0)
        )
        count += 1
        writer.write(knock.lines)
        with suppress(TimeoutError, ConnectionError):
            await asyncio.wait_for(reader.read(), min(left, knock.stay_seconds))
        writer.transport.abort()
        await asyncio.sleep(0.05)
    return count


async def _read_slowly(client: LoadClient, deadline: float) -> None:
    transport, receive = client.transport, client.data_received
    transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 16 * 1024)
    loop = asyncio.get_running_loop()

    class Slowly(asyncio.Protocol):
        def data_received(self, data: bytes) -> None:
            receive(data)
            transport.pause_reading()
            loop.call_later(len(data) / SLOW_LINK_BYTES_PER_SECOND, transport.resume_reading)

        def connection_lost(self, exc: Exception | None) -> None:
            client.connection_lost(exc)

    transport.set_protocol(Slowly())
    await asyncio.sleep(deadline - perf_counter())


async def _peak_memory(pids: list[int], deadline: float) -> int:
    peak = 0
    while perf_counter() < deadline:
        await asyncio.sleep(0.1)
        peak = max(peak, resident_bytes(pids))
    return peak


def _log_lines(game: ServedGame) -> int:
    return game.log.read_bytes().count(b"\n")
