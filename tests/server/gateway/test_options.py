"""Negotiation of telnet options, and what each option changes."""

import json
import re
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from telnetlib3 import telopt as t
from telnetlib3.telopt import DO, DONT, ECHO, GMCP, IAC, SB, SE, WILL, WONT

from server.wire import Client, Output
from tests.server.gateway.fakes import Link

GA = IAC + t.GA
MESSAGES = ("Char.Vitals", "Char.Name", "Room.Info", "Comm.Channel.Text", "Combat.Swing")
OFFERED = [t.TTYPE, t.NAWS, t.CHARSET, t.EOR, GMCP, t.MSSP, t.MCCP2_COMPRESS]


def sub(option, payload):
    return IAC + SB + option + payload.replace(IAC, IAC + IAC) + IAC + SE


def gmcp_link(*messages, **limits):
    link = Link(**limits)
    link.send(IAC + DO + GMCP)
    for message in messages:
        link.send(sub(GMCP, message))
    return link


def delivered(link):
    data = link.show(gmcp=[(name, b"{}") for name in MESSAGES])
    return [name for name in MESSAGES if name.encode() in data]


async def test_the_banner_comes_at_once_in_line_mode():
    greeting = Link().greeting
    assert greeting.endswith(b"Name: " + GA)
    assert set(re.findall(rb"\xff[\xfb\xfd](.)", greeting, re.DOTALL)) == set(OFFERED)


async def test_prompts_end_with_eor_once_agreed():
    link = Link()
    assert link.show("a", prompt=False) == b"a"
    assert link.send(IAC + DO + t.EOR) == b""
    assert link.show("> ") == b"> " + IAC + t.CMD_EOR
    link.send(IAC + DONT + t.EOR)
    assert link.show("> ") == b"> " + GA


async def test_typing_is_hidden_across_two_passwords_with_line_breaks():
    link = Link()
    assert link.send(b"hide\n") == IAC + WILL + ECHO + b"[hide]" + GA
    assert link.send(IAC + DO + ECHO + b"hide\n") == b"\r\n[hide]" + GA
    assert link.send(b"x\n") == IAC + WONT + ECHO + b"\r\n[x]" + GA
    assert link.send(IAC + DONT + ECHO + b"y\n") == b"[y]" + GA


async def test_a_client_that_keeps_echoing_gets_no_extra_line_break():
    link = Link()
    link.send(b"hide\n")
    assert b"\r\n" not in link.send(IAC + DONT + ECHO + b"x\n")


async def test_closing_shows_typing_again():
    link = Link()
    link.send(b"hide\n")
    link.connection.close()
    assert link.take() == IAC + WONT + ECHO


@pytest.mark.parametrize(
    ("sent", "width"), [(0, 80), (1, 20), (132, 132), (255, 250), (65535, 250)]
)
async def test_width_follows_resizing(sent, width):
    link = Link()
    link.send(IAC + WILL + t.NAWS + sub(t.NAWS, b"\0\x28\0\x18"))
    assert link.game.client.width == 40
    for byte in b"lo" + sub(t.NAWS, sent.to_bytes(2) + b"\0\x18") + b"ok\r\n":
        link.send(bytes([byte]))
    assert (link.game.client.width, link.game.lines) == (width, ["look"])


@pytest.mark.parametrize(
    ("answers", "client"),
    [
        ([b"TINTIN++", b"XTERM", b"MTTS 271"], Client("TINTIN++")),
        ([b"VIP", b"ANSI", b"MTTS 68"], Client("VIP", colour=False, screen_reader=True)),
        ([b"dumb", b"dumb", b"dumb"], Client("dumb", colour=False)),
        ([b"\x1b[2Jx\xff"] * 3, Client("x?")),
        ([b"ANSI"], Client("ANSI")),
    ],
)
async def test_terminal_types(answers, client):
    link = Link()
    reply = link.send(IAC + WILL + t.TTYPE)
    for answer in answers:
        assert reply == sub(t.TTYPE, t.SEND)
        reply = link.send(sub(t.TTYPE, t.IS + answer))
    assert (reply, link.game.client) == (b"", client)


async def test_charset_is_utf8_whoever_asks():
    link = Link()
    asked = link.send(IAC + DO + t.CHARSET + IAC + WILL + t.CHARSET)
    assert asked == sub(t.CHARSET, t.REQUEST + b" UTF-8")
    accepted = link.send(sub(t.CHARSET, t.REQUEST + b";KOI8-R;utf-8"))
    assert accepted == sub(t.CHARSET, t.ACCEPTED + b"utf-8")
    assert link.send(sub(t.CHARSET, t.REQUEST + b" KOI8-R")) == sub(t.CHARSET, t.REJECTED)


async def test_mssp_values_cannot_break_the_table():
    assert Link().send(IAC + DO + t.MSSP) == sub(t.MSSP, b"\1NAME\2Losttrail\1PLAYERS\0023")


async def test_compression_starts_and_stops():
    link, stream = Link(), zlib.decompressobj()
    assert link.send(IAC + DO + t.MCCP2_COMPRESS) == sub(t.MCCP2_COMPRESS, b"")
    assert stream.decompress(link.send(b"look\n")) == b"[look]" + GA
    stream.decompress(link.send(IAC + DONT + t.MCCP2_COMPRESS))
    assert stream.eof
    assert link.send(b"look\n") == b"[look]" + GA


async def test_no_compression_under_tls_or_from_the_client():
    link = Link(tls=True)
    assert link.send(IAC + DO + t.MCCP2_COMPRESS) == IAC + WONT + t.MCCP2_COMPRESS
    assert link.send(sub(t.MCCP3_COMPRESS, b"") + b"look\n") == b"[look]" + GA


async def test_each_interrupt_has_its_timing_mark_answered():
    link = Link()
    for _ in range(3):
        assert link.send(IAC + t.IP + IAC + DO + t.TM) == IAC + WONT + t.TM


async def test_are_you_there_is_answered():
    assert Link().send(b"lo" + IAC + t.AYT + b"ok\n") == b"\r\n[Yes]\r\n[look]" + GA


async def test_telnet_erase_commands():
    link = Link()
    link.send(b"no" + IAC + t.EL + b"lookk" + IAC + t.EC + IAC + t.NOP + b"\n")
    assert link.game.lines == ["look"]


async def test_gmcp_text_and_prompt_are_one_write_and_text_stays_text():
    link = gmcp_link()
    body = {"text": 'ÿ"\x1b\n', "exits": {"n": 1}}
    link.connection.output(
        Output(1, "ÿ> ".encode(), gmcp=[("Room.Info", json.dumps(body).encode())])
    )
    [write] = link.writes
    frame, rest = write.split(IAC + SE)
    assert json.loads(frame.removeprefix(IAC + SB + GMCP + b"Room.Info ")) == body
    assert rest == "ÿ> ".encode() + GA


async def test_gmcp_only_while_agreed():
    link = Link()
    assert delivered(link) == []
    link.send(IAC + DO + GMCP)
    assert (link.game.client.gmcp, delivered(link)) == (True, list(MESSAGES))
    link.send(IAC + DONT + GMCP)
    assert (link.game.client.gmcp, delivered(link)) == (False, [])


async def test_subscriptions_filter_and_ask_for_the_state_again():
    link = gmcp_link(b'Core.Supports.Set ["char 1"]')
    assert delivered(link) == ["Char.Vitals", "Char.Name"]
    link.send(sub(GMCP, b'Core.Supports.Add ["Combat 1"]'))
    link.send(sub(GMCP, b'Core.Supports.Remove ["Char.Name"]'))
    assert delivered(link) == ["Char.Vitals", "Combat.Swing"]
    named = [client.modules for client in link.game.clients]
    assert named == [(), ("char",), ("char", "combat")]


@pytest.mark.parametrize("option", [GMCP, t.NAWS], ids=["subscribing", "resizing"])
async def test_asking_for_the_full_state_again_and_again_is_slowed(option):
    link = gmcp_link()
    link.send(IAC + WILL + t.NAWS)
    for width in range(40, 140):
        asking = b'Core.Supports.Set ["Char 1"]' if option == GMCP else bytes([0, width, 0, 24])
        link.send(sub(option, asking))
        await link.time.advance(0.01)
    await link.time.advance(1)
    link.take()
    assert 20 <= len(link.game.clients) <= 25
    assert link.game.client == link.connection.client
    assert link.game.client.width == (80 if option == GMCP else 139)


async def test_mudlet_gets_what_its_interface_reads():
    link = gmcp_link(b'Core.Hello {"client":"Mudlet"}', b'Core.Supports.Set ["Char 1","Room 1"]')
    assert (link.game.client.name, delivered(link)) == ("Mudlet", list(MESSAGES[:4]))


@pytest.mark.parametrize(
    "body", [b"{", b"[" * 3000, b"9" * 5000, b'"Char"', b"null", b"\xff\xfe"], ids=len
)
async def test_broken_gmcp_is_ignored(body):
    link = gmcp_link(b"Core.Supports.Set " + body)
    await link.time.advance(1)
    assert delivered(link) == list(MESSAGES)
    assert link.send(sub(GMCP, b"Core.Ping 20")) == sub(GMCP, b"Core.Ping")


JSON = st.recursive(
    st.none() | st.integers() | st.text(max_size=8) | st.just("Char 1"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("client"), inner),
    max_leaves=5,
)
NAMES = [b"Core.Hello", b"Core.Supports.Set", b"Core.Supports.Add", b"Core.Supports.Remove", b""]


@given(st.sampled_from(NAMES), JSON.map(lambda body: json.dumps(body).encode()) | st.binary())
async def test_fuzz_gmcp_never_disturbs_play(name, body):
    link = gmcp_link()
    for byte in sub(GMCP, name + b" " + body[:300]):
        assert link.send(bytes([byte])) == b""
    assert link.send(b"look\n") == b"[look]" + GA
    assert "\x1b" not in link.game.client.name


VERBS = st.sampled_from([DO, DONT, WILL, WONT])
OPTIONS = st.sampled_from([*OFFERED, ECHO, t.SGA, t.BINARY, t.TM, t.LOGOUT, t.MCCP3_COMPRESS])
NOISE = st.one_of(
    st.builds(lambda verb, option: IAC + verb + option, VERBS, OPTIONS),
    st.builds(sub, OPTIONS, st.binary(max_size=6)),
    st.sampled_from([IAC, SB, SE, IAC + SB]),
    st.binary(max_size=4),
)


@given(st.lists(NOISE, max_size=18))
async def test_fuzz_raw_negotiation_leaves_the_connection_playable(noise):
    link = Link()
    for piece in noise:
        link.send(piece)
    link.send(b"x" + IAC + SE + b"x\n")
    link.send(b"look\n")
    assert link.game.lines[-1] == "look"
    assert 20 <= link.game.client.width <= 250


@given(st.lists(st.tuples(VERBS, OPTIONS), max_size=8), st.lists(st.booleans(), min_size=1))
async def test_fuzz_negotiation_goes_quiet_with_a_client_that_answers_everything(opening, moods):
    link = Link(tls=True, input_bytes_per_second=10**9)
    heard = link.greeting + link.send(b"".join(IAC + verb + option for verb, option in opening))
    for turn in range(40):
        yes = moods[turn % len(moods)]
        answers = [
            IAC + ((DO if yes else DONT) if verb in (WILL, WONT) else (WILL if yes else WONT)) + opt
            for verb, opt in re.findall(rb"\xff([\xfb-\xfe])(.)", heard, re.DOTALL)
        ]
        answers += [sub(t.TTYPE, t.IS + b"%d" % turn)] * heard.count(sub(t.TTYPE, t.SEND))
        heard = b"".join(map(link.send, answers))
    assert heard == b""
