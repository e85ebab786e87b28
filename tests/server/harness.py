"""A whole game with no sockets and no clock: type a line, read the reply, step the ticks."""

import asyncio
import itertools
import json
from collections import deque
from contextlib import asynccontextmanager, contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from argon2 import PasswordHasher

from content.loading.loader import load_texts
from content.schema.base import Base
from server import wire
from server.accounts.passwords import Passwords
from server.assembly import Game
from server.commands.framework.registry import command_table
from server.settings import Settings
from server.store.store import Store
from tests.helpers import PASSWORD

EPOCH = 1_800_000_000

WORLD = {
    "world.yaml": "name: Test World\nstart: cellar/stairs\nhouse_rules: []\n",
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

WORLD_WITH_HOUSE_RULES = WORLD | {"world.yaml": "name: Test World\nstart: cellar/stairs\n"}


@cache
def _default_catalog():
    return load_texts(WORLD)


@cache
def _empty_database():
    """Return the bytes of a new database, which are quicker to copy than its tables are to make."""
    with TemporaryDirectory() as folder:
        Store.open(Settings(data=folder, database_url=None)).close()
        return (Path(folder) / "losttrail.db").read_bytes()


def cheap_passwords():
    return Passwords(PasswordHasher(time_cost=1, memory_cost=8, parallelism=1))


MESSAGE_IDS = []
"""The id of each reply and refusal that a running stage has put into words, oldest first."""


@contextmanager
def recording_message_ids():
    message_text = Base.message_text

    def recording(base, message, /, **words):
        MESSAGE_IDS.append(getattr(message, "id", message))
        return message_text(base, message, **words)

    with patch.object(Base, "message_text", recording):
        yield
    MESSAGE_IDS.clear()


async def tick(game):
    game.ticker.begin_tick()
    while game.ticker.run_timers(1000):
        pass
    await asyncio.sleep(0)


class Terminal:
    """One connection, from the player's side."""

    def __init__(self, stage, connection):
        self.stage, self.connection = stage, connection
        self.outputs = []
        self.closed = False
        self.ticket = None
        self.told = []
        """The ids of the replies and refusals that the last `type` brought."""
        self._read = 0

    def read(self):
        """All text since the last read."""
        fresh, self._read = self.outputs[self._read :], len(self.outputs)
        return "".join(output.text for output in fresh).replace("\r\n", "\n")

    def gmcp(self, package):
        return [body for output in self.outputs for name, body in output.gmcp if name == package]

    def send(self, *lines):
        self.stage.tell_game(*(wire.Line(self.connection, line) for line in lines))

    async def type(self, *lines):
        """Send lines, wait until the game wants more, and return what it wrote."""
        earlier = len(MESSAGE_IDS)
        self.send(*lines)
        await self.stage.settle(self)
        self.told = MESSAGE_IDS[earlier:]
        return self.read()

    async def replies(self, *lines):
        """Type lines, and return the ids of the replies and refusals that they brought."""
        await self.type(*lines)
        return self.told

    def hang_up(self):
        self.stage.close(self.connection)

    @property
    def session(self):
        return self.stage.game.sessions.by_connection.get(self.connection)

    @property
    def held(self):
        """The game is busy with an earlier line, and would make the next one wait."""
        session = self.session
        return session is not None and not (session.listening or session.closed)

    @property
    def queue(self):
        session = self.session
        return session.typed_ahead if session and not session.closed else []

    @property
    def player(self):
        return self.stage.game.roster.playing(self.session)

    @property
    def character(self):
        return self.player.character


class Stage:
    """Stands in for the gateway. Messages cross as bytes, `delay` seconds late each way."""

    def __init__(self, settings, catalog, delay=0):
        self._delay, self._in_flight = delay, deque()
        self.terminals, self.listing, self.restarts_wanted = {}, {}, 0
        self._numbers = itertools.count(1)
        self._open_game(settings, catalog)

    def _open_game(self, settings, catalog):
        self.store = Store.open(settings)
        self.game = Game(
            settings, catalog, self.store, command_table(), cheap_passwords(), self._now
        )
        self.game.connect(lambda batch: self._carry(batch, wire.decode_for_gateway, self._receive))

    async def restart(self, catalog=None, crash=False, meanwhile=lambda snapshot: snapshot):
        """Put a new game behind the open terminals. Returns its note for the admin."""
        old = self.game
        snapshot = await (old.halt() if crash else old.hand_over())
        self.store.close()
        snapshot = meanwhile(snapshot)
        self._open_game(old.settings, catalog or old.world.catalog)
        attached = [
            wire.Attached(
                number,
                session.address,
                session.client,
                terminal.ticket,
                terminal.outputs[-1].hide_input,
            )
            for number, session in old.sessions.by_connection.items()
            if not (terminal := self.terminals[number]).closed
        ]
        note = self.game.resume(wire.Start("crash" if crash else "restart", snapshot, attached))
        for each in attached:
            await self.settle(self.terminals[each.connection])
        return note

    def _now(self):
        return EPOCH + (self.game.world.tick // 10 if hasattr(self, "game") else 0)

    def tell_game(self, *messages):
        self._carry(messages, wire.decode_for_game, self.game.receive)

    def _carry(self, batch, decode, receive):
        batch = decode(wire.encode(batch))
        if self._delay:
            self._in_flight.append(lambda: receive(batch))
            asyncio.get_running_loop().call_later(self._delay, lambda: self._in_flight.popleft()())
        else:
            receive(batch)

    def _receive(self, batch):
        for message in batch:
            match message:
                case wire.Output(connection) if not self.terminals[connection].closed:
                    message.text = message.text.decode()
                    message.gmcp = [(name, json.loads(body)) for name, body in message.gmcp]
                    self.terminals[connection].outputs.append(message)
                case wire.Close(connection):
                    self.close(connection)
                case wire.Playing(connection, ticket):
                    self.terminals[connection].ticket = ticket
                case wire.RestartWanted():
                    self.restarts_wanted += 1
                case wire.Listing(variables):
                    self.listing = variables

    def close(self, connection):
        if not self.terminals[connection].closed:
            self.terminals[connection].closed = True
            asyncio.get_running_loop().call_soon(self.tell_game, wire.Closed(connection))

    async def settle(self, terminal=None):
        """Until nothing is on its way, and the game has answered all that the terminal typed."""
        quiet_turns = 0
        async with asyncio.timeout(30):
            for turn in itertools.count():
                waiting = terminal and not terminal.closed and (terminal.held or terminal.queue)
                if waiting and terminal.session.slowed:
                    await tick(self.game)
                if waiting or self._in_flight or self.game.outbox.waiting:
                    quiet_turns = 0
                elif (quiet_turns := quiet_turns + 1) > 2:
                    return
                # Long waits are for another thread, which needs the processor.
                await asyncio.sleep(0.001 if waiting and terminal.held and turn > 20 else 0)

    async def connect(self, address="127.0.0.1", **client):
        terminal = Terminal(self, next(self._numbers))
        self.terminals[terminal.connection] = terminal
        self.tell_game(
            wire.Opened(terminal.connection, address),
            wire.Described(terminal.connection, wire.Client(**{"colour": False, **client})),
        )
        await self.settle(terminal)
        return terminal

    async def sign_up(self, name, calling="", role="player", **connection):
        terminal = await self.connect(**connection)
        await terminal.type(name, "yes", PASSWORD, PASSWORD, "", "", calling, "")
        terminal.player.update_account(role=role)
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
async def running(data, catalog=None, delay=0, **settings):
    """It ends as a crash would: only what was saved is there for the next one."""
    chosen = {
        "data": data,
        "seed": 1,
        "signups_per_hour": 10_000,
        "connections_per_address": 10_000,
        **settings,
    }
    if not (settings.get("database_url") or data.exists()):
        data.mkdir(mode=0o700, parents=True)
        (data / "losttrail.db").write_bytes(_empty_database())
    stage = Stage(Settings(**chosen), catalog or _default_catalog(), delay)
    try:
        with recording_message_ids():
            yield stage
    finally:
        await stage.game.halt()
        stage.store.close()
