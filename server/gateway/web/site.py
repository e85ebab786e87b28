"""Routes requests on the web port: to the page's files, its WebSocket, or `monitoring`."""

import logging
from weakref import WeakValueDictionary

import structlog
from aiohttp import WSCloseCode, web
from aiohttp.http import HttpProcessingError

from server.gateway.connection_limits import ConnectionLimits, TooManyConnections
from server.gateway.listener import Service
from server.gateway.relay import Relay
from server.gateway.web.browser import BrowserSession
from server.gateway.web.http_connection import LONGEST_HEADER_BYTES, HttpConnection
from server.gateway.web.monitoring import AskStatus, Monitoring
from server.gateway.web.static_files import StaticFiles
from server.gateway.web.trusted_requests import RequestTrust
from server.gateway.web.websocket import CLOSING_SECONDS, SUBPROTOCOL, WebSocket, read_gmcp

SOCKETS_PER_PAGE = 6
"""How many sockets a browser opens to load one page."""
IDLE_SECONDS = 3
REQUEST_COST = 512
"""The bytes that any request is charged against the input rate, however short it is."""

log = structlog.get_logger()
_http_log = logging.getLogger(__name__)
# aiohttp logs a trace for each malformed request, so any stranger could fill the log.
_http_log.addFilter(
    lambda record: not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))
)


def _refusal(reason: str) -> bytes:
    head = "HTTP/1.1 503 Service Unavailable\r\nContent-Type: text/plain\r\nConnection: close"
    return f"{head}\r\n\r\n{reason}\n".encode()


def _redirect_to_https(request: web.BaseRequest) -> web.HTTPException:
    """Return a temporary redirect, since a browser would keep a permanent one after TLS is off."""
    try:
        return web.HTTPTemporaryRedirect(request.url.with_scheme("https"))
    except ValueError:
        return web.HTTPBadRequest(text="This port needs https://.")


class Site:
    """The HTTP server of the web port, with the table of browser sessions that can be resumed."""

    most_http_connections = 4096

    def __init__(self, relay: Relay, ask_status: AskStatus) -> None:
        settings = relay.settings
        self._relay = relay
        self.trust = RequestTrust(settings)
        self._files = StaticFiles()
        self._monitoring = Monitoring(relay, ask_status)
        self._tokens: dict[str, BrowserSession] = {}
        self._http_connections: WeakValueDictionary[int, HttpConnection] = WeakValueDictionary()
        self._http = web.Server(
            self._answer,
            access_log=None,
            logger=_http_log,
            keepalive_timeout=IDLE_SECONDS,
            auto_decompress=False,
            max_field_size=LONGEST_HEADER_BYTES,
        )
        # HTTP connections are counted apart from players, so that loading the page uses no player's
        # slot.
        per_address = SOCKETS_PER_PAGE * settings.connections_per_address
        limits = {
            "connections_per_address": per_address,
            "max_connections": self.most_http_connections,
        }
        http_limits = ConnectionLimits(settings.model_copy(update=limits), self.trust.is_proxy)
        self.service = Service(http_limits, self._make_connection, _refusal, redirects_to_tls=True)

    async def close(self) -> None:
        """Abort the HTTP connections that remain after players' sessions have closed."""
        for handler in self._http.connections:
            if handler.transport:
                handler.transport.abort()
        await self._http.shutdown(CLOSING_SECONDS)

    def _make_connection(self, number: int, address: str) -> HttpConnection:
        http = self._http()
        connection = HttpConnection(
            self._relay, address, http, lambda: self.service.limits.forget(number)
        )
        self._http_connections[id(http)] = connection
        return connection

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        connection = self._http_connections.get(id(request.protocol))
        if connection is None:
            raise web.HTTPRequestTimeout
        connection.charge(REQUEST_COST)
        self.trust.check_host(request)
        if request.method not in ("GET", "HEAD"):
            raise web.HTTPMethodNotAllowed(request.method, ["GET", "HEAD"])
        if request.path == "/health":
            return await self._monitoring.health()
        if self._relay.settings.tls_certificate and not request.secure:
            raise _redirect_to_https(request)
        if request.path == "/metrics":
            return await self._monitoring.metrics(request)
        if request.path == "/ws":
            return await self._socket(request, connection)
        response = self._files.answer(request, self._relay.listing)
        if not connection.has_room_for_request:
            response.force_close()  # The browser then opens another socket, and loses no request.
        return response

    async def _socket(
        self, request: web.BaseRequest, connection: HttpConnection
    ) -> web.StreamResponse:
        self.trust.check_origin(request)
        address = self.trust.player_behind(request, connection.address)
        offered = request.headers.get("Sec-WebSocket-Protocol", SUBPROTOCOL)
        if SUBPROTOCOL not in map(str.strip, offered.split(",")):
            raise web.HTTPBadRequest(text=f"This socket speaks {SUBPROTOCOL}.")
        websocket = WebSocket(connection)
        try:
            await websocket.open(request)
        except ConnectionError:
            raise web.HTTPRequestTimeout from None
        try:
            if "resumable" not in request.query:
                await self._begin(websocket, address, None)
            elif first := await websocket.receive():
                await self._resume_or_begin(websocket, address, first[0])
        finally:
            await websocket.finish()
        return websocket.response

    async def _resume_or_begin(self, websocket: WebSocket, address: str, first: bytes) -> None:
        """Resume the session whose token is in a socket's first frame, or begin a new one."""
        match read_gmcp(first[: self._relay.settings.subnegotiation_bytes]):
            case "Client.Resume", {"token": str(token), "seen": int(seen)} if token in self._tokens:
                if self._tokens[token].may_resume():
                    await self._tokens[token].play(websocket, address, max(0, seen))
                else:
                    websocket.close(WSCloseCode.TRY_AGAIN_LATER)
            case _:
                await self._begin(websocket, address, self._tokens)

    async def _begin(
        self, websocket: WebSocket, address: str, tokens: dict[str, BrowserSession] | None
    ) -> None:
        try:
            number = self._relay.limits.admit(address)
        except TooManyConnections as full:
            log.info("connection refused", address=address, reason=str(full))
            websocket.send_text(f"{full}\r\n".encode())
            websocket.close(WSCloseCode.OK)
        else:
            await BrowserSession(self._relay, number, address, tokens).play(websocket, address)
