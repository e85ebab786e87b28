"""The socket side over real loopback sockets, on each event loop that the server may run on."""

import asyncio
import functools
import gc
import shutil
import socket
import ssl
import struct
import subprocess
import sys
import zlib
from contextlib import suppress

import pytest
from aiohttp import ClientSession
from telnetlib3.telopt import DM, DO, GMCP, IAC, MCCP2_COMPRESS, MSSP, SB, SE

from server.errors import OperatorError
from server.gateway import relay
from server.gateway.listener import HANDSHAKE_SECONDS
from server.gateway.network import Network
from server.gateway.relay import Relay
from server.settings import Settings
from server.wire import Close, Output
from tests.helpers import until
from tests.processes import installed
from tests.server.gateway.fakes import EchoGame, SteppedTime, turns


class Server:
    def __init__(self, loop_factory):
        self.loop_factory = loop_factory
        self.time, self.game, self.writers = SteppedTime(), EchoGame(), []

    async def start(self, **settings):
        settings = Settings(**{"port": 0, "web_port": "off", "tls_port": 0, **settings})
        self.network = Network(settings, self.game.receive, self.time.clock)
        self.game.send = self.network.receive
        self.endpoints = await self.network.listen()

    async def connect(self, endpoint=0, greeted=True, **options):
        host, port = self.endpoints[endpoint].host, self.endpoints[endpoint].port
        reader, writer = await asyncio.open_connection(host, port, **options)
        self.writers.append(writer)
        if greeted:
            await reader.readuntil(b"Name: \xff\xf9")
        return reader, writer


@pytest.fixture(params=["asyncio"] if sys.platform == "win32" else ["asyncio", "uvloop"])
def server(request):
    return Server(__import__(request.param).new_event_loop)


def on_loop(test):
    """Run the test on its server's loop, and fail it if any callback raised."""

    async def guarded(server, **fixtures):
        faults = []
        asyncio.get_running_loop().set_exception_handler(lambda _, fault: faults.append(fault))
        try:
            await asyncio.wait_for(test(server, **fixtures), 10)
        finally:
            for writer in server.writers:
                writer.transport.abort()
            await server.network.stop()
        assert faults == []
        assert len(server.game.gone) == len(set(server.game.gone)) == len(server.game.addresses)

    @functools.wraps(test)
    def run(server, **fixtures):
        with asyncio.Runner(loop_factory=server.loop_factory) as runner:
            runner.run(guarded(server, **fixtures))

    return run


@pytest.fixture(scope="module")
def tls(tmp_path_factory):
    if not shutil.which("openssl"):
        pytest.skip("openssl is needed to make a certificate")
    return make_certificate(tmp_path_factory.mktemp("tls"))


def make_certificate(folder):
    command = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 "
        "-subj /CN=test -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"
    )
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    return {"tls_certificate": folder / "cert.pem", "tls_key": folder / "key.pem"}


@on_loop
async def test_piped_lines_are_answered_before_the_close(server):
    await server.start()
    reader, writer = await server.connect(greeted=False)
    writer.write(b"ann\nlook\n")
    writer.write_eof()
    assert (await reader.read()).endswith(b"[ann]\xff\xf9[look]\xff\xf9")
    assert server.game.addresses == ["127.0.0.1"]


@on_loop
async def test_a_compressed_goodbye_arrives_whole(server):
    await server.start()
    reader, writer = await server.connect()
    writer.write(IAC + DO + MCCP2_COMPRESS + b"quit\r\n" + b"more\r\n" * 2000)
    await reader.readuntil(IAC + SE)
    assert zlib.decompress(await reader.read()) == b"[quit]\xff\xf9"


@pytest.mark.parametrize(
    ("limit", "reason"), [("max_connections", b"full"), ("connections_per_address", b"address")]
)
@on_loop
async def test_connections_past_a_limit_are_told_why(server, limit, reason):
    await server.start(**{limit: 1})
    _, first = await server.connect()
    refused, _ = await server.connect(greeted=False)
    assert reason in await refused.read()
    first.close()
    await until(lambda: server.game.gone)
    await turns()
    await server.connect()


@on_loop
async def test_200_connect_at_once(server):
    await server.start(connections_per_address=200)
    await asyncio.gather(*(server.connect() for _ in range(200)))
    assert len(server.game.addresses) == 200


@on_loop
async def test_a_client_that_never_reads_is_dropped_and_its_place_freed(server):
    await server.start(unread_output_bytes=4096, max_connections=1)
    await server.connect()
    for _ in range(200):
        server.network.receive([Output(1, b"x" * 50_000)])
        await turns(1)
    assert server.game.gone == [1]
    await server.time.advance(3)
    await server.connect()


@on_loop
async def test_one_reply_larger_than_the_limit_reaches_a_client_that_reads(server):
    await server.start(unread_output_bytes=4096)
    reader, writer = await server.connect()
    server.network.receive([Output(1, b"x" * 1_000_000, prompt=False)])
    await reader.readexactly(1_000_000)
    writer.write(b"look\n")
    await reader.readuntil(b"[look]")


@on_loop
async def test_writing_to_a_reset_connection_is_harmless(server):
    await server.start()
    with socket.create_connection((server.endpoints[0].host, server.endpoints[0].port)) as client:
        await until(lambda: server.game.addresses)
        client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    for _ in range(20):
        server.network.receive([Output(1, b"x")])
        await turns(1)
    server.network.receive([Close(1)])
    await turns()
    assert server.game.gone == [1]


@on_loop
async def test_stop_delivers_goodbyes_and_waits_for_no_one(server, monkeypatch):
    monkeypatch.setattr(relay, "DRAIN_SECONDS", 0.05)
    await server.start()
    reader, _ = await server.connect()
    await server.connect()
    server.network.receive([Output(1, b"Goodbye.", prompt=False)])
    server.network.receive([Output(2, b"x" * 5_000_000)])
    await server.network.stop()
    assert (await reader.read(), sorted(server.game.gone)) == (b"Goodbye.", [1, 2])
    with pytest.raises(ConnectionRefusedError):
        await server.connect()


def test_a_crowd_makes_full_collections_rarer():
    usual = gc.get_threshold()
    relay = Relay(Settings(), lambda batch: None)
    relay.holding = True
    try:
        for number in range(5000):
            relay.open(number, "127.0.0.1", None)
        assert gc.get_threshold()[2] > 100
    finally:
        gc.set_threshold(*usual)
        for connection in list(relay.connections.values()):
            connection.input_queue.stop()
        relay.connections.clear()


@on_loop
async def test_closed_connections_need_no_collector(server):
    await server.start()
    gc.disable()
    try:
        for number in range(20):
            reader, writer = await server.connect()
            writer.write(IAC + DO + GMCP + b"hold\nqueued\n" + IAC + SB + GMCP)
            await reader.readuntil(b"[hold]")
            server.network.receive([Close(number + 1)])
            writer.close()
        await turns(20)
        kinds = [type(thing).__name__ for thing in gc.get_objects(generation=0)]
    finally:
        gc.enable()
    assert not {"Connection", "InputQueue", "MudServer", "Negotiator", "Sender"} & set(kinds)


@on_loop
async def test_tls_plays_and_stalled_handshakes_count_until_their_deadline(server, tls):
    await server.start(max_connections=1, **tls)
    assert [endpoint.tls for endpoint in server.endpoints] == [False, True]
    stalled, _ = await server.connect(1, greeted=False)
    await until(lambda: server.time.alarms)
    refused, _ = await server.connect(greeted=False)
    assert b"full" in await refused.read()
    await server.time.advance(HANDSHAKE_SECONDS)
    assert await stalled.read() == b""

    mistaken, writer = await server.connect(1, greeted=False)
    writer.write(b"this is not a handshake\r\n")
    assert b"This port needs TLS" in await mistaken.read()
    await turns()

    trust = ssl.create_default_context(cafile=tls["tls_certificate"])
    reader, writer = await server.connect(1, ssl=trust)
    writer.write(b"quit\r\n")
    assert await reader.read() == b"[quit]\xff\xf9"


@on_loop
async def test_a_renewed_certificate_serves_the_next_client(server, tls, tmp_path):
    in_use = {name: shutil.copy(path, tmp_path) for name, path in tls.items()}
    await server.start(**in_use)
    old_trust = ssl.create_default_context(cafile=tls["tls_certificate"])
    reader, writer = await server.connect(1, ssl=old_trust)
    (tmp_path / "renewed").mkdir()
    renewed = make_certificate(tmp_path / "renewed")

    shutil.copy(renewed["tls_certificate"], tmp_path)
    await server.connect(1, ssl=old_trust)
    shutil.copy(renewed["tls_key"], tmp_path)
    await server.connect(1, ssl=ssl.create_default_context(cafile=renewed["tls_certificate"]))
    writer.write(b"look\n")
    await reader.readuntil(b"[look]")


@on_loop
async def test_plain_telnet_can_be_off_but_not_every_port(server, tls):
    with pytest.raises(OperatorError, match="No one could connect"):
        await server.start(port="OFF")
    await server.start(port="off", **tls)
    assert [endpoint.tls for endpoint in server.endpoints] == [True]
    await server.connect(ssl=ssl.create_default_context(cafile=tls["tls_certificate"]))


@on_loop
async def test_http_to_the_tls_page_is_redirected_and_opens_no_game(server, tls):
    await server.start(web_port=0, **tls)
    page = server.network.page
    async with ClientSession(f"http://127.0.0.1:{page.port}") as http:
        for path in ("/?a=b", "/ws", "/metrics"):
            answer = await http.get(path, allow_redirects=False)
            assert (answer.status, answer.headers["Location"]) == (307, page.url[:-1] + path)
        trust = ssl.create_default_context(cafile=tls["tls_certificate"])
        assert (await http.get("/", ssl=trust)).status == 200
    assert server.game.addresses == []


def proxy_line(address):
    return f"PROXY TCP4 {address} 127.0.0.1 5 6\r\n".encode()


@on_loop
async def test_a_trusted_proxy_names_its_players_and_they_have_limits_of_their_own(server):
    await server.start(telnet_proxies="127.0.0.0/8", connections_per_address=1)
    for address, expected in (
        ("192.0.2.1", b"[look]"),
        ("192.0.2.2", b"[look]"),
        ("192.0.2.1", b"Too many"),
    ):
        reader, writer = await server.connect(greeted=False)
        writer.write(proxy_line(address) + b"look\r\n")
        await reader.readuntil(expected)
    assert server.game.addresses == ["192.0.2.1", "192.0.2.2"]


@on_loop
async def test_a_stranger_cannot_name_an_address(server):
    await server.start(telnet_proxies="192.0.2.9")
    reader, writer = await server.connect()
    writer.write(proxy_line("192.0.2.1"))
    await reader.readuntil(b"[PROXY")
    assert server.game.addresses == ["127.0.0.1"]


@on_loop
async def test_a_proxy_without_a_good_header_is_closed(server):
    await server.start(telnet_proxies="127.0.0.1")
    short_binary = b"\r\n\r\n\0\r\nQUIT\n\x21\x11\0\1x"
    for sent in (b"ann\r\nlook\r\n", proxy_line("999.1.1.1"), b"PROXY " + b"x" * 200, short_binary):
        reader, writer = await server.connect(greeted=False)
        writer.write(sent)
        with suppress(ConnectionResetError):
            assert await reader.read() == b""
    silent, _ = await server.connect(greeted=False)
    await turns(20)
    await server.time.advance(HANDSHAKE_SECONDS)
    assert await silent.read() == b""
    assert server.game.addresses == []


@pytest.mark.parametrize("header", ["send-proxy", "send-proxy-v2"])
@on_loop
async def test_haproxy_passes_on_its_clients_address_even_under_tls(server, tls, header, tmp_path):
    haproxy = installed("haproxy")
    await server.start(telnet_proxies="127.0.0.1", port="off", **tls)
    with socket.create_server(("127.0.0.1", 0)) as front:
        (tmp_path / "haproxy.cfg").write_text(
            f"listen mud\n mode tcp\n bind fd@{front.fileno()}\n"
            f" server game 127.0.0.1:{server.endpoints[0].port} {header}\n"
        )
        command = [haproxy, "-q", "-n", "10", "-f", tmp_path / "haproxy.cfg"]
        with subprocess.Popen(command, pass_fds=[front.fileno()]) as proxy:
            try:
                trust = ssl.create_default_context(cafile=tls["tls_certificate"])
                reader, writer = await asyncio.open_connection(
                    *front.getsockname(), local_addr=("127.0.0.9", 0), ssl=trust
                )
                server.writers.append(writer)
                await reader.readuntil(b"Name: ")
            finally:
                proxy.kill()
    assert server.game.addresses == ["127.0.0.9"]


@on_loop
async def test_mssp_names_both_ports(server, tls):
    await server.start(**tls)
    reader, writer = await server.connect()
    writer.write(IAC + DO + MSSP)
    listing = await reader.readuntil(IAC + SE)
    assert b"\1PORT\2%d" % server.endpoints[0].port in listing
    assert b"\1SSL\2%d" % server.endpoints[1].port in listing


@pytest.mark.parametrize(("urgent", "rest"), [(IAC, DM), (IAC + DM, b"")])
@on_loop
async def test_a_synch_loses_no_typing(server, urgent, rest):
    await server.start()
    with socket.create_connection((server.endpoints[0].host, server.endpoints[0].port)) as client:
        await until(lambda: server.game.addresses)
        client.sendall(b"lo")
        client.sendall(urgent, socket.MSG_OOB)
        client.sendall(rest + b"ok\r\n")
        await until(lambda: server.game.lines)
    assert server.game.lines == ["look"]


async def test_what_stops_start_up_says_why(tls, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        for settings, message in [
            ({"port": port}, f"port {port}: the port is already in use.*--port"),
            ({**tls, "tls_port": port}, "already in use.*LOSTTRAIL_TLS_PORT"),
            ({"host": "a..b"}, "not a name or address of this machine"),
            ({"tls_key": tls["tls_key"]}, "LOSTTRAIL_TLS_CERTIFICATE is not set"),
            ({**tls, "tls_key": tmp_path / "none"}, "Cannot read the TLS key"),
            ({**tls, "tls_key": tls["tls_certificate"]}, "PEM files that belong together"),
        ]:
            with pytest.raises(OperatorError, match=message):
                await Network(
                    Settings(**{"port": 0, "web_port": "off", **settings}), EchoGame().receive
                ).listen()
