"""The CPU that one `look` costs, ten players to a room, compared with other servers."""

import asyncio
from collections.abc import AsyncIterator, Sequence

from benchmarks.characters import character_seeds, store_characters
from benchmarks.client import LoadClient
from benchmarks.game import serving
from benchmarks.load import LOOK, closed_loop
from benchmarks.peers.echo import PROMPT, echoing
from benchmarks.report import ResultRow
from benchmarks.run import RunOptions
from benchmarks.usage import CpuMeter, profiled
from benchmarks.worlds import write_world

REFUSE_TERMINAL_TYPE = b"\xff\xfc\x18"


async def look(run: RunOptions) -> AsyncIterator[ResultRow]:
    players, seconds = character_seeds(run.players or 100, to_a_room=10), run.seconds or 10
    rooms = -(-len(players) // 10)
    world = write_world(run.folder / "world", run.rooms or 100, occupied=rooms)
    await store_characters(run.folder / "data", players)
    async with serving(run.folder / "data", world) as game:
        clients = await game.log_in_all(players, gmcp=False)
        async with profiled(game.pids, run.profile, "look"):
            cost, meter = await _cost(game.pids, clients, seconds)
    yield ResultRow(f"CPU per look, {len(players):,} clients", cost * 1e6, "us")
    in_gateway, in_game = (cost * cpu / meter.cpu for cpu in meter.cpu_of_each)
    yield ResultRow("Of that, in the gateway", in_gateway * 1e6, "us")
    yield ResultRow("Of that, in the game", in_game * 1e6, "us")
    yield ResultRow("Reply size", len(clients[0].last_reply), "bytes")
    yield ResultRow("Looks a second", meter.cpu / cost / meter.seconds)
    yield ResultRow("Server CPU", meter.server_percent, "% of a core")
    yield ResultRow("Driver CPU", meter.driver_percent, "% of a core")

    echo = await _echo_cost(len(players), seconds)
    yield ResultRow("CPU per reply, telnetlib3 default echo", echo * 1e6, "us")
    # Without Evennia at hand, the echo stands in for it.
    yield ResultRow("Look against the echo", cost / echo, "times", None if run.evennia else 1.2)
    if run.evennia:
        yield ResultRow("Less CPU than Evennia", run.evennia.look / cost, "times", at_least=50)
        yield ResultRow(
            "The same, for the game alone", run.evennia.look / in_game, "times", at_least=100
        )


async def _cost(
    pids: list[int], clients: Sequence[LoadClient], seconds: float
) -> tuple[float, CpuMeter]:
    await closed_loop(clients, LOOK, seconds / 5)
    with CpuMeter(pids) as meter:
        replies = await closed_loop(clients, LOOK, seconds)
    return meter.cpu / replies, meter


class _EchoClient(LoadClient):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.transport.write(REFUSE_TERMINAL_TYPE)


async def _echo_cost(count: int, seconds: float) -> float:
    async with echoing() as (pid, port):
        arrivals = (_EchoClient.connect(port, "Exits:", PROMPT.encode()) for _ in range(count))
        clients = await asyncio.gather(*arrivals)
        cost, _ = await _cost([pid], clients, seconds)
        for client in clients:
            client.transport.abort()
    return cost
