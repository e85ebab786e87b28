"""Opens and closes all of the server's ports: telnet, telnet over TLS, and the web page."""

from collections.abc import Awaitable, Callable
from functools import partial

from msgspec import Struct

from server.addresses import is_within
from server.errors import OperatorError
from server.gateway import sockets
from server.gateway.certificate import Certificate, configured_certificate
from server.gateway.listener import Port, Service
from server.gateway.relay import Relay
from server.gateway.scheduling import REAL_CLOCK, Clock
from server.gateway.telnet.server import MudServer
from server.settings import Settings
from server.wire import Status, ToGame


class Endpoint(Struct, frozen=True):
    """An address and port that the server is listening on."""

    host: str
    port: int
    tls: bool

    @property
    def reachable_host(self) -> str:
        """The host to connect to from this machine: `localhost` for a wildcard address."""
        return "localhost" if self.host in ("0.0.0.0", "::") else self.host

    @property
    def url(self) -> str:
        host = self.reachable_host
        host = f"[{host}]" if ":" in host else host
        return f"{'https' if self.tls else 'http'}://{host}:{self.port}/"


async def _no_status() -> None:
    return None


class Network:
    """The server's listening ports, and the relay that their connections share."""

    def __init__(
        self,
        settings: Settings,
        deliver: Callable[[list[ToGame]], None],
        clock: Clock = REAL_CLOCK,
        ask_status: Callable[[], Awaitable[Status | None]] = _no_status,
    ) -> None:
        self.relay = Relay(settings, deliver, clock)
        self.receive = self.relay.receive
        self.page: Endpoint | None = None
        self.why_no_page = ""
        self._ports: list[Port] = []
        self._site = None
        if settings.web_port != "off":
            # Imported only if it is wanted, since aiohttp takes time and memory.
            from server.gateway.web.site import Site

            self._site = Site(self.relay, ask_status)

    async def listen(self) -> list[Endpoint]:
        """Open every port or none, and return the telnet endpoints, the unencrypted one first."""
        relay, settings = self.relay, self.relay.settings
        certificate = configured_certificate(settings)
        telnet = Service(
            relay.limits,
            partial(MudServer, relay),
            refusal=lambda reason: f"{reason}\r\n".encode(),
            sends_proxy_header=partial(is_within, networks=settings.telnet_proxies),
        )
        endpoints = []
        try:
            if settings.port != "off":
                endpoints += self._open(settings.port, "--port", telnet)
                relay.ports["PORT"] = str(endpoints[0].port)
            if certificate:
                secure = self._open(settings.tls_port, "LOSTTRAIL_TLS_PORT", telnet, certificate)
                relay.ports["SSL"] = str(secure[0].port)
                endpoints += secure
            self._open_page(certificate)
            if not self._ports:
                raise OperatorError(
                    self.why_no_page
                    or "No one could connect: --port and --web-port are off, and there is no TLS."
                )
        except OperatorError:
            await self.stop()
            raise
        http_connections = self._site.most_http_connections if self._site else 0
        sockets.raise_open_file_limit(settings.max_connections + http_connections)
        return endpoints

    def _open_page(self, certificate: Certificate | None) -> None:
        """Open the web port. A failure stops the server only if the operator chose the port."""
        settings, site = self.relay.settings, self._site
        if site is None:
            return
        try:
            endpoints = self._open(int(settings.web_port), "--web-port", site.service, certificate)
        except OperatorError as error:
            if "web_port" in settings.model_fields_set:
                raise
            self.why_no_page = str(error)
        else:
            site.trust.listen_on([endpoint.host for endpoint in endpoints])
            self.page = endpoints[0]

    def _open(
        self, number: int, setting: str, service: Service, certificate: Certificate | None = None
    ) -> list[Endpoint]:
        listeners = sockets.bind(self.relay.settings.host, number, setting)
        self._ports.append(Port(listeners, service, certificate, self.relay.clock))
        addresses = [listener.getsockname() for listener in listeners]
        return [Endpoint(host, port, tls=certificate is not None) for host, port, *_ in addresses]

    async def stop(self) -> None:
        """Stop accepting, and close every connection."""
        while self._ports:
            await self._ports.pop().close()
        await self.relay.close_all()
        if self._site:
            await self._site.close()
