"""A player at the page."""

from tests.helpers import PASSWORD, PATIENCE_SECONDS
from tests.server.harness import WORLD as CELLAR

OGRE = """\
  ogre:
    name: a cave ogre
    level: 1
    health: 100000
    weapon: {damage: 1}
    moves: [smash]
"""
SMASH = """\
  - {creature: ogre, room: store}
moves:
  smash: {windup: 20s, warning: "{actor} [heave] a club overhead!", damage: 300%, cooldown: 60s}
"""
WORLD = {
    **CELLAR,
    "zones/cellar.yaml": CELLAR["zones/cellar.yaml"].replace("\nitems:\n", f"\n{OGRE}items:\n")
    + SMASH,
}


class Seat:
    def __init__(self, server, page):
        self.server, self.page = server, page

    def expect(self, selector):
        from playwright.async_api import expect

        expect.set_options(timeout=PATIENCE_SECONDS * 1000 / 2)
        return expect(self.page.locator(selector))

    async def reads(self, text):
        await self.expect("#story").to_contain_text(text)

    async def asked(self, question):
        await self.expect("#question").to_contain_text(question)

    async def type(self, line):
        await self.page.locator("#entry input:not(.unseen):visible").fill(line)
        await self.page.keyboard.press("Enter")

    async def press(self, name, within="body"):
        await self.page.locator(within).get_by_role("button", name=name).first.click()

    async def choose(self, command):
        await self.page.get_by_role("menuitem", name=command).click()

    async def sign_up(self, name="Ann"):
        """Through the telnet port, and then the page takes the character over."""
        await self.server.sign_up(name)
        await self.type(f"{name} {PASSWORD}")
        await self.expect("#place-name").to_have_text("Foot of the Stairs")
        self.character = self.server.character(name)

    async def fight_the_ogre(self):
        await self.type("north")
        await self.type("kill ogre")
        await self.reads("You attack the cave ogre")
        ogre = self.character.combat.target
        await self.server.pass_time_until(lambda: ogre.combat.windup)
        await self.expect("#warning").to_contain_text("heaves a club overhead")
        return ogre

    async def all_that_is_kept(self):
        """The page's HTML, and all that it stores when it is left."""
        await self.page.evaluate("dispatchEvent(new Event('pagehide'))")
        stored = "JSON.stringify([{...sessionStorage}, {...localStorage}])"
        return await self.page.evaluate(stored) + await self.page.content()

    async def check_access(self):
        from axe_playwright_python.async_playwright import Axe

        found = (await Axe().run(self.page)).response["violations"]
        assert not found, [(each["id"], each["nodes"][0]["html"]) for each in found]

    async def in_view(self, selector):
        box, window = await self.page.locator(selector).bounding_box(), self.page.viewport_size
        right, bottom = box["x"] + box["width"], box["y"] + box["height"]
        fits = right <= window["width"] and bottom <= window["height"]
        return fits and min(box["x"], box["y"]) >= 0
