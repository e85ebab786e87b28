"""The workshop page, as builders use it."""

import pytest
import pytest_asyncio

from tests.helpers import PASSWORD, write_world
from tests.server.gateway.web.page.seat import HELPERS, WORLD
from tests.server.workbench import WorkerAtHand

pytestmark = pytest.mark.asyncio(loop_scope="session")

MARKUP = "<img src=x onerror=faults.push(1)>"


@pytest_asyncio.fixture(loop_scope="session")
async def page(seat, tmp_path, monkeypatch):
    """An admin's workshop, open at the cellar's stairs."""
    page, game = seat.playwright, seat.server.game
    monkeypatch.setattr("server.workshop.charts.ENOUGH_FIGHTS", 2)
    game.build_service.folder = write_world(tmp_path / "world", WORLD)
    game.build_service.worker = game.workshop.charts.worker = WorkerAtHand()
    await seat.server.sign_up("Bea")
    game.roster.online("Bea").update_account(role="admin")
    await page.goto(seat.server.page.url + "workshop")
    await seat.run(HELPERS)
    await seat.sees("#question", "Name")
    await page.fill("#answer", f"Bea {PASSWORD}")
    await page.keyboard.press("Enter")
    await seat.sees("#preview", "Foot of the Stairs")
    return page


async def press(page, name):
    await page.get_by_role("button", name=name, exact=True).click()


async def answer(page, **answers):
    for name, text in answers.items():
        await page.fill(f"dialog [name={name}]", text)
    await page.click("dialog .main")
    await page.wait_for_selector("dialog", state="hidden")


async def test_a_builder_digs_locks_peoples_and_moves_a_room(seat, page):
    world = seat.server.game.world
    await page.focus(".room.current")
    await page.keyboard.press("Shift+ArrowLeft")
    await seat.check_access()
    await answer(page, name="The Well", description=MARKUP)
    await seat.sees("#preview", MARKUP)
    await press(page, "Door")
    await answer(page)
    await seat.sees(".exit .locked")
    assert world.catalog.rooms["cellar/well"].doors["east"].key == "cellar/iron-key"
    await seat.check_access()

    await press(page, "Move")
    await press(page, "Move it south of The Pit")
    await seat.sees("#notice", "now joins")
    assert world.catalog.rooms["cellar/well"].exits == {"north": "cellar/pit"}
    await press(page, "Undo")
    await seat.sees(".exit .locked")

    await press(page, "Link")
    await page.select_option("dialog [name=to]", "")
    await page.fill("dialog [name=far]", "foot of")
    await page.wait_for_selector("dialog datalist [value='cellar/stairs']", state="attached")
    await press(page, "Cancel")

    await press(page, "Add creature")
    await answer(page, name="a well newt", level="1")
    await seat.sees("[data-chart=sample] summary")
    await page.fill("#field-level", "high")
    await seat.sees("[data-path=level] .fault", "whole number")
    await seat.check_access()
    await page.fill("#field-level", "2")
    await page.keyboard.press("Tab")
    await seat.sees("#fight", "level 2")
    assert world.catalog.spawns["cellar/well"][0].creature == "cellar/well-newt"


async def test_what_is_typed_outlasts_a_reload_and_never_overwrites_another_edit(seat, page):
    game = seat.server.game
    long_text = "\U0001f56f dust " * 1200 + "end"
    await page.fill("#field-description", long_text)
    await page.evaluate("document.activeElement.onblur = document.activeElement.onchange = null")
    await seat.reload()
    await seat.sees("#preview", "dust end")
    assert game.world.catalog.rooms["cellar/stairs"].description == long_text

    await page.fill("#field-name", "Mine")
    other = game.roster.online("Bea").session
    other.receive_line("set cellar/stairs name Theirs")
    await seat.sees(".conflict", "Theirs")
    await page.keyboard.press("Tab")
    assert game.world.catalog.rooms["cellar/stairs"].name == "Theirs"
    await press(page, "Keep mine")
    await seat.sees(".room.current", "Mine")

    await press(page, "YAML")
    await page.fill("#yaml", "name: Steps\nexits: {n: store}")
    await press(page, "Form")
    await seat.sees("#preview", "Steps")
    assert game.world.catalog.rooms["cellar/stairs"].exits == {"north": "cellar/store"}
    await seat.run("localStorage.clear()")
