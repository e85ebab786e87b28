"""Accepts connections on one listening port.

We accept sockets ourselves, and not through asyncio's server, so that a connection over a limit is
refused before it costs a transport or a TLS handshake.
"""

import asyncio
import socket
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager

import structlog
from msgspec import Struct

from server.addresses import player_address
from server.gateway import sockets
from server.gateway.certificate import Certificate
from server.gateway.connection_limits import ConnectionLimits, TooManyConnections
from server.gateway.first_bytes import begins_tls_handshake, read_proxy_header
from server.gateway.scheduling import Clock

ACCEPTS_PER_TURN = 16
HANDSHAKE_SECONDS = 10.0
ACCEPT_RETRY_SECONDS = 0.5
NEEDS_TLS = "This port needs TLS. Turn on TLS, SSL or Secure in your client."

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
    sends_proxy_header: Callable[[str], bool] = lambda address: False
    """Says whether an address is a proxy that names its client by the PROXY protocol."""
    redirects_to_tls: bool = False
    """Whether the protocol itself answers a client that comes to a TLS port without TLS."""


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
                self._take(client, player_address(peer[0]))
                for _ in range(ACCEPTS_PER_TURN - 1):
                    client, peer = listener.accept()
                    self._take(client, player_address(peer[0]))
            except (BlockingIOError, ConnectionError):
                pass
            except OSError as error:
                log.error("cannot accept connections", reason=error.strerror)
                await asyncio.sleep(ACCEPT_RETRY_SECONDS)
            await asyncio.sleep(0)

    def _take(self, client: socket.socket, address: str) -> None:
        client.setblocking(False)
        if self._service.sends_proxy_header(address):
            self._start_opening(self._admit_through_proxy(client, address))
        else:
            self._admit(client, address)

    def _start_opening(self, opening: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(opening)
        self._opening.add(task)
        task.add_done_callback(self._opening.discard)

    async def _admit_through_proxy(self, client: socket.socket, proxy: str) -> None:
        with self._closed_on_failure(client, proxy):
            self._admit(client, await read_proxy_header(client) or proxy)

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
        self._start_opening(self._open(client, number, address))

    async def _open(self, client: socket.socket, number: int, address: str) -> None:
        """Give an admitted socket to the port's protocol, after any TLS handshake."""
        opened = False
        try:
            with self._closed_on_failure(client, address):
                context = None
                if self._certificate and await begins_tls_handshake(client):
                    context = self._certificate.context()
                elif self._certificate and not self._service.redirects_to_tls:
                    sockets.refuse_client(client, self._service.refusal(NEEDS_TLS))
                    return
                await asyncio.get_running_loop().connect_accepted_socket(
                    lambda: self._service.protocol(number, address), client, ssl=context
                )
                opened = True
        finally:
            if not opened:
                self._service.limits.forget(number)

    @contextmanager
    def _closed_on_failure(self, client: socket.socket, address: str) -> Iterator[None]:
        """Close the socket if the block fails, is cancelled, or outlasts `HANDSHAKE_SECONDS`."""
        task = asyncio.current_task()
        assert task is not None
        deadline = self._clock.call_later(HANDSHAKE_SECONDS, task.cancel)
        try:
            yield
        except OSError as error:
            log.info("connection failed to open", address=address, reason=str(error))
            client.close()
        except asyncio.CancelledError:
            client.close()
            raise
        finally:
            deadline.cancel()
