"""The socket side as the rest of the server sees it: ports, accepting, and the wire.

We accept sockets ourselves, so that a connection is counted or refused before it costs a
transport or a TLS handshake.
"""

import asyncio
import itertools
import socket
import ssl
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import structlog

from server.errors import OperatorError
from server.gateway import sockets
from server.gateway.admission import Admission, player_address
from server.gateway.pacing import REAL_CLOCK, Backlog, Clock
from server.gateway.telnet.connection import Connection, Shared
from server.gateway.telnet.sequences import Parsers
from server.settings import Settings
from server.wire import Batcher, Listing, Output, ToGame, ToGateway

ACCEPTS_PER_TURN = 16
HANDSHAKE_SECONDS = 10.0
DRAIN_SECONDS = 1.0
ACCEPT_RETRY_SECONDS = 0.5

log = structlog.get_logger()


class Endpoint(NamedTuple):
    host: str
    port: int
    tls: bool


class Network:
    def __init__(
        self, settings: Settings, deliver: Callable[[list[ToGame]], None], clock: Clock = REAL_CLOCK
    ) -> None:
        self._settings = settings
        self._clock = clock
        self._numbers = itertools.count(1)
        self._admission = Admission(settings)
        self._connections: dict[int, Connection] = {}
        parsers = Parsers(settings.subnegotiation_bytes)
        self._listing: dict[str, str] = {}
        self._to_game = Batcher(deliver)
        self._shared = Shared(
            settings,
            self._to_game.post,
            lambda: self._listing,
            clock,
            Backlog(clock),
            parsers,
            self._connections,
            self._lost,
        )
        self._listeners: list[socket.socket] = []
        self._accepting: set[asyncio.Task[None]] = set()
        self._opening: set[asyncio.Task[None]] = set()
        self._emptied = asyncio.Event()

    async def listen(self) -> list[Endpoint]:
        """Open every port, or none. The plain port comes first."""
        settings = self._settings
        context = sockets.tls_context(settings)
        plain = sockets.bind(settings.host, settings.port, "--port")
        secure = []
        if context is not None:
            try:
                secure = sockets.bind(settings.host, settings.tls_port, "LOSTTRAIL_TLS_PORT")
            except OperatorError:
                for listener in plain:
                    listener.close()
                raise
        sockets.allow_open_files(settings.max_connections)
        self._listeners = plain + secure
        endpoints = []
        for listener in self._listeners:
            tls = listener in secure
            self._accepting.add(
                asyncio.create_task(self._accept(listener, context if tls else None))
            )
            host, port = listener.getsockname()[:2]
            endpoints.append(Endpoint(host, port, tls))
        return endpoints

    async def stop(self) -> None:
        """Stop accepting and close everything. The game has had every `Closed` on return."""
        # In this order: a task cancelled before it starts would leave its socket open.
        for tasks in (self._accepting, self._opening):
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            tasks.clear()
        for listener in self._listeners:
            listener.close()
        for connection in list(self._connections.values()):
            connection.close(linger=False)
        await self._drain()
        for connection in list(self._connections.values()):
            connection.abort()
        await self._drain()

    def receive(self, batch: list[ToGateway]) -> None:
        for message in batch:
            if isinstance(message, Listing):
                self._listing = message.variables
            elif connection := self._connections.get(message.connection):
                if isinstance(message, Output):
                    connection.output(message)
                else:
                    connection.close()

    async def _accept(self, listener: socket.socket, context: ssl.SSLContext | None) -> None:
        loop = asyncio.get_running_loop()
        while True:
            try:
                client, peer = await loop.sock_accept(listener)
                self._admit(client, peer[0], context)
                for _ in range(ACCEPTS_PER_TURN - 1):
                    client, peer = listener.accept()
                    self._admit(client, peer[0], context)
            except (BlockingIOError, ConnectionError):
                pass
            except OSError as error:
                log.error("cannot accept connections", reason=error.strerror)
                await asyncio.sleep(ACCEPT_RETRY_SECONDS)
            await asyncio.sleep(0)

    def _admit(self, client: socket.socket, host: str, context: ssl.SSLContext | None) -> None:
        number, address = next(self._numbers), player_address(host)
        refusal = self._admission.admit(number, address)
        if refusal is not None:
            log.info("connection refused", address=address, reason=refusal)
            # A TLS client could read the reason only after the handshake that we are sparing.
            sockets.turn_away(client, b"" if context else f"{refusal}\r\n".encode())
            return
        sockets.tune(client)
        task = asyncio.create_task(self._open(client, number, address, context))
        self._opening.add(task)
        task.add_done_callback(self._opening.discard)

    async def _open(
        self, client: socket.socket, number: int, address: str, context: ssl.SSLContext | None
    ) -> None:
        task = asyncio.current_task()
        assert task is not None
        deadline = self._clock.call_later(HANDSHAKE_SECONDS, task.cancel) if context else None
        connection = Connection(self._shared, number, address, tls=context is not None)
        try:
            await asyncio.get_running_loop().connect_accepted_socket(
                lambda: connection, client, ssl=context
            )
        except OSError as error:
            log.info("connection failed to open", address=address, reason=str(error))
        finally:
            if deadline is not None:
                deadline.cancel()
            if number not in self._connections:
                self._admission.forget(number)

    def _lost(self, number: int) -> None:
        del self._connections[number]
        self._admission.forget(number)
        if not self._connections:
            self._emptied.set()

    async def _drain(self) -> None:
        if self._connections:
            self._emptied.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._emptied.wait(), DRAIN_SECONDS)
        await asyncio.sleep(0)
