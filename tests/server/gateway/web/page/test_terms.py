"""The page takes its look, its words and the names on its buttons from the world."""

import re

import pytest

from tests.server.gateway.web.page.seat import WORLD

pytestmark = pytest.mark.asyncio(loop_scope="session")

TERMS = """
terms: {coin: credit, lb: kg, health: hull, essence: charge, experience: merit, level: grade,
  aggression: throttle, flee: retreat, score: dossier}
page: {theme: steel, emblem: "<"}
"""


@pytest.fixture
def world():
    return WORLD | {"world.yaml": WORLD["world.yaml"] + TERMS}


async def test_the_page_speaks_and_types_in_the_worlds_words(seat):
    await seat.sign_up()
    assert re.fullmatch(r"\d+ credits, .* kg", *await seat.texts("#load"))
    await seat.click("#habits")
    await seat.choose("dossier")
    await seat.reads("Credits")
    await seat.fight_the_ogre()
    await seat.sees("#moves", "retreat")
    assert re.match("Hull.*Charge.*Merit", *await seat.texts("#gauges"), re.DOTALL)
    shown = await seat.run("document.body.innerText")
    assert not re.search(
        r"(?i)\b(coins|lb|health|essence|level|experience|aggression|flee)\b", shown
    )
    assert await seat.run("document.documentElement.dataset.theme") == "steel"
    await seat.check_access()
