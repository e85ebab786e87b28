"""A real browser in front of a real game, whose time the tests step.

These take long, so they run only when LOSTTRAIL_TEST_BROWSER names a browser.
"""

import os

import pytest
import pytest_asyncio

from tests.server.gateway.web.page.browsers import LAUNCHERS
from tests.server.gateway.web.page.seat import WORLD, Seat
from tests.server.listening import listening


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser(tmp_path_factory):
    name = os.environ.get("LOSTTRAIL_TEST_BROWSER")
    if not name:
        pytest.skip("the page's tests run with LOSTTRAIL_TEST_BROWSER=chromium, firefox or webkit")
    async with LAUNCHERS[name](tmp_path_factory.mktemp("browser")) as launched:
        yield launched


@pytest.fixture
def screen():
    return "laptop"


@pytest.fixture
def world():
    return WORLD


@pytest_asyncio.fixture(loop_scope="session")
async def seat(browser, screen, world, tmp_path):
    """At the first question. The test fails if the page throws, or breaks its own policy."""
    async with listening(tmp_path, world, web_port=0) as server:
        seat = Seat(server, browser)
        await seat.open(server.page.url, screen)
        yield seat
        await seat.check_no_faults()
