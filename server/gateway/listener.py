"""Accepts connections on one listening port.

We accept sockets ourselves, and not through asyncio's server, so that a connection over a limit is
refused before it costs a transport or a TLS handshake.
"""

import asyncio
import socket
from collections.abc import Callable

import structlog
from msgspec import Struct

from server.addresses import player_address
from server.gateway import sockets
from server.gateway.certificate import Certificate
from server.gateway.connection_limits import ConnectionLimits, TooManyConnections
from server.gateway.scheduling import Clock

ACCEPTS_PER_TURN = 16
HANDSHAKE_SECONDS = 10.0
ACCEPT_RETRY_SECONDS = 0.5

log = structlog.get_logger()


class Service(Struct, frozen=True):
    """The protocol that a port speaks, with the limits on its connections."""

    limits: ConnectionLimits
    protocol: Callable[[int, str], asyncio.Protocol]
    """Makes the protocol for a connection's number and address.

    Once connected, the protocol must itself call `limits.forget` when its socket closes.
    """
    refusal: Callable[[str], bytes]
    """Turns the reason for refusing a client into the bytes to send it."""


class Port:
    """One port that is being listened on, with a socket for each of the host's addresses."""

    def __init__(
        self,
        listeners: list[socket.socket],
        service: Service,
        certificate: Certificate | None,
        clock: Clock,
    ) -> None:
        self._listeners = listeners
        self._service = service
        self._certificate = certificate
        self._clock = clock
        self._accepting = {asyncio.create_task(self._accept(each)) for each in listeners}
        self._opening: set[asyncio.Task[None]] = set()

    async def close(self) -> None:
        """Stop accepting connections. Those that are already open stay open."""
        # The order matters: a task that is cancelled before it starts would leave its socket open.
        for tasks in (self._accepting, self._opening):
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
        for listener in self._listeners:
            listener.close()

    async def _accept(self, listener: socket.socket) -> None:
        loop = asyncio.get_running_loop()
        while True:
            try:
                client, peer = await loop.sock_accept(listener)
                self._admit(client, player_address(peer[0]))
                for _ in range(ACCEPTS_PER_TURN - 1):
                    client, peer = listener.accept()
                    self._admit(client, player_address(peer[0]))
            except (BlockingIOError, ConnectionError):
                pass
            except OSError as error:
                log.error("cannot accept connections", reason=error.strerror)
                await asyncio.sleep(ACCEPT_RETRY_SECONDS)
            await asyncio.sleep(0)

    def _admit(self, client: socket.socket, address: str) -> None:
        try:
            number = self._service.limits.admit(address)
        except TooManyConnections as full:
            log.info("connection refused", address=address, reason=str(full))
            # A TLS client is given no reason, since it could read one only after a handshake.
            reason = b"" if self._certificate else self._service.refusal(str(full))
            sockets.refuse_client(client, reason)
            return
        sockets.set_client_options(client)
        task = asyncio.create_task(self._open(client, number, address))
        self._opening.add(task)
        task.add_done_callback(self._opening.discard)

    async def _open(self, client: socket.socket, number: int, address: str) -> None:
        task = asyncio.current_task()
        assert task is not None
        context = self._certificate.context() if self._certificate else None
        deadline = self._clock.call_later(HANDSHAKE_SECONDS, task.cancel) if context else None
        opened = False
        try:
            await asyncio.get_running_loop().connect_accepted_socket(
                lambda: self._service.protocol(number, address), client, ssl=context
            )
            opened = True
        except OSError as error:
            log.info("connection failed to open", address=address, reason=str(error))
        finally:
            if deadline is not None:
                deadline.cancel()
            if not opened:
                self._service.limits.forget(number)
