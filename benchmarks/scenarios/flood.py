"""The reply times of ordinary players while other clients misbehave.

The server has a memory cap and its default limits. Every ten clients share a loopback address.
"""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import suppress
from math import ceil
from time import perf_counter

from benchmarks.characters import CharacterSeed, character_seeds, store_characters
from benchmarks.client import HOST, LoadClient
from benchmarks.game import ServedGame, serving
from benchmarks.load import paced_load
from benchmarks.report import MIB, ResultRow
from benchmarks.run import RunOptions
from benchmarks.scenarios.abuses import (
    ABUSES,
    IN_THE_CROWD,
    LOGIN_ABUSES,
    VICTIM,
    Abuse,
    LoginAbuse,
)
from benchmarks.usage import CpuMeter, profiled, resident_bytes
from benchmarks.worlds import room_id, write_world

MEMORY_CAP = 512 * MIB
WITNESSES = 20
ONLOOKERS = 200
SLOW_LINK_BYTES_PER_SECOND = 125_000
MOST_GUESSES_A_MINUTE = 20
WITNESS_PACE_SECONDS = 0.2


async def flood(run: RunOptions) -> AsyncIterator[ResultRow]:
    kinds = len(ABUSES) + len(LOGIN_ABUSES)
    each, seconds = max(1, run.players // kinds if run.players else 10), run.seconds or 60
    witnesses = character_seeds(WITNESSES, to_a_room=2)
    abusers = character_seeds(each * len(ABUSES), each, "Pest", first_room=WITNESSES)
    onlookers = character_seeds(ONLOOKERS, ONLOOKERS, "Seer", first_room=WITNESSES)
    for place in range(each * IN_THE_CROWD):
        abusers[place] = abusers[place]._replace(room=onlookers[0].room)
    victim = CharacterSeed(VICTIM, room_id(0), real_hash=True)
    rooms = WITNESSES + len(abusers)
    world = write_world(run.folder / "world", rooms, occupied=rooms)
    await store_characters(run.folder / "data", [*witnesses, *abusers, *onlookers, victim])
    async with serving(run.folder / "data", world, {}, MEMORY_CAP) as game:
        everyone = enumerate((*witnesses, *onlookers, *abusers))
        game.sources = {seed: f"127.1.{n // 2500}.{n // 10 % 250 + 1}" for n, seed in everyone}
        clients = await game.log_in_all(witnesses, browsers=50)
        slow_reader, *_ = await game.log_in_all(onlookers)
        before, lines_before = resident_bytes(game.pids), _log_lines(game)
        deadline = perf_counter() + seconds
        peak = asyncio.create_task(_peak_memory(game.pids, deadline))
        abusing = asyncio.gather(
            *(
                _misbehave(game, seed, ABUSES[number // each], deadline)
                for number, seed in enumerate(abusers)
            )
        )
        abusing_logins = asyncio.gather(
            *(_abuse_login(game, abuse, deadline) for abuse in LOGIN_ABUSES for _ in range(each))
        )
        rest = asyncio.gather(abusing, abusing_logins, peak, _read_slowly(slow_reader, deadline))
        async with profiled(game.pids, run.profile, "flood"):
            with CpuMeter(game.pids) as meter:
                replies = await paced_load(clients, rest, WITNESS_PACE_SECONDS)
        lines, slow_reader_dropped = _log_lines(game) - lines_before, slow_reader.closed
        guesses = game.log.read_bytes().count(b'"event": "wrong_password"')
    for number, abuse in enumerate(ABUSES):
        sent, drops = map(sum, zip(*abusing.result()[number * each :][:each], strict=True))
        yield ResultRow(
            f"{abuse.name}, {each} clients, dropped {drops} times: offered", sent / MIB, "MiB"
        )
    for number, login_abuse in enumerate(LOGIN_ABUSES):
        yield ResultRow(
            f"{login_abuse.name}, {each} clients: connections",
            sum(abusing_logins.result()[number * each :][:each]),
        )
    yield ResultRow("Guesses checked", guesses, at_most=MOST_GUESSES_A_MINUTE * ceil(seconds / 60))
    yield ResultRow(
        "Times that an onlooker on 1 Mbit/s was dropped", int(slow_reader_dropped), at_most=0
    )
    for row in replies.rows("Others' reply"):
        yield row
    yield ResultRow("Memory before", before / MIB, "MiB")
    yield ResultRow("Memory at its peak", peak.result() / MIB, "MiB", MEMORY_CAP / MIB)
    yield ResultRow("Memory per abuser", (peak.result() - before) / (each * kinds) / MIB, "MiB", 1)
    yield ResultRow("Log lines", lines, at_most=1000 * (1 + seconds // 60))
    yield ResultRow("Server CPU", meter.server_percent, "% of a core")
    yield ResultRow("Driver CPU", meter.driver_percent, "% of a core")


async def _misbehave(
    game: ServedGame, seed: CharacterSeed, abuse: Abuse, deadline: float
) -> tuple[int, int]:
    """Repeat one abuse until the deadline, logging in again whenever it is dropped.

    Returns the bytes sent, and how many times the client was dropped.
    """
    sent = drops = 0
    while perf_counter() < deadline:
        client = await game.log_in(seed, browser=abuse.browser)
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


async def _abuse_login(game: ServedGame, abuse: LoginAbuse, deadline: float) -> int:
    """Connect and type without logging in until the deadline. Return how many connections."""
    count = 0
    while (left := deadline - perf_counter()) > 0:
        reader, writer = await asyncio.open_connection(
            HOST, game.port, local_addr=(abuse.address, 0)
        )
        count += 1
        writer.write(abuse.lines)
        with suppress(TimeoutError, ConnectionError):
            await asyncio.wait_for(reader.read(), min(left, abuse.stay_seconds))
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
