"""Whatever a browser sends, the gateway logs no fault and goes on serving."""

import asyncio
import json

from hypothesis import given, settings
from hypothesis import strategies as st

from server.wire import WIDTHS
from tests.helpers import examples
from tests.server.gateway.web.clients import echoing_site

NAMES = (
    "Client.Window",
    "Client.Resume",
    "Client.Seen",
    "Core.Hello",
    "Core.Supports.Set",
    "Core.Supports.Add",
)
scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=12)
keys = st.sampled_from(("width", "token", "seen", "client"))
bodies = st.recursive(
    scalars, lambda inner: st.lists(inner) | st.dictionaries(keys, inner), max_leaves=4
)
odd_bodies = st.sampled_from(("[" * 4000, '{"width": 1' + "0" * 5000 + "}", '"\\ud800"', "{", ""))
messages = st.builds("{} {}".format, st.sampled_from(NAMES), bodies.map(json.dumps) | odd_bodies)
frames = st.lists(messages | st.text(max_size=20) | st.binary(max_size=40), max_size=12)
FAST = {"input_bytes_per_second": 10**9, "commands_per_second": 10**6, "queued_lines": 1000}
UPGRADE = (
    b"GET /ws?resumable HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: upgrade"
    b"\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


def run_without_faults(play, caplog):
    async def run():
        async with echoing_site(**FAST) as site:
            await play(site)
            assert "[look]" in await (await site.open()).type("look")
        assert not site.network.relay.connections

    asyncio.run(run())
    assert not [record for record in caplog.records if record.levelname == "ERROR"]


def test_any_frames(caplog):
    @settings(max_examples=examples(40))
    @given(frames)
    def check(sent):
        async def play(site):
            tab = await site.socket("?resumable")
            for frame in (*sent, "Core.Ping", b"\x15\n\x15done\n"):
                await (tab.socket.send_str if isinstance(frame, str) else tab.socket.send_bytes)(
                    frame
                )
            await tab.until("[done]")
            assert site.game.client.width in WIDTHS
            assert not any("\x1b" in line for line in site.game.lines)

        run_without_faults(play, caplog)

    check()


def test_any_bytes_after_any_part_of_the_handshake(caplog):
    opening = UPGRADE + b"\x81\x80\0\0\0\0"

    @settings(max_examples=examples(40))
    @given(st.just(len(opening)) | st.integers(0, len(opening)), st.binary(max_size=60))
    def check(length, rest):
        async def play(site):
            reader, writer = await asyncio.open_connection("127.0.0.1", site.port)
            writer.write(opening[:length])
            if length == len(opening):
                await reader.readuntil(b"Name: ")
            writer.write(rest)
            writer.write_eof()
            await reader.read()
            writer.close()

        run_without_faults(play, caplog)

    check()
