"""Carries messages between the connections and the game, and holds them while there is no game."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress

import structlog

from server.garbage_collection import pace_by_connections
from server.gateway.connection import Connection, Peer
from server.gateway.connection_limits import ConnectionLimits
from server.gateway.reply_timer import ReplyTimer
from server.gateway.scheduling import REAL_CLOCK, Backlog, Clock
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
    PageAddress,
    Playing,
    RestartWanted,
    ToGame,
    ToGateway,
)

DRAIN_SECONDS = 1.0

log = structlog.get_logger()


class Relay:
    """Holds every open connection, and passes messages between them and the game."""

    def __init__(
        self, settings: Settings, deliver: Callable[[list[ToGame]], None], clock: Clock = REAL_CLOCK
    ) -> None:
        self.settings = settings
        self.clock = clock
        self.limits = ConnectionLimits(settings)
        self.backlog = Backlog(clock)
        self.connections: dict[int, Connection] = {}
        self.listing = Listing({})
        """The game's MSSP variables, as it last sent them."""
        self.ports: dict[str, str] = {}
        """The MSSP variables that only the gateway knows."""
        self.reply_timer: ReplyTimer | None = None
        """Set only while metrics are on."""
        self.holding = False
        """Whether input is being held back from the game.

        Typed lines then wait in their connections, and other messages in `_held`.
        """
        self._held: dict[int, dict[type, ToGame]] = {}
        """The messages held for each connection. Only the latest of each type is kept, as a bound.
        """
        self._notice = self._page_url = ""
        self._to_game = Batcher(deliver)
        self._emptied = asyncio.Event()

    # From the connections

    def open(self, number: int, address: str, peer: Peer) -> Connection:
        """Register a new connection and tell the game. `number` comes from `limits.admit`."""
        connection = self.connections[number] = Connection(self, number, address, peer)
        pace_by_connections(len(self.connections))
        self.post(Opened(number, address))
        if self._notice:
            connection.notify(self._notice)
        return connection

    def post(self, message: ToGame) -> None:
        """Send the game a message, or keep it for later while input is being held."""
        if self.reply_timer:
            self.reply_timer.note_sent(message)
        if not self.holding:
            self._to_game.post(message)
        elif isinstance(message, Closed) and self._is_new(message.connection):
            del self._held[message.connection]
        else:
            self._held.setdefault(message.connection, {})[type(message)] = message

    def forget(self, number: int) -> None:
        """Remove a connection whose socket has closed."""
        del self.connections[number]
        self.limits.forget(number)
        if not self.connections:
            self._emptied.set()

    # From the game

    def receive(self, batch: Sequence[ToGateway | Answer]) -> list[RestartWanted | Answer]:
        """Deliver the game's messages to connections, and return those meant for the supervisor."""
        if self.reply_timer:
            self.reply_timer.note_received(batch)
        find, others = self.connections.get, []
        for message in batch:
            try:
                if isinstance(message, Output):
                    if connection := find(message.connection):
                        connection.output(message)
                elif isinstance(message, Close):
                    if connection := find(message.connection):
                        connection.close()
                elif isinstance(message, Playing):
                    if connection := find(message.connection):
                        connection.ticket = message.ticket
                elif isinstance(message, Listing):
                    self.listing = message
                else:
                    others.append(message)
            except Exception:
                log.exception("message_failed", kind=type(message).__name__)
        return others

    # While the game's process is being replaced

    def hold(self) -> None:
        """Send the game what is already batched, and then hold everything back until `release`."""
        self._to_game.send()
        self.holding = True

    def attach(self) -> list[Attached]:
        """Return the connections that a new game inherits.

        Those that opened during the hold are left out, and reach it later as `Opened`.
        """
        return [
            connection.attach()
            for number, connection in self.connections.items()
            if not connection.closing and not self._is_new(number)
        ]

    def release(self) -> None:
        """End a hold, and send the game everything that waited."""
        self.holding, self._notice = False, ""
        held, self._held = self._held, {}
        for messages in held.values():
            for message in messages.values():
                self._to_game.post(message)
        for connection in self.connections.values():
            connection.resume()
        self.tell_page_address(self._page_url)

    def tell_page_address(self, url: str) -> None:
        """Tell this game, and each later one, where the page is served."""
        self._page_url = url
        if url:
            self.post(PageAddress(url))

    def _is_new(self, number: int) -> bool:
        """Return whether a connection opened during the present hold, so no game knows of it."""
        return Opened in self._held.get(number, ())

    def announce(self, text: str) -> None:
        """Send a notice from the gateway to everyone, and to all who connect until `release`."""
        self._notice = text
        for connection in self.connections.values():
            connection.notify(text)

    # Closing

    async def close_all(self) -> None:
        """Close every connection, and abort those that have not closed after `DRAIN_SECONDS`."""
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
