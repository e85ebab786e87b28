"""Real Chromium in front of a real game, whose time the tests step.

These take longer than all the rest may, so they run only when asked for.
"""

import os
import shutil

import pytest
import pytest_asyncio

from tests.server.gateway.web.page.seat import WORLD, Seat
from tests.server.listening import listening

OFFLINE = (
    "--disable-background-networking --disable-component-update --disable-sync --disable-quic "
    "--no-first-run"
)
SCREENS = {
    "desktop": {"viewport": {"width": 1280, "height": 800}, "color_scheme": "dark"},
    "phone": {
        "viewport": {"width": 360, "height": 640},
        "color_scheme": "light",
        "is_mobile": True,
        "has_touch": True,
    },
}


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def chromium():
    if os.environ.get("LOSTTRAIL_TEST_BROWSER") != "required":
        pytest.skip("the tests in Chromium run with LOSTTRAIL_TEST_BROWSER=required")
    from playwright.async_api import async_playwright

    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    assert path, "chromium is not installed, and LOSTTRAIL_TEST_BROWSER requires it"
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=path, args=OFFLINE.split())


@pytest.fixture
def screen():
    return "desktop"


@pytest.fixture
def world():
    return WORLD


@pytest_asyncio.fixture(loop_scope="session")
async def seat(chromium, screen, world, tmp_path):
    """At the first question. The test fails if the page throws, or breaks its own policy."""
    async with listening(tmp_path, world, web_port=0) as server:
        context = await chromium.new_context(**SCREENS[screen])
        page, faults = await context.new_page(), []
        page.on("pageerror", faults.append)
        page.on("console", lambda said: "Content Security" in said.text and faults.append(said))
        await page.goto(server.page.url)
        seat = Seat(server, page)
        await seat.asked("Name:")
        yield seat
        await context.close()
    assert not faults
