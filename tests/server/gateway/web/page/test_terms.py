"""The page takes its words and the names on its buttons from the world."""

import re

import pytest

from tests.server.gateway.web.page.seat import WORLD

pytestmark = pytest.mark.asyncio(loop_scope="session")

TERMS = """
terms: {coin: credit, lb: kg, health: hull, essence: charge, experience: merit, level: grade,
  aggression: throttle, flee: retreat, score: dossier}
"""


@pytest.fixture
def world():
    return WORLD | {"world.yaml": WORLD["world.yaml"] + TERMS}


async def test_the_page_speaks_and_types_in_the_worlds_words(seat):
    await seat.sign_up()
    await seat.expect("#load").to_have_text(re.compile(r"\d+ credits, .* kg"))
    await seat.press("dossier", "#habits")
    await seat.reads("Credits")
    await seat.fight_the_ogre()
    await seat.expect("#moves").to_contain_text("retreat")
    await seat.expect("#gauges").to_have_text(re.compile("Hull.*Charge.*Merit", re.DOTALL))
    shown = await seat.page.locator("body").inner_text()
    assert not re.search(
        r"(?i)\b(coins|lb|health|essence|level|experience|aggression|flee)\b", shown
    )
