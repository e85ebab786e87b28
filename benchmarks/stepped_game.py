"""The load of `fight` on a game in this process, with no sockets and with a stepped clock.

It is timed by this process's CPU, so its figures hold on a busy machine.
"""

import asyncio
import gc
from collections import Counter
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, closing, contextmanager
from time import thread_time

from benchmarks.browser import MODULES
from benchmarks.characters import PASSWORD, CharacterSeed
from benchmarks.client import HOST, TIMEOUT_SECONDS
from benchmarks.game import LOGINS_AT_ONCE, SWING_SECONDS, client_kind
from benchmarks.load import FIGHTING_MIX, PACE_SECONDS
from benchmarks.report import InvalidRun
from benchmarks.run import RunOptions
from benchmarks.scenarios.fight import prepare
from content.loading.loader import load_world
from content.schema.values import TICKS_PER_SECOND
from server import wire
from server.assembly import Game
from server.commands.framework.registry import command_table
from server.logs import configure_logging
from server.settings import Settings
from server.store.store import Store
from world.model.facts.fighting import Swung

CLIENTS = {
    "plain": wire.Client(),
    "gmcp": wire.Client(gmcp=True),
    "browser": wire.Client(gmcp=True, modules=tuple(map(str.lower, MODULES))),
}


class SteppedGame:
    """A game whose players each fight an ox, and send a command every two seconds."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.swings = 0
        self.cpu: Counter[str] = Counter()
        """The seconds of CPU that went to ticks, to commands and to gathering checkpoints."""
        self._connections = range(0)
        game.connect(self.deliver)
        game.world.events.listen([Swung], self._count_swing)

    def deliver(self, batch: list[wire.ToGateway]) -> None:
        wire.encode(batch)

    def _count_swing(self, *_: object) -> None:
        self.swings += 1

    async def log_in(self, seeds: Sequence[CharacterSeed], browsers: int) -> None:
        self._connections = range(len(seeds))
        for number, seed in enumerate(seeds):
            client = wire.Described(number, CLIENTS[client_kind(number, browsers)])
            login = wire.Line(number, f"{seed.name} {PASSWORD}")
            self.game.receive([wire.Opened(number, HOST), client, login])
            if number % LOGINS_AT_ONCE == 0 or seed is seeds[-1]:
                async with asyncio.timeout(TIMEOUT_SECONDS):
                    while len(self.game.roster.views) <= number:
                        await asyncio.sleep(0.002)

    async def start_fights(self) -> None:
        ticks = round(SWING_SECONDS * TICKS_PER_SECOND)
        for tick in range(ticks):
            attackers = self._connections[tick::ticks]
            self.game.receive([wire.Line(each, f"kill {each % 2 + 1}.ox") for each in attackers])
            await self.game.ticker.run_tick()
            await self._flush()

    async def play_one_second(self) -> None:
        game, pace = self.game, round(PACE_SECONDS * TICKS_PER_SECOND)
        for _ in range(TICKS_PER_SECOND):
            lap, turn = divmod(game.world.tick, pace)
            lines: list[wire.ToGame] = [
                wire.Line(each, FIGHTING_MIX[(lap + each) % len(FIGHTING_MIX)].line.decode())
                for each in self._connections[turn::pace]
            ]
            with self._timed("commands"):
                game.receive(lines)
                await self._flush()
            with self._timed("ticks"):
                await game.ticker.run_tick()
                await self._flush()
                gc.collect(1)
        with self._timed("checkpoints"):
            list(game.checkpoints.gather().later_parts)

    def check_fighting(self) -> None:
        views = self.game.roster.views.values()
        if idle := sum(view.character.combat.target is None for view in views):
            raise InvalidRun(f"{idle} of {len(views)} players had stopped fighting")

    async def _flush(self) -> None:
        await asyncio.sleep(0)
        while self.game.outbox.waiting:
            await asyncio.sleep(0)

    @contextmanager
    def _timed(self, job: str) -> Iterator[None]:
        began = thread_time()
        yield
        self.cpu[job] += thread_time() - began


@asynccontextmanager
async def stepped_fight(run: RunOptions, count: int) -> AsyncIterator[SteppedGame]:
    """Run a game for the length of the block, with this many players who have begun to fight."""
    configure_logging("error")
    players, data, world = await prepare(run, count)
    settings = Settings(data=data, database_url=None, seed=1, connections_per_address=count)
    with closing(Store.open(settings)) as store:
        stepped = SteppedGame(Game(settings, load_world(world), store, command_table()))
        try:
            await stepped.log_in(players, run.browsers)
            await stepped.start_fights()
            yield stepped
            stepped.check_fighting()
        finally:
            await stepped.game.halt()
