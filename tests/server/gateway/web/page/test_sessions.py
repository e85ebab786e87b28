import pytest

from tests.helpers import PASSWORD, write_world
from tests.processes import serving
from tests.server.gateway.web.page.seat import WORLD, Seat

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_password_is_hidden_named_for_a_manager_and_kept_nowhere(seat):
    await seat.server.sign_up("Ann")
    await seat.type("ann")
    await seat.asked("Password:")
    await seat.expect("#password").to_have_attribute("autocomplete", "current-password")
    await seat.expect("[autocomplete=username]").to_have_value("ann")
    await seat.type(PASSWORD)
    await seat.reads("Exits:")
    await seat.type("password")
    for question, answer in (("urrent", PASSWORD), ("Choose", "new secret")):
        await seat.asked(question)
        await seat.type(answer)
    await seat.asked("Repeat")
    await seat.page.reload()
    await seat.expect("#password").to_have_attribute("autocomplete", "new-password")
    await seat.type("new secret")
    await seat.asked("Command")
    await seat.page.keyboard.press("ArrowUp")
    await seat.expect("#line").to_have_value("password")
    kept = await seat.all_that_is_kept()
    assert PASSWORD not in kept
    assert "new secret" not in kept


async def test_a_password_given_with_the_name_is_not_shown(seat):
    await seat.sign_up()
    assert PASSWORD not in await seat.all_that_is_kept()


async def test_what_players_write_is_only_ever_text(seat):
    await seat.sign_up()
    bob = await seat.server.sign_up("Bob")
    links = await seat.page.locator("#story button").count()
    await bob.type("say <img src=x> `drop all` \x1b]8;;send:quit\x1b\\here http://bad.example")
    await seat.reads("<img src=x> drop all here http://bad.example")
    assert await seat.page.locator("#story :is(button, a, img)").count() == links


async def test_a_dropped_link_says_so_keeps_the_line_and_resumes(seat):
    await seat.sign_up()
    player = seat.server.game.roster.online("Ann")
    session = player.session
    await seat.page.context.set_offline(True)
    await seat.expect("#link-state").to_contain_text("offline")
    player.write("This happened meanwhile.")
    await seat.type("score")
    await seat.page.context.set_offline(False)
    await seat.reads("This happened meanwhile.")
    await seat.expect("#link-state").to_be_empty()
    await seat.expect("#line").to_have_value("score")
    assert player.session is session


async def test_quitting_ends_the_session_and_a_missing_server_is_said_plainly(seat):
    await seat.sign_up()
    await seat.type("quit")
    await seat.expect("#again").to_be_focused()
    await seat.expect("#self").to_be_hidden()
    await seat.page.keyboard.press("Enter")
    await seat.asked("Name:")
    await seat.server.network.stop()
    await seat.press("Connect again")
    await seat.expect("#link-state").to_contain_text("The server is away")


async def test_a_fight_goes_on_through_a_restart_of_the_real_server(chromium, tmp_path):
    async with serving(tmp_path, world=write_world(tmp_path / "w", WORLD), web_port=0) as server:
        seat = Seat(server, await chromium.new_page())
        await server.sign_up("Ann")
        await seat.page.goto((await server.until_printed(r"Play in a browser at (\S+)"))[1])
        await seat.asked("Name:")
        code = (await server.until_printed(r"claim \S+"))[0]
        for line in (f"ann {PASSWORD}", code, "north", "kill dummy", "restart"):
            await seat.type(line)
        await seat.reads("Restarted")
        await seat.press("head", "#parts")
        await seat.expect("#parts [aria-pressed=true]").to_contain_text("head")
        await seat.expect("#target").to_contain_text("A straw dummy")
        await seat.page.close()
