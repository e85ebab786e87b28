"""Checks the Host, Origin and X-Forwarded-For headers of requests to the web port."""

from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from aiohttp import web

from server.addresses import is_within, player_address
from server.settings import Settings


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost" or host.endswith(".localhost")


def _host_name(url: str) -> str:
    with suppress(ValueError):
        return urlsplit(url).hostname or ""
    return ""


class RequestTrust:
    """The host names, page origins and proxies that the settings say to trust."""

    def __init__(self, settings: Settings) -> None:
        self._origins = settings.web_origins
        self._proxies = settings.web_proxies
        self._names = {settings.host.lower(), *map(_host_name, self._origins)}
        self._loopback_only = True

    def listen_on(self, addresses: list[str]) -> None:
        """Note the addresses listened on. Host names are checked only if all are loopback."""
        self._loopback_only = all(map(_is_loopback, addresses))

    def check_host(self, request: web.BaseRequest) -> None:
        """Refuse a request to a loopback-only game under an unknown host name.

        This stops DNS rebinding: any site can point a name of its own at 127.0.0.1.
        """
        name = _host_name("//" + request.headers.get("Host", ""))
        if self._loopback_only and not (_is_loopback(name) or name in self._names):
            raise web.HTTPForbidden(
                text="This game does not go by that name. Its admin can add the page's address "
                "to LOSTTRAIL_WEB_ORIGINS."
            )

    def check_origin(self, request: web.BaseRequest) -> None:
        """Refuse a WebSocket that was opened by a page from an untrusted origin.

        A browser always sends the Origin header. Other clients may leave it out.
        """
        own = f"{request.scheme}://{request.host}".lower()
        origin = request.headers.get("Origin", own).lower()
        if origin != own and origin not in self._origins:
            raise web.HTTPForbidden(
                text="Pages from that address may not connect. The game's admin can add it to "
                "LOSTTRAIL_WEB_ORIGINS."
            )

    def is_proxy(self, address: str) -> bool:
        return is_within(address, self._proxies)

    def player_behind(self, request: web.BaseRequest, address: str) -> str:
        """Return the player's address, following X-Forwarded-For through trusted proxies.

        Each proxy appends the address that it was reached from. Reading from the end, everything
        beyond the first untrusted address may be forged.
        """
        forwarded = ",".join(request.headers.getall("X-Forwarded-For", ()))
        hops = forwarded.split(",") if forwarded else []
        while hops and self.is_proxy(address):
            try:
                address = player_address(str(ip_address(hops.pop().strip())))
            except ValueError:
                raise web.HTTPBadRequest(text="X-Forwarded-For must hold addresses.") from None
        return address
