"""A whole game with no sockets and no real clock, for the tests of plugins."""

import asyncio
import json
import os
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self
from unittest.mock import patch

from argon2 import PasswordHasher

from content.loading import plugin_loader
from content.loading.loader import load_texts
from content.schema.values import TICKS_PER_SECOND
from server import wire
from server.accounts.passwords import Passwords
from server.assembly import Game
from server.commands.framework.registry import command_table
from server.game.account import Role
from server.plugins.command_clashes import check_plugin_commands
from server.plugins.plugin import Plugin
from server.settings import Settings
from server.store.store import Store

_FIRST_DATE = 1_800_000_000
_PASSWORD = "a password for tests"
_MOST_QUESTIONS = 10


class SocketlessPlayer:
    """One player's connection."""

    __test__ = False

    def __init__(self, game: "SocketlessGame", connection: int) -> None:
        self._game, self._connection = game, connection
        self._unread = ""
        self._gmcp: list[tuple[str, bytes]] = []

    def type(self, line: str) -> str:
        """Type a line, and return all text that has come since the last read."""
        self._game._send(wire.Line(self._connection, line))
        return self.read()

    def read(self) -> str:
        """Return all text that has come since the last read. No line is wrapped."""
        text, self._unread = self._unread, ""
        return text.replace("\r\n", "\n")

    def gmcp(self, name: str) -> list[Any]:
        """Return the body of every GMCP message of this name that has come."""
        return [json.loads(body) for sent, body in self._gmcp if sent == name]


class SocketlessGame:
    """A game with these plugins, for a `with` block. A plugin's fault is raised in the test.

    `zone` is the YAML of the zone `test`, whose first room is `start`. `world` is more for
    world.yaml.
    """

    __test__ = False

    def __init__(
        self,
        *plugins: Plugin,
        zone: str = "rooms: {start: {name: The Start}}",
        world: str = "",
        seed: int = 1,
    ) -> None:
        self._plugins = {plugin._entries.name: plugin._entries for plugin in plugins}
        heading = f"name: Test\nstart: test/start\nplugins: [{', '.join(self._plugins)}]\n"
        self._files: Mapping[str, str] = {"world.yaml": heading + world, "zones/test.yaml": zone}
        self._seed = seed
        self._players: list[SocketlessPlayer] = []
        self._faults: list[Exception] = []
        self._ticks = 0

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            data = Path(stack.enter_context(TemporaryDirectory()))
            self._run = stack.enter_context(asyncio.Runner()).run
            # The settings of whoever runs the test must not reach it, least of all their database.
            others = {
                name: os.environ[name] for name in os.environ if "LOSTTRAIL_" not in name.upper()
            }
            stack.enter_context(patch.dict(os.environ, others, clear=True))
            limits: dict[str, Any] = {"signups_per_hour": 1000, "commands_per_second": 1000}
            self._settings = Settings(data=data, seed=self._seed, **limits)
            plugin_loader.under_test.update(self._plugins)
            stack.callback(plugin_loader.forget_loaded_plugins)
            stack.callback(plugin_loader.under_test.clear)
            self._catalog = load_texts(self._files)
            check_plugin_commands(self._catalog)
            self._run(self._open())
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        with self._stack:
            self._run(self._game.halt())
            self._game.store.close()

    def player(self, name: str, role: Role = "player") -> SocketlessPlayer:
        """Log a player in, first making the character if the name is new."""
        player = SocketlessPlayer(self, len(self._players))
        self._players.append(player)
        is_new = self._run(self._game.roster.record(name)) is None
        client = wire.Client(width=10_000, colour=False, gmcp=True, modules=("panel.offer",))
        self._send(wire.Opened(player._connection, "127.0.0.1"))
        self._send(wire.Described(player._connection, client))
        answers = [name, "yes", _PASSWORD, _PASSWORD] if is_new else [name, _PASSWORD]
        session = self._game.sessions.by_connection[player._connection]
        for answer in (*answers, *[""] * _MOST_QUESTIONS):
            self._send(wire.Line(player._connection, answer))
            if playing := self._game.roster.playing(session):
                playing.update_account(role=role)
                return player
        raise ValueError(f"{name} could not log in:\n{player.read()}")

    def wait(self, seconds: float) -> None:
        """Let time pass in the game. It takes next to none."""

        async def run_ticks() -> None:
            for _ in range(round(seconds * TICKS_PER_SECOND)):
                await self._tick()

        self._run(run_ticks())
        self._send()

    def restart(self) -> None:
        """Save, stop and start the server. Log players in again with `player`."""

        async def stop_and_start() -> None:
            await self._game.halt()
            await self._game.roster.save()
            self._game.store.close()
            await self._open()

        self._run(stop_and_start())

    async def _open(self) -> None:
        passwords = Passwords(PasswordHasher(time_cost=1, memory_cost=8, parallelism=1))
        store = Store.open(self._settings)
        self._game = game = Game(
            self._settings, self._catalog, store, command_table(), passwords, self._now
        )
        game.world.events.on_fault = self._catalog.base.registry.on_fault = self._faults.append
        game.connect(self._receive)

    def _now(self) -> int:
        return _FIRST_DATE + self._ticks // TICKS_PER_SECOND

    async def _tick(self) -> None:
        self._ticks += 1
        await self._game.ticker.run_tick()
        await asyncio.sleep(0)

    def _receive(self, batch: list[wire.ToGateway]) -> None:
        for message in batch:
            if isinstance(message, wire.Output):
                player = self._players[message.connection]
                player._unread += bytes(message.text).decode()
                player._gmcp += message.gmcp

    def _send(self, *messages: wire.ToGame) -> None:
        """Give the game messages, wait until it has answered them, and raise any fault."""

        async def exchange() -> None:
            game, quiet_turns = self._game, 0
            game.receive(list(messages))
            while quiet_turns < 3:
                sessions = list(game.sessions.still_open())
                if any(session.slowed for session in sessions):
                    await self._tick()
                is_busy = any(one.typed_ahead or not one.listening for one in sessions)
                quiet_turns = 0 if is_busy or game.outbox.waiting else quiet_turns + 1
                await asyncio.sleep(0.001 if is_busy else 0)

        self._run(asyncio.wait_for(exchange(), 60))
        if self._faults:
            raise self._faults.pop(0)
