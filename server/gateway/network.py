"""Every port that the server listens on."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from server.errors import OperatorError
from server.gateway import sockets
from server.gateway.certificate import Certificate, configured_certificate
from server.gateway.pacing import REAL_CLOCK, Clock
from server.gateway.port import Port, Service
from server.gateway.relay import Relay
from server.gateway.telnet.server import MudServer
from server.settings import Settings
from server.wire import ToGame


class Endpoint(NamedTuple):
    host: str
    port: int
    tls: bool


class Network:
    def __init__(
        self, settings: Settings, deliver: Callable[[list[ToGame]], None], clock: Clock = REAL_CLOCK
    ) -> None:
        self.relay = Relay(settings, deliver, clock)
        self.receive = self.relay.receive
        self._ports: list[Port] = []

    async def listen(self) -> list[Endpoint]:
        """Open every port, or none. The plain telnet port comes first."""
        relay, settings = self.relay, self.relay.settings
        certificate = configured_certificate(settings)
        telnet = Service(
            relay.admission, partial(MudServer, relay), lambda reason: f"{reason}\r\n".encode()
        )
        try:
            endpoints = self._open(settings.port, "--port", telnet)
            if certificate:
                secure = self._open(settings.tls_port, "LOSTTRAIL_TLS_PORT", telnet, certificate)
                relay.ports["SSL"] = str(secure[0].port)
                endpoints += secure
        except OperatorError:
            await self.stop()
            raise
        relay.ports["PORT"] = str(endpoints[0].port)
        sockets.allow_open_files(settings.max_connections)
        return endpoints

    def _open(
        self, number: int, setting: str, service: Service, certificate: Certificate | None = None
    ) -> list[Endpoint]:
        listeners = sockets.bind(self.relay.settings.host, number, setting)
        self._ports.append(Port(listeners, service, certificate, self.relay.clock))
        addresses = [listener.getsockname() for listener in listeners]
        return [Endpoint(host, port, certificate is not None) for host, port, *_ in addresses]

    async def stop(self) -> None:
        """Stop accepting, and close every connection."""
        while self._ports:
            await self._ports.pop().close()
        await self.relay.close_all()
