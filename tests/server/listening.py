"""The game and its real network in this process, on a loopback port, with time stopped."""

from contextlib import asynccontextmanager, closing

from content.loading.loader import load_texts
from server.assembly import Game
from server.commands.framework.registry import command_table
from server.gateway.network import Network
from server.settings import Settings
from server.store.store import Store
from tests.processes import Connector
from tests.server.harness import WORLD, cheap_passwords, tick


class Listening(Connector):
    def __init__(self, game, port):
        super().__init__(port)
        self.game = game

    async def pass_time_until(self, happened, most_seconds=300):
        for _ in range(most_seconds * 10):
            if happened():
                return
            await tick(self.game)
        raise AssertionError(f"it did not happen in {most_seconds} seconds of play")

    def character(self, name):
        return self.game.roster.online(name).character


@asynccontextmanager
async def listening(data, world=WORLD, **chosen):
    """It ends as a crash would: only what was saved is there for the next one."""
    settings = Settings(
        data=data, port=0, seed=1, commands_per_second=1000, **{"web_port": "off", **chosen}
    )
    with closing(Store.open(settings)) as store:
        game = Game(settings, load_texts(world), store, command_table(), cheap_passwords())
        network = Network(settings, game.receive)
        game.connect(network.receive)
        server = Listening(game, (await network.listen())[0].port)
        server.network, server.page = network, network.page
        try:
            yield server
        finally:
            await game.halt()
            server.hang_up()
            await network.stop()
