"""The game's bans, kicks and passwords hold for a browser, and for its token."""

import pytest
from aiohttp import ClientSession

from tests.helpers import PASSWORD
from tests.server.gateway.web.clients import Visitor
from tests.server.listening import listening

HOME, ELSEWHERE = {"X-Forwarded-For": "192.0.2.1"}, {"X-Forwarded-For": "198.51.100.1"}


@pytest.fixture
async def site(tmp_path):
    async with (
        listening(tmp_path, web_port=0, web_proxies="127.0.0.1") as server,
        ClientSession() as http,
    ):
        site = Visitor(http, server.page.url)
        site.server, site.root = server, await server.sign_up("Root")
        server.game.roster.online("Root").update_account(role="admin")
        await server.sign_up("Ann")
        site.ann = await site.open(headers=HOME)
        await site.ann.type(f"ann {PASSWORD}", until="Exits:")
        yield site


@pytest.mark.parametrize(
    "lines", [["kick ann"], ["ban ann"], ["resetpassword ann", "another one", "another one"]]
)
async def test_an_admin_ends_a_session_whose_socket_is_away(site, lines):
    await site.ann.drop()
    site.root.send(*lines)
    await site.root.type("say Done.", until="You say")  # It waits for the commands before it.
    again = await site.resume(site.ann, headers=HOME)
    assert not again.resumed
    await again.until("Name: ")


async def test_a_token_dies_with_a_quit(site):
    await site.ann.socket.send_bytes(b"quit\n")
    await site.ann.rest()
    assert not (await site.resume(site.ann)).resumed


async def test_a_token_dies_with_a_new_password(site):
    ann, before = site.ann, site.ann.token
    await ann.socket.send_bytes(f"password\n{PASSWORD}\nanother one\nanother one\n".encode())
    await ann.until("HP: ")
    assert not (await site.open(before)).resumed
    assert (await site.resume(ann)).resumed


async def test_a_session_may_move_to_another_address_but_not_to_a_banned_one(site):
    moved = await site.resume(site.ann, headers=ELSEWHERE)
    await moved.type("look", until="Exits:")
    assert site.server.game.roster.online("Ann").session.address == "198.51.100.1"
    await site.root.type("ban 192.0.2.1")
    assert "You are banned" in await (await site.resume(moved, headers=HOME)).rest()
    assert "You are banned" in await (await site.open(headers=HOME)).rest()
