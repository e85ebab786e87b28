"""A site in front of the echoing game, with a stepped clock, and a client of its socket."""

import asyncio
import json
from contextlib import asynccontextmanager

from aiohttp import ClientSession, WSMsgType

from server.gateway.network import Network
from server.gateway.web.websocket import SUBPROTOCOL
from server.settings import Settings
from server.wire import Listing
from tests.helpers import PATIENCE_SECONDS
from tests.server.gateway.fakes import EchoGame, SteppedTime


class Tab:
    """A browser tab's WebSocket. `messages` has the GMCP so far, and `seen` counts text frames."""

    def __init__(self, socket):
        self.socket = socket
        self.messages = []
        self.token, self.resumed, self.seen = "", False, 0

    def latest(self, name):
        return next(body for each, body in reversed(self.messages) if each == name)

    async def frame(self):
        """Return the next frame's text, "" for a GMCP frame, or None once the socket has closed."""
        kind, data, _ = await self.socket.receive(PATIENCE_SECONDS)
        if kind is WSMsgType.BINARY:
            self.seen += 1
            return data.decode()
        if kind is not WSMsgType.TEXT:
            return None
        name, _, body = data.partition(" ")
        self.messages.append((name, json.loads(body or "null")))
        if name == "Client.Session":
            self.token, self.resumed, self.seen, self.received = self.latest(name).values()
        return ""

    async def until(self, wanted):
        text = ""
        while wanted not in text:
            frame = await self.frame()
            assert frame is not None, f"closed before {wanted!r}, after {text!r}"
            text += frame
        return text

    async def type(self, line, until=None):
        await self.socket.send_bytes(f"{line}\r\n".encode())
        return await self.until(until or f"[{line}]")

    async def tell(self, name, body):
        await self.socket.send_str(f"{name} {json.dumps(body)}")

    async def rest(self):
        """Return all the text up to the close."""
        text = ""
        while (frame := await self.frame()) is not None:
            text += frame
        return text

    async def drop(self):
        """Cut the socket without a close frame, as a phone does."""
        await self.socket.close(code=4001)
        await asyncio.sleep(0)


class Visitor:
    def __init__(self, http, url):
        self.http, self.url = http, url

    async def socket(self, query="", **options):
        options.setdefault("protocols", [SUBPROTOCOL])
        return Tab(await self.http.ws_connect(f"{self.url}ws{query}", **options))

    async def open(self, token="", seen=0, **options):
        """Open a socket as the page does, and wait for the server to name the session."""
        tab = await self.socket("?resumable", **options)
        await tab.tell("Client.Resume", {"token": token, "seen": seen})
        await tab.frame()
        return tab

    async def resume(self, tab, **options):
        return await self.open(tab.token, tab.seen, **options)


@asynccontextmanager
async def echoing_site(ask_status=None, **settings):
    time, game = SteppedTime(), EchoGame()
    chosen = Settings(**{"port": 0, "web_port": 0, **settings})
    network = Network(chosen, game.receive, time.clock, ask_status)
    game.send = network.receive
    network.receive([Listing({"NAME": "Tom & <Jerry>"})])
    await network.listen()
    async with ClientSession() as http:
        site = Visitor(http, network.page.url)
        site.time, site.game, site.network, site.port = time, game, network, network.page.port
        try:
            yield site
        finally:
            await http.close()
            await network.stop()
