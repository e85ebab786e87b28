"""The limits on a connection's input and on its unread output."""

import pytest
from structlog.testing import capture_logs
from telnetlib3.telopt import GMCP, IAC, NOP, SB, SE

from server.addresses import player_address
from server.gateway.connection_limits import ConnectionLimits, TooManyConnections
from server.gateway.input_queue import LINES_PER_STEP
from server.settings import Settings
from tests.server.gateway.fakes import Link, turns


def numbered(count):
    return [str(number) for number in range(count)]


def paste(lines):
    return "".join(f"{line}\r\n" for line in lines).encode()


async def test_a_burst_runs_at_once_and_the_rest_at_the_rate():
    link = Link()
    link.send(paste(numbered(60)))
    await turns()
    assert len(link.game.lines) in (20, 21)
    await link.time.advance(0.05)
    burst = len(link.game.lines)
    await link.time.advance(1)
    assert len(link.game.lines) == burst + 10 == 31
    await link.time.advance(3)
    assert (link.game.lines, link.game.warnings) == (numbered(60), [])


async def test_a_full_queue_warns_once_a_burst():
    link = Link(queued_lines=5, commands_per_second=1)
    for burst in (1, 2):
        link.send(paste(numbered(50)))
        link.send(paste(numbered(50)))
        await link.time.advance(20)
        assert link.game.lines == numbered(8) * burst
        assert len(link.game.warnings) == burst


async def test_a_huge_rate_loses_nothing_and_still_shares_the_loop():
    link = Link(commands_per_second=1e9)
    link.send(paste(numbered(1000)))
    await turns(1)
    assert len(link.game.lines) <= 2 * LINES_PER_STEP
    await turns(200)
    assert (link.game.lines, link.paused) == (numbered(1000), False)


async def test_lines_before_a_half_close_run_even_when_slowed():
    link = Link()
    link.send(paste(numbered(30)) + b"unfinished")
    assert link.protocol.eof_received()
    assert not link.ended
    await link.time.advance(2)
    assert (link.game.lines, link.game.gone, link.ended) == (numbered(30), [1], True)


async def test_nothing_runs_after_close():
    link = Link()
    link.send(b"quit\n")
    assert link.send(b"look\n") + link.show("late") == b""
    link.protocol.connection_lost(None)
    await turns()
    assert (link.game.lines, link.game.gone) == (["quit"], [1])


async def test_an_endless_line_is_refused_before_it_ends():
    link = Link()
    link.send(b"x" * 20_000)
    await turns(60)
    assert link.game.warnings == ["That line was over 2000 characters long, so it was ignored."]
    link.send(b"x\nlook\n")
    assert link.game.lines == ["look"]


async def test_a_large_subnegotiation_is_dropped_and_an_endless_one_disconnects():
    link = Link(subnegotiation_bytes=256)
    link.send(IAC + SB + GMCP + b"x\n" * 200 + IAC + SE + b"look\n")
    assert link.game.lines == ["look"]
    assert "over 256 bytes" in link.game.warnings[0]
    link.send(IAC + SB + GMCP + b"x" * 5000)
    await turns()
    assert b"no end" in link.take()
    assert link.game.gone == [1]


async def test_a_flood_pauses_reading_and_telnet_commands_cost_more():
    for noise, seconds in ((b"\0\0" * 5120, 8), ((IAC + NOP) * 640, 6)):
        link = Link(input_bytes_per_second=1024)
        link.send(noise + b"\nlook\n")
        await link.time.advance(seconds - 1)
        assert link.paused
        assert "look" not in link.game.lines
        await link.time.advance(2)
        assert not link.paused
        assert link.game.lines[-1] == "look"


def test_ipv6_counts_by_its_64_and_mapped_ipv4_as_itself():
    admission = ConnectionLimits(Settings(connections_per_address=1))
    first = admission.admit("2001:db8::1")
    with pytest.raises(TooManyConnections, match="Too many"):
        admission.admit("2001:db8::2:2")
    second = admission.admit("2001:db8:0:1::1")
    admission.forget(first)
    assert admission.admit("2001:db8::2:2") not in (first, second)
    assert player_address("::ffff:192.0.2.1") == "192.0.2.1"


async def test_a_lagging_client_loses_talk_before_its_connection():
    link = Link(unread_output_bytes=5000)
    link.protocol.pause_writing()
    link.unsent = 4500
    assert link.show("Bob chats", droppable=True) == b""
    assert b"A rat bites" in link.show("A rat bites")
    link.protocol.resume_writing()
    assert b"Bob chats" in link.show("Bob chats", droppable=True)
    assert link.game.warnings == ["Your connection fell behind, so some talk was left out."]

    link.protocol.pause_writing()
    link.unsent = 5001
    assert (link.show("Bob chats", droppable=True), link.ended) == (b"", False)
    with capture_logs() as logged:
        assert b"More was sent than your connection could carry" in link.show("A rat bites")
    assert (link.game.gone, logged[0]["unsent_bytes"]) == ([1], 5001)
