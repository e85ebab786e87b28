"""Real browsers behind one small interface: open a page, run a script, click, and press keys.

Playwright drives Chromium. It cannot drive Debian's Firefox or WebKit, so those are spoken to in
the two W3C protocols, WebDriver BiDi and WebDriver, which describe input in the same way.
"""

import asyncio
import itertools
import json
import os
import re
import shutil
import signal
import socket
from contextlib import asynccontextmanager, suppress

from aiohttp import ClientConnectionError, ClientSession

from tests.helpers import PATIENCE_SECONDS

CHROMIUM_OFFLINE = (
    "--disable-background-networking --disable-component-update --disable-sync --disable-quic "
    "--no-first-run"
)
FIREFOX_PREFERENCES = {
    # Without a display it would report no mouse. 6 is a fine pointer that can hover.
    "ui.primaryPointerCapabilities": 6,
    "ui.allPointerCapabilities": 6,
    "network.dns.disabled": True,  # It has no business beyond this machine.
}
KEYS = {
    **{"Tab": "\ue004", "Enter": "\ue007", "Escape": "\ue00c", "PageUp": "\ue00e", "End": "\ue010"},
    **{"ArrowLeft": "\ue012", "ArrowUp": "\ue013", "ArrowRight": "\ue014", "ArrowDown": "\ue015"},
}


def program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, f"{names[0]} is not installed, and LOSTTRAIL_TEST_BROWSER requires it"
    return path


class Chromium:
    """It keeps one tab with a mouse and one with a touch screen, since opening one is slow."""

    def __init__(self, browser):
        self._browser, self._tabs, self.page = browser, {}, None

    async def open(self, url, width, height, touch):
        if touch not in self._tabs:
            self._tabs[touch] = await self._browser.new_page(has_touch=touch, is_mobile=touch)
        if self.page not in (None, self._tabs[touch]):
            await self.page.goto("about:blank")
        self._touch, self.page = touch, self._tabs[touch]
        await self.page.set_viewport_size({"width": width, "height": height})
        await self.page.goto(url)

    async def reload(self):
        await self.page.reload()

    async def run(self, script):
        return await self.page.evaluate(script)

    async def click(self, x, y, times):
        for count in range(1, times + 1):
            if self._touch:
                await self.page.touchscreen.tap(x, y)
            else:
                await self.page.mouse.move(x, y)
                await self.page.mouse.down(click_count=count)
                await self.page.mouse.up(click_count=count)

    async def press(self, keys):
        for key in keys:
            await self.page.keyboard.press(key)


class W3cInput:
    """A mouse and a keyboard, for a browser that has `perform`. No touch screen is emulated."""

    page = None

    async def click(self, x, y, times):
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")] * times
        move = {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0}
        await self.perform({"type": "pointer", "id": "mouse", "actions": [move, *presses]})

    async def press(self, keys):
        strokes = itertools.product(keys, ("keyDown", "keyUp"))
        actions = [{"type": kind, "value": KEYS.get(key, key)} for key, kind in strokes]
        await self.perform({"type": "key", "id": "keyboard", "actions": actions})


class Firefox(W3cInput):
    def __init__(self, websocket):
        self._websocket, self._ids, self._tab = websocket, itertools.count(), None

    async def call(self, method, **params):
        await self._websocket.send_json({"id": next(self._ids), "method": method, "params": params})
        reply = await self._websocket.receive_json(timeout=PATIENCE_SECONDS)
        assert reply["type"] == "success", reply
        return reply["result"]

    async def open(self, url, width, height, touch):
        self._tab = self._tab or (await self.call("browsingContext.create", type="tab"))["context"]
        viewport = {"width": width, "height": height}
        await self.call("browsingContext.setViewport", context=self._tab, viewport=viewport)
        await self.call("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    async def reload(self):
        await self.call("browsingContext.reload", context=self._tab, wait="complete")

    async def run(self, script):
        expression = f"(async () => JSON.stringify((await ({script})) ?? null))()"
        target = {"context": self._tab}
        ran = await self.call(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert ran["type"] == "success", ran["exceptionDetails"]["text"]
        return json.loads(ran["result"]["value"])

    async def perform(self, source):
        await self.call("input.performActions", context=self._tab, actions=[source])


class WebKit(W3cInput):
    def __init__(self, http, session_url):
        self._http, self._url = http, session_url

    async def call(self, path, **body):
        reply = await self._http.post(f"{self._url}/{path}", json=body)
        assert reply.ok, await reply.text()
        return (await reply.json())["value"]

    async def open(self, url, width, height, touch):
        await self.call("url", url=url)
        bars = await self.run("outerHeight - innerHeight")
        await self.call("window/rect", width=width, height=height + bars)
        await self.click(1, 1, 1)  # With no window manager, only a click gives it the focus.

    async def reload(self):
        await self.call("refresh")

    async def run(self, script):
        return await self.call("execute/sync", script=f"return ({script})", args=[])

    async def perform(self, source):
        await self.call("actions", actions=[source])


@asynccontextmanager
async def _process(*command, **options):
    """Start a program, and at the end stop it together with all that it started."""
    process = await asyncio.create_subprocess_exec(*command, start_new_session=True, **options)
    try:
        yield process
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        await process.wait()


@asynccontextmanager
async def chromium(folder):
    from playwright.async_api import async_playwright

    path = program("chromium", "chromium-browser")
    async with async_playwright() as playwright:
        arguments = CHROMIUM_OFFLINE.split()
        yield Chromium(await playwright.chromium.launch(executable_path=path, args=arguments))


@asynccontextmanager
async def firefox(folder):
    lines = (f"user_pref({json.dumps(pair)[1:-1]});\n" for pair in FIREFOX_PREFERENCES.items())
    (folder / "user.js").write_text("".join(lines))
    command = (program("firefox-esr", "firefox"), "--headless", "--no-remote", "--profile", folder)
    output = {"stdout": asyncio.subprocess.DEVNULL, "stderr": asyncio.subprocess.PIPE}
    async with _process(*command, "--remote-debugging-port=0", **output) as process:
        async with asyncio.timeout(2 * PATIENCE_SECONDS):
            await process.stderr.readuntil(b"BiDi listening on ")
            printed = await process.stderr.readline()
        address = re.match(r"ws://\S+", printed.decode())[0]
        async with ClientSession() as http, http.ws_connect(f"{address}/session") as websocket:
            browser = Firefox(websocket)
            await browser.call("session.new", capabilities={})
            yield browser


@asynccontextmanager
async def webkit(folder):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    command = (program("xvfb-run"), "-a", "-s", "-screen 0 1600x900x24", program("WebKitWebDriver"))
    url = f"http://127.0.0.1:{port}/session"
    quiet = {"stdout": asyncio.subprocess.DEVNULL, "stderr": asyncio.subprocess.DEVNULL}
    async with _process(*command, f"--port={port}", **quiet), ClientSession() as http:
        reply = None
        async with asyncio.timeout(2 * PATIENCE_SECONDS):
            while reply is None:
                await asyncio.sleep(0.1)
                with suppress(ClientConnectionError):
                    reply = await http.post(url, json={"capabilities": {}})
        yield WebKit(http, f"{url}/{(await reply.json())['value']['sessionId']}")


LAUNCHERS = {"required": chromium, "chromium": chromium, "firefox": firefox, "webkit": webkit}
"""By the value of LOSTTRAIL_TEST_BROWSER."""
