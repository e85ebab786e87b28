"""A player at the page, and the world that it plays in."""

import asyncio
import json
import math
import time

import pytest

from tests.helpers import PASSWORD, PATIENCE_SECONDS
from tests.processes import SIGN_UP_ANSWERS
from tests.server.harness import WORLD as CELLAR

ROOMS = """\
  pit: {name: The Pit, exits: {west: stairs, north: {to: pen, door: a gate}}}
  pen: {name: The Pen, exits: {south: pit}}
creatures:
  ogre:
    name: a cave ogre
    level: 1
    health: 100000
    weapon: {damage: 1}
    moves: [smash]
    encounter:
      breaks: {arm: 40%, leg: 25%}
      clock: [{at: 5m, effect: roused}]
  ram: {name: a sour ram, level: 1, health: 100000, weapon: {damage: 1}, moves: [whirl]}
"""
MORE = """\
  - {creature: ogre, room: pit}
  - {creature: ram, room: pit}
moves:
  smash:
    windup: 20s
    warning: "{actor} [heave] a club overhead!"
    stopped_by: arm
    damage: 300%
    cooldown: 60s
  whirl: {windup: 25s, warning: "{actor} [whirl] round!", reach: foes, cooldown: 60s}
"""
WORLD = {
    "world.yaml": "name: Test World\nstart: cellar/stairs\n",
    "zones/cellar.yaml": CELLAR["zones/cellar.yaml"]
    .replace("up: shop}", "up: shop, east: pit}")
    .replace("creatures:\n", ROOMS)
    .replace(
        "\nitems:\n", "\nitems:\n  satchel: {name: a satchel, value: 4, container: {holds: 9}}\n"
    )
    .replace("sells: [", "sells: [satchel, ")
    + MORE,
}
SCREENS = {"laptop": (1366, 657, False), "phone": (360, 640, True), "sideways": (640, 360, True)}
DOUBLE_CLICK_SECONDS, DOUBLE_CLICK_PIXELS = 0.5, 30

HELPERS = """(() => {
  window.faults = [];
  addEventListener("error", ({ message }) => faults.push(message));
  addEventListener("securitypolicyviolation", (event) => faults.push(event.violatedDirective));
  window.shown = (selector, text = "") => [...document.querySelectorAll(selector)].filter(
    (one) => one.getClientRects().length && `${one.textContent} ${one.ariaLabel}`.includes(text));
  window.inReach = (element) => {
    const { x, y, width, height } = element?.getBoundingClientRect() ?? {};
    const middle = [x + width / 2, y + height / 2];
    return !!element && element.contains(document.elementFromPoint(...middle)) && middle;
  };
})()"""


class Seat:
    def __init__(self, server, browser):
        self.server, self.browser, self.run = server, browser, browser.run
        self._last_click = (-math.inf, (0, 0))

    async def open(self, url, screen="laptop"):
        await self.browser.open(url, *SCREENS[screen])
        await self.run(HELPERS)
        await self.asked("Name:")

    async def reload(self):
        await self.check_no_faults()
        await self.browser.reload()
        await self.run(HELPERS)

    async def check_no_faults(self):
        assert await self.run("faults") == []

    @property
    def playwright(self):
        """The page in Playwright, for what only it can emulate. Other browsers skip the test."""
        return self.browser.page or pytest.skip("only Chromium can emulate this")

    # Looking.

    async def until(self, script):
        """Return the script's value, once it has one."""
        deadline = time.monotonic() + PATIENCE_SECONDS / 2
        while not (value := await self.run(script)):
            assert time.monotonic() < deadline, (script, await self.run("document.body.innerText"))
            await asyncio.sleep(0.02)
        return value

    async def sees(self, selector, text=""):
        await self.until(f"shown({selector!r}, {json.dumps(text)}).length")

    async def lacks(self, selector, text=""):
        await self.until(f"!shown({selector!r}, {json.dumps(text)}).length")

    async def can_reach(self, selector, text=""):
        """Wait until the last such element is on the screen, with nothing over it."""
        await self.until(f"inReach(shown({selector!r}, {json.dumps(text)}).at(-1))")

    async def reads(self, text):
        await self.sees("#story", text)

    async def asked(self, question):
        await self.sees("#question", question)

    async def texts(self, selector):
        return await self.run(f"shown({selector!r}).map((each) => each.textContent.trim())")

    async def boxes(self, selector):
        script = f"shown({selector!r}).map((each) => each.getBoundingClientRect().toJSON())"
        return await self.run(script)

    async def line_is(self, text):
        await self.until(f"document.querySelector('#line').value === {json.dumps(text)}")

    async def focus_is(self, selector):
        await self.until(f"document.activeElement.matches({selector!r})")

    async def all_that_is_kept(self):
        """The page's HTML, and all that it stores when it is left."""
        await self.run("dispatchEvent(new Event('pagehide'))")
        kept = "[{...sessionStorage}, {...localStorage}, document.body.outerHTML]"
        return await self.run(f"JSON.stringify({kept})")

    async def check_access(self):
        """In Chromium, have axe check the page in light and in dark."""
        if page := self.browser.page:
            from axe_playwright_python.async_playwright import Axe

            if not await self.run("'axe' in window"):
                await self.run(Axe().axe_script)
            for scheme, options in (("dark", "{ runOnly: 'color-contrast' }"), ("light", "{}")):
                await page.emulate_media(color_scheme=scheme)
                found = await self.run(f"axe.run({options}).then((all) => all.violations)")
                assert not found, [(each["id"], each["nodes"][0]["html"]) for each in found]

    # Acting.

    async def click(self, selector, text="", times=1):
        """Click or touch an element, once it can be reached, and not as a double click."""
        element = f"shown({selector!r}, {json.dumps(text)})[0]"
        # A panel that has just opened may scroll itself before it is first drawn.
        await self.run(
            "new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn, 0, 1)))"
        )
        place = await self.until(
            f"({element}?.scrollIntoView({{ block: 'nearest' }}), inReach({element}))"
        )
        when, where = self._last_click
        if math.dist(place, where) < DOUBLE_CLICK_PIXELS:
            await asyncio.sleep(when + DOUBLE_CLICK_SECONDS - time.monotonic())
        await self.browser.click(*place, times)
        self._last_click = (time.monotonic(), place)

    async def choose(self, text):
        await self.click("#menu button", text)

    async def press(self, *keys):
        await self.browser.press(keys)

    async def focus(self, selector):
        await self.until(f"(shown({selector!r})[0]?.focus(), shown({selector!r}).length)")

    async def type(self, *lines):
        """Send lines as if they had been pasted into the field."""
        for line in lines:
            await self.run(f"""(() => {{
              const [field] = shown("#entry input:not(.unseen)");
              field.value = {json.dumps(line)};
              field.dispatchEvent(new Event("input", {{ bubbles: true }}));
              field.form.requestSubmit();
            }})()""")

    async def sign_up(self, calling=""):
        """Through the telnet port, and then the page takes the character over."""
        link = await self.server.connect()
        link.send("Ann", *SIGN_UP_ANSWERS[:-2], calling, "")
        await link.until("Welcome, Ann")
        await self.type(f"ann {PASSWORD}")
        await self.reads("Exits:")
        self.player = self.server.game.roster.online("Ann")
        self.character = self.player.character

    async def fight_the_ogre(self):
        await self.type("east", "kill ogre")
        await self.reads("You attack the cave ogre")
        ogre = self.character.combat.target
        await self.server.pass_time_until(lambda: ogre.combat.windup)
        await self.sees("#warning", "heaves a club overhead")
        return ogre
