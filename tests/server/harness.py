"""A whole game with no sockets and no clock: type a line, read the reply, step the ticks."""

import asyncio
import itertools
from collections import deque
from contextlib import asynccontextmanager

from argon2 import PasswordHasher

from content.loader import load_texts
from server.accounts.passwords import Passwords
from server.commands.registry import command_table
from server.game.game import Game
from server.settings import Settings
from server.store.store import Store
from server.wire import Client
from tests.helpers import PASSWORD

EPOCH = 1_800_000_000

WORLD = {
    "world.yaml": "name: Test World\nstart: cellar/stairs\n",
    "zones/cellar.yaml": """\
name: The Inn Cellar
rooms:
  stairs:
    name: Foot of the Stairs
    description: Damp steps end on a floor of packed earth.
    exits: {north: store, up: shop}
  store:
    name: The Storeroom
    description: Split sacks spill grain between the barrels.
    exits: {south: stairs}
  shop: {name: The Shop, safe: true, exits: {down: stairs}}
creatures:
  cellar-rat:
    name: a cellar rat
    level: 1
    body: quadruped
    health: 20
    pbn: 5
    por: 30
    pdr: 30
    wsr: 0
    aggression: 60
    coins: 7
    experience: 10
    armor: {rating: 35}
    weapon: {name: teeth, rating: 8, damage: 1-2}
  dummy:
    name: a straw dummy
    level: 1
    health: 100000
    aggression: 50
    armor: {rating: 0}
    weapon: {damage: 1}
  keeper: {name: the keeper, level: 1, trainer: true, shop: {sells: [cleaver, tonic]}}
items:
  cleaver:
    name: a notched cleaver
    value: 10
    weapon: {style: short-blades, rating: 10, damage: 1-6}
  tonic: {name: a red tonic, value: 5, potion: {heals: 20}}
spawns:
  - {creature: cellar-rat, room: store, count: 2, respawn: 45s}
  - {creature: dummy, room: store}
  - {creature: keeper, room: shop}
  - {item: cleaver, room: store, respawn: 10m}
""",
}


def cheap_passwords():
    return Passwords(PasswordHasher(time_cost=1, memory_cost=8, parallelism=1))


async def tick(game):
    game.begin_tick()
    while game.run_timers(1000):
        pass
    await asyncio.sleep(0)


class Terminal:
    """One connection, from the player's side."""

    def __init__(self, stage, connection):
        self.stage, self.connection = stage, connection
        self.outputs = []
        self.queue = deque()
        self.held = self.closed = False
        self._read = 0

    def read(self):
        """All text since the last read."""
        fresh, self._read = self.outputs[self._read :], len(self.outputs)
        return "".join(output.text for output in fresh).replace("\r\n", "\n")

    def gmcp(self, package):
        return [body for output in self.outputs for name, body in output.gmcp if name == package]

    def send(self, *lines):
        self.queue.extend(lines)
        self.stage.deliver(self)

    async def type(self, *lines):
        """Send lines, wait until the game wants more, and return what it wrote."""
        self.send(*lines)
        await self.stage.settle(self)
        return self.read()

    def hang_up(self):
        self.stage.close(self.connection)

    @property
    def player(self):
        return self.stage.game.sessions[self.connection].player

    @property
    def character(self):
        return self.player.character


class Stage:
    """Stands in for the socket side."""

    def __init__(self, settings, catalog):
        self.store = Store.open(settings)
        self.game = Game(
            settings, catalog, self.store, command_table(), cheap_passwords(), self._now
        )
        self.game.connect(self)
        self.terminals = {}
        self._numbers = itertools.count(1)
        self._released = asyncio.Event()

    def _now(self):
        return EPOCH + (self.game.world.tick // 10 if hasattr(self, "game") else 0)

    def output(self, connection, output):
        if not self.terminals[connection].closed:
            self.terminals[connection].outputs.append(output)

    def hold(self, connection):
        self.terminals[connection].held = True

    def release(self, connection):
        terminal = self.terminals[connection]
        terminal.held = False
        self._released.set()
        asyncio.get_running_loop().call_soon(self.deliver, terminal)

    def close(self, connection):
        if not self.terminals[connection].closed:
            self.terminals[connection].closed = True
            self._released.set()
            asyncio.get_running_loop().call_soon(self.game.closed, connection)

    def deliver(self, terminal):
        while terminal.queue and not (terminal.held or terminal.closed):
            self.game.line(terminal.connection, terminal.queue.popleft())

    async def settle(self, terminal=None):
        async with asyncio.timeout(30):
            while terminal and not terminal.closed and (terminal.held or terminal.queue):
                self._released.clear()
                await (self._released.wait() if terminal.held else asyncio.sleep(0))
        await asyncio.sleep(0)
        while self.game.outbox.waiting:
            await asyncio.sleep(0)

    async def connect(self, address="127.0.0.1", **client):
        terminal = Terminal(self, next(self._numbers))
        self.terminals[terminal.connection] = terminal
        self.game.opened(terminal.connection, address)
        self.game.described(terminal.connection, Client(**{"colour": False, **client}))
        await self.settle(terminal)
        return terminal

    async def sign_up(self, name, calling="", role="player", **connection):
        terminal = await self.connect(**connection)
        await terminal.type(name, "yes", PASSWORD, PASSWORD, "", "", calling, "")
        terminal.player.amend(role=role)
        return terminal

    async def log_in(self, name, **connection):
        """What the login showed is left unread."""
        terminal = await self.connect(**connection)
        terminal.send(name, PASSWORD)
        await self.settle(terminal)
        return terminal

    async def pass_time(self, seconds):
        for _ in range(round(seconds * 10)):
            await tick(self.game)
        await self.settle()


@asynccontextmanager
async def running(data, catalog=None, **settings):
    """It ends as a crash would: only what was saved is there for the next one."""
    chosen = {"data": data, "seed": 1, "signups_per_hour": 10_000, **settings}
    stage = Stage(Settings(**chosen), catalog or load_texts(WORLD))
    try:
        yield stage
    finally:
        await stage.game.halt()
        stage.store.close()
