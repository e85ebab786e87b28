"""Arriving, leaving, and losing the link."""

import pytest

from server.gateway.web.browser import BrowserSession
from tests.helpers import PASSWORD, until, write_world
from tests.processes import serving
from tests.server.gateway.web.page.seat import WORLD, Seat

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.mark.parametrize("screen", ["laptop", "phone"])
async def test_signing_up_after_a_taken_name_a_double_click_and_a_change_of_mind(seat):
    assert await seat.run("document.title") == "Test World"
    await seat.server.sign_up("Bob")
    await seat.type("bob")
    await seat.click("#choices button", "Back")
    await seat.asked("Name:")
    await seat.type("ann")
    await seat.click("#choices button", "Yes")
    await seat.asked("Choose a password")
    await seat.check_access()
    await seat.type(PASSWORD, PASSWORD)
    await seat.click("#choices button", "No")
    await seat.click("#choices button", "Elf", times=2)
    await seat.asked("Which calling?")
    await seat.click("#choices button", "Back")
    for choice in ("Dwarf", "Warrior", "Accept"):
        await seat.click("#choices button", choice)
    await seat.reads("Welcome, Ann")
    assert seat.server.character("Ann").progress.race == "dwarf"


async def test_a_password_is_hidden_named_for_a_manager_and_kept_nowhere(seat):
    await seat.server.sign_up("Ann")
    await seat.type("ann")
    await seat.sees("#password[autocomplete=current-password]")
    assert await seat.run("document.querySelector('[autocomplete=username]').value") == "ann"
    await seat.type(PASSWORD)
    await seat.reads("Exits:")
    await seat.type("password")
    for question, answer in (("urrent", PASSWORD), ("Choose", "new secret")):
        await seat.asked(question)
        await seat.type(answer)
    await seat.asked("Repeat")
    await seat.reload()
    await seat.sees("#password[autocomplete=new-password]")
    await seat.type("new secret")
    await seat.asked("Command")
    await seat.press("ArrowUp")
    await seat.line_is("password")
    kept = await seat.all_that_is_kept()
    assert PASSWORD not in kept
    assert "new secret" not in kept


async def test_a_dropped_link_says_so_keeps_the_line_and_resumes(seat):
    context = seat.playwright.context
    await seat.sign_up()
    session = seat.player.session
    await context.set_offline(True)
    await seat.sees("#link-state", "offline")
    seat.player.write("This happened meanwhile.")
    await seat.type("score")
    await seat.click("#exits button", "north")
    await seat.sees(".unsent", "north (not sent)")
    await context.set_offline(False)
    await seat.reads("This happened meanwhile.")
    await seat.sees("#link-state:empty")
    await seat.line_is("score")
    assert seat.player.session is session


async def test_lines_sent_down_a_silently_dead_link_are_shown_as_not_sent(seat, monkeypatch):
    await seat.sign_up()
    lost = []
    with monkeypatch.context() as dead:
        dead.setattr(BrowserSession, "_receive_frame", lambda session, *_: lost.append(session))
        await seat.type("score", f"pasword {PASSWORD}")
        await seat.sees("#link-state", "No reply yet")
        await until(lambda: len(lost) > 2)
    lost[0]._websocket.http.transport.abort()
    await seat.sees(".unsent")
    assert await seat.texts(".unsent") == ["score (not sent)", "**** (not sent)"]


async def test_connecting_again_begins_one_clean_session(seat):
    await seat.sign_up()
    seat.player.write("A line.\n" * 99)
    await seat.reads("A line.")
    await seat.press("PageUp", *"north")
    seat.player.session.close("Goodbye.")
    await seat.focus_is("#again")
    await seat.lacks("#self")
    await seat.run("[1, 2].forEach(() => document.querySelector('#again').click())")
    await seat.asked("Name:")
    await seat.can_reach("#story p", "Type your name")
    await seat.line_is("")
    await seat.focus_is("#line")
    assert len(seat.server.game.sessions.still_open()) == 1
    await seat.server.network.stop()
    await seat.click("#again")
    await seat.sees("#link-state", "The server is away")


async def test_a_fight_goes_on_through_a_restart_of_the_real_server(browser, tmp_path):
    async with serving(tmp_path, world=write_world(tmp_path / "w", WORLD), web_port=0) as server:
        seat = Seat(server, browser)
        await server.sign_up("Ann")
        await seat.open((await server.until_printed(r"Play in a browser at (\S+)"))[1])
        code = (await server.until_printed(r"claim \S+"))[0]
        await seat.type(f"ann {PASSWORD}", code, "north", "kill dummy", "restart")
        await seat.reads("Restarted")
        await seat.click("#parts button", "head")
        await seat.sees("#parts [aria-pressed=true]", "head")
        await seat.sees("#target", "A straw dummy")
