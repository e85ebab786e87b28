"""What the web port serves, whom it trusts, and its limits."""

import asyncio
import re
import socket

import pytest
from aiohttp import WSServerHandshakeError

from server.errors import OperatorError
from server.gateway.network import Network
from server.gateway.web.http_connection import LONGEST_HTTP_SECONDS
from server.gateway.web.site import SOCKETS_PER_PAGE
from server.gateway.web.static_files import FOLDER
from server.settings import Settings, read_settings
from server.wire import Listing, Output
from tests.helpers import until
from tests.server.gateway.fakes import EchoGame, turns
from tests.server.gateway.web.clients import echoing_site


async def status_of_socket(site, **options):
    try:
        await site.open(**options)
    except WSServerHandshakeError as refusal:
        return refusal.status
    return 101


async def test_the_page_bears_the_worlds_name_as_text_under_a_strict_policy():
    async with echoing_site() as site:
        page = await site.http.get(site.url)
        assert "<title>Tom &amp; &lt;Jerry&gt;</title>" in await page.text()
        policy = page.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy
        again = await site.http.get(site.url, headers={"If-None-Match": page.headers["ETag"]})
        assert again.status == 304
        for path in ("files.py", "%2e%2e/files.py", "scripts", "scripts/..%2f..%2fsite.py"):
            assert (await site.http.get(site.url + path)).status == 404
        assert (await site.http.post(site.url)).status == 405


@pytest.mark.parametrize("is_workshop", [False, True])
def test_each_page_is_small_and_fetches_nothing_from_elsewhere(is_workshop):
    paths = (path.relative_to(FOLDER) for path in FOLDER.rglob("*.*"))
    own = (path for path in paths if ("workshop" in str(path)) == is_workshop)
    texts = [(FOLDER / path).read_bytes() for path in own]
    assert 0 < sum(map(len, texts)) <= 150_000
    assert set(re.findall(rb"https?://[\w.]+", b"".join(texts))) == {b"http://www.w3.org"}


async def test_a_socket_from_another_origin_is_refused_unless_it_is_listed():
    async with echoing_site(web_origins="HTTPS://Friend.example:443/play") as site:
        own = site.url.rstrip("/")
        for origin in (own, "https://friend.example"):
            assert await status_of_socket(site, origin=origin) == 101
        for origin in ("null", "http://friend.example", "http://127.0.0.1:1", f"{own}.example"):
            assert await status_of_socket(site, origin=origin) == 403
        assert len(site.game.addresses) <= 2


async def test_a_loopback_server_answers_only_to_its_own_names():
    async with echoing_site(web_origins="https://mud.example") as site:
        for host, status in {
            "localhost:80": 200,
            "[::1]:4080": 200,
            "MUD.example": 200,
            "rebound.example": 403,
            "127.0.0.1.example": 403,
            "[": 403,
        }.items():
            assert (await site.http.get(site.url, headers={"Host": host})).status == status
        rebound = {"headers": {"Host": "rebound.example"}, "origin": "http://rebound.example"}
        assert await status_of_socket(site, **rebound) == 403


@pytest.mark.parametrize(
    ("proxies", "forwarded", "address"),
    [
        ("", "192.0.2.7", "127.0.0.1"),
        ("127.0.0.1", "198.51.100.1, 192.0.2.7", "192.0.2.7"),
        ("127.0.0.1, 192.0.2.0/24", "nonsense, 198.51.100.1, 192.0.2.7", "198.51.100.1"),
        ("127.0.0.1", "::ffff:192.0.2.7", "192.0.2.7"),
    ],
)
async def test_a_forwarded_address_counts_only_from_a_named_proxy(proxies, forwarded, address):
    async with echoing_site(web_proxies=proxies) as site:
        await (await site.open(headers={"X-Forwarded-For": forwarded})).until("Name: ")
        assert site.game.addresses == [address]


async def test_players_behind_a_proxy_are_limited_by_their_own_addresses():
    async with echoing_site(web_proxies="127.0.0.1", connections_per_address=1) as site:
        for number in (1, 2):
            tab = await site.open(headers={"X-Forwarded-For": f"192.0.2.{number}"})
            await tab.until("Name: ")
        third = await site.socket(headers={"X-Forwarded-For": "192.0.2.2"})
        assert "Too many connections from your address" in await third.rest()
        assert await status_of_socket(site, headers={"X-Forwarded-For": "unknown"}) == 400


async def test_browsers_and_telnet_share_the_limit_on_connections():
    async with echoing_site(max_connections=1) as site:
        telnet_port = int(site.network.relay.ports["PORT"])
        reader, writer = await asyncio.open_connection("127.0.0.1", telnet_port)
        await reader.readuntil(b"Name: ")
        assert (await site.http.get(site.url)).status == 200
        assert "The game is full" in await (await site.socket()).rest()
        writer.close()


async def test_requests_that_never_end_take_no_players_place_and_are_cut_off():
    async with echoing_site(connections_per_address=1) as site:
        silent = await site.socket("?resumable")
        stalled = [
            await asyncio.open_connection("127.0.0.1", site.port) for _ in range(SOCKETS_PER_PAGE)
        ]
        assert b"503" in await stalled[-1][0].read()
        for _, writer in stalled[:-1]:
            writer.write(b"GET / HTTP/1.1\r\nHost: loc")
        assert not site.game.addresses
        await site.time.advance(LONGEST_HTTP_SECONDS)
        assert await silent.rest() == ""
        for reader, writer in stalled:
            assert await reader.read() == b""
            writer.close()
        tab = await site.open()
        await site.time.advance(LONGEST_HTTP_SECONDS * 2)
        assert await tab.type("look") == "Name: [look]"


async def test_other_sites_cookies_stop_neither_the_page_nor_its_socket():
    cookies = {"Cookie": "; ".join(f"c{number}={'x' * 4000}" for number in range(28))}
    async with echoing_site(input_bytes_per_second=10**7) as site:
        closing = []
        for _ in range(4):
            async with site.http.get(site.url, headers=cookies) as response:
                assert response.status == 200
                await response.read()
                closing.append(response.headers.get("Connection") == "close")
        # A third such request would pass the socket's limit, and be cut off.
        assert closing == [False, True, False, True]
        assert await (await site.open(headers=cookies)).type("look") == "Name: [look]"


async def test_malformed_requests_are_refused_and_leave_the_log_alone(caplog):
    async with echoing_site() as site:
        for request in (b"\x16\x03\x01 junk\r\n\r\n", b"GET / HTTP/1.1\r\nNo colon\r\n\r\n"):
            reader, writer = await asyncio.open_connection("127.0.0.1", site.port)
            writer.write(request)
            assert b" 400 " in await reader.read()
            writer.close()
        assert await status_of_socket(site, protocols=["chat"]) == 400
    assert not caplog.records


async def test_lines_are_cleaned_limited_and_paced_as_telnets_are():
    async with echoing_site(commands_per_second=1, queued_lines=5) as site:
        tab = await site.open()
        await tab.socket.send_bytes(b"x" * 3000 + b"\n\x1b]8;;send:quit\x1b\\say hi\n")
        await tab.until("[say hi]")
        await tab.socket.send_bytes(b"look\n" * 50)
        await until(lambda: len(site.game.warnings) == 2)
        assert len(site.game.lines) == 3
        await site.time.advance(60)
        assert len(site.game.lines) == 8


async def test_a_flood_of_frames_is_read_no_faster_than_the_byte_rate():
    async with echoing_site(input_bytes_per_second=4096) as site:
        tab = await site.open()
        for _ in range(100):
            await tab.socket.send_str("")
        await tab.socket.send_bytes(b"look\n")
        await turns(100)
        assert not site.game.lines
        await site.time.advance(60)
        await tab.until("[look]")


async def test_a_browser_that_stops_reading_is_dropped():
    async with echoing_site(unread_output_bytes=4096) as site:
        tab = await site.open()
        await tab.until("Name: ")
        frames = site.network.relay.connections[1].peer._websocket
        served = frames.http.transport.get_extra_info("socket")
        for _ in range(2000):
            site.game.send([Output(1, b"x" * 30_000)])
            await turns(3)
            if site.game.gone:
                break
        assert site.game.gone == [1]
        await site.time.advance(5)
        await site.time.advance(5)
        assert not site.network.relay.connections
        assert served.fileno() == -1
        assert not (await site.resume(tab)).resumed


async def test_gmcp_goes_both_ways_in_text_frames():
    async with echoing_site() as site:
        tab = await site.open()
        await tab.tell("Client.Window", {"width": 9000})
        await tab.tell("Core.Supports.Set", ["Char 1", "Links 1"])
        await tab.socket.send_str("Core.Ping")
        await tab.type("look")
        site.game.send([Output(1, b"Sure? ", gmcp=[("Room.Info", b"{}"), ("Char.Name", b"{}")])])
        await tab.until("Sure? ")
        assert (site.game.client.width, site.game.client.modules) == (250, ("char", "links"))
        names = {name for name, _ in tab.messages}
        assert names == {"Client.Session", "Client.Input", "Core.Ping", "Char.Name"}


async def test_a_taken_port_is_an_error_only_if_it_was_asked_for():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        asked = Settings(port=0, web_port=taken.getsockname()[1])
        with pytest.raises(OperatorError, match=r"already in use.*--web-port"):
            await Network(asked, EchoGame().receive).listen()
        by_default = Settings.model_construct({"port"}, **dict(asked))
        network = Network(by_default, EchoGame().receive)
        assert await network.listen()
        assert network.page is None
        assert "already in use" in network.why_no_page
        await network.stop()


@pytest.mark.parametrize(
    ("setting", "value", "advice"),
    [
        ("web_port", "none", "0 to 65535, or off"),
        ("web_origins", "mud.example", "such as https://"),
        ("web_proxies", "nginx", "network"),
    ],
)
def test_a_bad_setting_is_explained(setting, value, advice):
    with pytest.raises(OperatorError, match=f"{setting.upper()}.*{advice}"):
        read_settings(**{setting: value})


@pytest.mark.parametrize(
    ("emblem", "drawn"), [("", ">T</text>"), ("<$", ">&lt;$</text>"), ("lantern", "<path")]
)
async def test_the_icon_is_the_worlds_emblem(emblem, drawn):
    async with echoing_site() as site:
        site.network.receive([Listing({"NAME": "The Tower"}, "steel", emblem)])
        assert drawn in await (await site.http.get(f"{site.url}icon.svg")).text()
