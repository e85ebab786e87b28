"""Carries messages between the connections and the game, and holds them while there is no game."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress

import structlog

from server.gateway.connection import Connection, Peer
from server.gateway.connection_limits import ConnectionLimits
from server.gateway.scheduling import REAL_CLOCK, Backlog, Clock, pace_collector
from server.settings import Settings
from server.wire import (
    Answer,
    Attached,
    Batcher,
    Close,
    Closed,
    Listing,
    Opened,
    Output,
    Playing,
    RestartWanted,
    ToGame,
    ToGateway,
)

DRAIN_SECONDS = 1.0

log = structlog.get_logger()


class Relay:
    def __init__(
        self, settings: Settings, deliver: Callable[[list[ToGame]], None], clock: Clock = REAL_CLOCK
    ) -> None:
        self.settings = settings
        self.clock = clock
        self.limits = ConnectionLimits(settings)
        self.backlog = Backlog(clock)
        self.connections: dict[int, Connection] = {}
        self.listing: dict[str, str] = {}
        """The game's MSSP variables, as it last sent them."""
        self.ports: dict[str, str] = {}
        """The MSSP variables that only the gateway knows."""
        self.holding = False
        """Typed lines wait with their connections, and other messages here."""
        self._held: dict[int, dict[type, ToGame]] = {}
        """Only the latest of each kind is kept, so what waits is bounded by the connections."""
        self._notice = ""
        self._to_game = Batcher(deliver)
        self._emptied = asyncio.Event()

    # From the connections

    def open(self, number: int, address: str, peer: Peer) -> Connection:
        """`number` is from `admission`."""
        connection = self.connections[number] = Connection(self, number, address, peer)
        pace_collector(len(self.connections))
        self.post(Opened(number, address))
        if self._notice:
            connection.notify(self._notice)
        return connection

    def post(self, message: ToGame) -> None:
        if not self.holding:
            self._to_game.post(message)
        elif isinstance(message, Closed) and self._is_new(message.connection):
            del self._held[message.connection]
        else:
            self._held.setdefault(message.connection, {})[type(message)] = message

    def forget(self, number: int) -> None:
        del self.connections[number]
        self.limits.forget(number)
        if not self.connections:
            self._emptied.set()

    # From the game

    def receive(self, batch: Iterable[ToGateway | Answer]) -> list[RestartWanted | Answer]:
        """Returns the messages that are about the game's process, and not about play."""
        find, others = self.connections.get, []
        for message in batch:
            try:
                if type(message) is Output:
                    if connection := find(message.connection):
                        connection.output(message)
                elif isinstance(message, Close):
                    if connection := find(message.connection):
                        connection.close()
                elif isinstance(message, Playing):
                    if connection := find(message.connection):
                        connection.ticket = message.ticket
                elif isinstance(message, Listing):
                    self.listing = message.variables
                elif not isinstance(message, Output):
                    others.append(message)
            except Exception:
                log.exception("message_failed", kind=type(message).__name__)
        return others

    # While one game gives way to another

    def hold(self) -> None:
        """On return, the game has been sent all that it will get until `release`."""
        self._to_game.send()
        self.holding = True

    def attach(self) -> list[Attached]:
        """The connections that a new game inherits. It hears of later ones as `Opened`."""
        return [
            connection.attach()
            for number, connection in self.connections.items()
            if not connection.closing and not self._is_new(number)
        ]

    def release(self) -> None:
        self.holding, self._notice = False, ""
        held, self._held = self._held, {}
        for messages in held.values():
            for message in messages.values():
                self._to_game.post(message)
        for connection in self.connections.values():
            connection.resume()

    def _is_new(self, number: int) -> bool:
        return Opened in self._held.get(number, ())

    def announce(self, text: str) -> None:
        """The gateway's own words to everyone, and to all who arrive until there is a game."""
        self._notice = text
        for connection in self.connections.values():
            connection.notify(text)

    # The end

    async def close_all(self) -> None:
        for connection in list(self.connections.values()):
            connection.close(linger=False)
        await self._drain()
        for connection in list(self.connections.values()):
            connection.peer.abort()
        await self._drain()

    async def _drain(self) -> None:
        if self.connections:
            self._emptied.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._emptied.wait(), DRAIN_SECONDS)
        await asyncio.sleep(0)
