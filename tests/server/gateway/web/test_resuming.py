"""A browser's session continues on a new socket, by its token."""

import pytest
from structlog.testing import capture_logs

from server.gateway.web.browser import KEPT_FRAMES, MOVED, RELOAD_SECONDS, RESUMES_AT_ONCE
from server.wire import Close, Output
from tests.helpers import until
from tests.server.gateway.web.clients import echoing_site


@pytest.fixture
async def site():
    async with echoing_site(resume_seconds=100) as site:
        yield site


@pytest.fixture
async def tab(site):
    tab = await site.open()
    await tab.until("Name: ")
    return tab


async def test_a_resumed_session_gets_what_it_missed_once_and_the_game_sees_no_break(site, tab):
    site.game.send([Output(1, b"sent to a link that was already dead\r\n")])
    await tab.drop()
    await site.time.advance(99)
    site.game.send([Output(1, b"sent while away\r\n")])
    again = await site.resume(tab)
    assert again.resumed
    assert await again.type("look") == (
        "sent to a link that was already dead\r\nsent while away\r\n[look]"
    )
    await site.time.advance(200)
    assert (site.game.addresses, site.game.gone) == (["127.0.0.1"], [])


async def test_a_long_absence_brings_the_latest_text_and_says_that_some_is_missing(site, tab):
    await tab.drop()
    site.game.send([Output(1, b"%d," % number) for number in range(KEPT_FRAMES + 5)])
    again = await site.resume(tab)
    text = await again.type("look")
    assert "left out.)\r\n5,6," in text
    assert await (await site.resume(again)).type("next") == "[next]"


async def test_text_that_the_client_says_it_has_seen_is_not_kept(site, tab):
    await tab.tell("Client.Seen", {"seen": tab.seen})
    await tab.type("look")
    text = await (await site.open(tab.token, seen=0)).until("[look]")
    assert "left out" in text
    assert "Name: " not in text


async def test_a_token_works_once_and_the_socket_that_it_replaces_is_told(site, tab):
    second = await site.resume(tab)
    assert second.resumed
    assert len(second.token) >= 22
    await tab.rest()
    assert tab.socket.close_code == MOVED
    assert not (await site.resume(tab)).resumed
    assert await second.type("look") == "[look]"


@pytest.mark.parametrize(("code", "seconds"), [(4001, 100), (1001, RELOAD_SECONDS)])
async def test_a_token_expires_and_sooner_if_the_page_said_it_was_leaving(site, tab, code, seconds):
    await tab.socket.close(code=code)
    await site.time.advance(seconds - 1)
    assert not site.game.gone
    await site.time.advance(2)
    assert site.game.gone == [1]
    assert not (await site.resume(tab)).resumed


@pytest.mark.parametrize("code", [1000, 1001, 4001])
async def test_a_close_is_answered_with_its_own_code_since_1000_ends_the_session(tab, code):
    await tab.socket.close(code=code)
    assert tab.socket.close_code == code


@pytest.mark.parametrize("away", [False, True])
async def test_a_token_dies_when_the_game_closes_the_connection(site, tab, away):
    if away:
        await tab.drop()
    site.game.send([Close(1)])
    assert not (await site.resume(tab)).resumed
    await until(lambda: site.game.gone == [1])


async def test_a_typed_password_replaces_the_token(site, tab):
    await tab.type("hide")
    before = tab.token
    assert tab.latest("Client.Input")["hidden"]
    await tab.type("secret")
    assert not tab.latest("Client.Input")["hidden"]
    assert not (await site.open(before)).resumed
    assert (await site.resume(tab)).resumed


async def test_a_session_resumed_at_a_password_question_still_hides_typing(site, tab):
    await tab.type("hide")
    again = await site.resume(tab)
    await again.frame()
    assert again.latest("Client.Input")["hidden"]


async def test_resuming_is_rationed_and_a_refusal_spends_no_token(site, tab):
    for _ in range(RESUMES_AT_ONCE + 1):
        tab = await site.resume(tab)
        assert tab.resumed
    refused = await site.resume(tab)
    assert refused.socket.close_code == 1013
    await site.time.advance(5)
    assert (await site.resume(tab)).resumed


async def test_a_client_that_did_not_ask_to_resume_ends_with_its_socket(site):
    tab = await site.socket()
    await tab.type("look")
    await tab.drop()
    await until(lambda: site.game.gone == [1])
    assert not tab.token


async def test_no_token_is_logged(site, tab, caplog):
    caplog.set_level("DEBUG")
    with capture_logs() as logs:
        again = await site.resume(tab)
        await site.resume(tab)
        await again.socket.send_str("Client.Resume " + again.token * 999)
        await again.type("look")
    assert logs
    assert not any(token in f"{logs}{caplog.text}" for token in (tab.token, again.token))


async def test_a_resumed_session_says_how_many_lines_arrived(site, tab):
    await tab.type("look")
    await tab.drop()
    assert (tab.received, (await site.resume(tab)).received) == (0, 1)
