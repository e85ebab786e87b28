"""Restarts and crashes of the real server. Processes are costly, so one test is a long story."""

import asyncio
import json
import re
import signal
import stat
import zlib

import psutil
import pytest
from telnetlib3.telopt import DO, GMCP, IAC, MCCP2_COMPRESS, SB, SE
from typer.testing import CliRunner

from server import control_socket
from server.cli import app
from server.errors import OperatorError
from tests.helpers import PASSWORD, flowed, until, write_world
from tests.processes import readable, serving
from tests.server.harness import WORLD

ARENA = {
    **WORLD,
    "zones/arena.yaml": """
name: Arena
rooms:
  ring: {name: The Ring}
creatures:
  dummy: {name: a straw dummy, level: 1, health: 100000, weapon: {damage: 0}}
spawns:
  - {creature: dummy, room: ring}
""",
    "world.yaml": "name: Arena\nstart: arena/ring\n",
}


async def verb(*arguments):
    """Run a `losttrail` subcommand in this process, which saves starting Python."""
    return await asyncio.to_thread(CliRunner().invoke, app, list(map(str, arguments)))


def compress_from_now(link):
    """Decompress the link's input in a task, so that the test still reads plain bytes."""
    compressed, link.reader, stream = link.reader, asyncio.StreamReader(), zlib.decompressobj()

    async def inflate():
        await compressed.readuntil(IAC + SB + MCCP2_COMPRESS + IAC + SE)
        while data := await compressed.read(4096):
            link.reader.feed_data(stream.decompress(data))
        link.reader.feed_eof()

    link.writer.write(IAC + DO + MCCP2_COMPRESS)
    link.inflating = asyncio.create_task(inflate())


async def test_everyone_stays_through_a_failed_restart_a_restart_and_a_crash(tmp_path):
    world = write_world(tmp_path / "world", ARENA)
    data = tmp_path / ("far-past-the-longest-path-of-a-socket-" * 4)
    async with serving(tmp_path, world=world, data=data) as server:
        assert stat.S_IMODE((data / control_socket.SOCKET_NAME).stat().st_mode) == 0o600
        ann, bob = await server.sign_up("Ann"), await server.sign_up("Bob")
        await ann.type("look", until="Bob")
        await bob.type("claim " + re.search(r"claim (\S+)", server.printed)[1], until="an admin")
        compress_from_now(ann)
        ann.writer.write(IAC + DO + GMCP + IAC + SB + GMCP + b'Core.Supports.Set ["Char 1"]')
        ann.writer.write(IAC + SE)
        await ann.type("kill dummy", until="Foe: ")
        stranger = await server.connect()
        await stranger.type("Bob", until="Password:")
        first = server.game

        (world / "world.yaml").write_text("name: Arena\nstart: arena/nowhere\n")
        refused = (await verb("restart", "--data", data)).exception
        assert "The old game plays on" in str(refused)
        assert "world.yaml:2: " in str(refused)
        assert psutil.Process(server.process.pid).children() == [first]

        (world / "world.yaml").write_text(ARENA["world.yaml"])
        restarting, said = asyncio.create_task(verb("restart", "--data", data)), 0
        heard = ""
        while not restarting.done():
            said += 1
            heard += await bob.type(f"say number {said}.", until=f"number {said}\\.")
        assert "Restarted." in restarting.result().output
        assert heard.count("You say") == said
        assert not first.is_running()
        await ann.type("aggression 61", until="Aggr: 61%")
        ann.received = b""
        assert "Foe: " in await ann.type("aggression 62", until="Aggr: 62%")
        await ann.type("look", until="The Ring")
        assert (b"Char.Status" in ann.received, b"Room.Info" in ann.received) == (True, False)
        await stranger.type(PASSWORD, until="Name: ")
        assert "The Ring" not in readable(stranger.received)
        assert "sesame" not in readable(stranger.received).lower()

        await ann.type("save", until=r"Saved\.")
        await stranger.type("Ann", until="Password:")
        (world / "zones/arena.yaml").write_text("rooms: [half typed")
        server.game.kill()
        assert "stopped unexpectedly" in await ann.until("The Ring")
        assert "Aggr: 62%" in await ann.type("score", until="Ann")
        assert "last world that loaded" in flowed(await bob.type("score", until="Bob.*level"))
        assert "last_world_served" in server.log
        assert "arena.yaml:1: " in str((await verb("restart", "--data", data)).exception)
        await stranger.until("Press Enter")
        assert "The Ring" not in await stranger.type(PASSWORD, until="Name: ")

        status = await verb("status", "--data", data, "--json")
        assert (status.exit_code, json.loads(status.output)["players"]) == (0, 2)
        assert (await verb("--version")).output.split()[1] == json.loads(status.output)["version"]
        assert "Saving: working" in (await verb("status", "--data", data)).output

        last = server.game
        last.send_signal(signal.SIGUSR1)
        await until(lambda: "game_stuck" in server.log)
        last.send_signal(signal.SIGTERM)
        assert "Everything is saved." in await bob.rest()
        assert await server.ended() == 0
    assert not last.is_running()
    assert not (data / control_socket.SOCKET_NAME).exists()


async def test_status_fails_when_no_server_runs(tmp_path):
    control_socket.bind(tmp_path).close()  # What a killed server leaves behind.
    status = await verb("status", "--data", tmp_path, "--json")
    assert (status.exit_code, json.loads(status.output)["up"]) == (1, False)
    for name in ("status", "restart"):
        fault = (await verb(name, "--data", tmp_path / "none")).exception
        assert isinstance(fault, OperatorError)
        assert "No server is running" in str(fault)


async def test_status_fails_while_the_game_cannot_save(tmp_path):
    async def failing():
        return {"up": True, "saving": False, "rows": [("Saving", "failing: disk full")]}

    async with control_socket.serve_requests(
        control_socket.bind(tmp_path), tmp_path, {"status": failing}
    ):
        status = await verb("status", "--data", tmp_path)
    assert (status.exit_code, status.output) == (1, "Saving: failing: disk full\n")


def test_the_socket_of_a_killed_server_is_replaced_but_not_that_of_a_live_one(tmp_path):
    control_socket.bind(tmp_path).close()
    with control_socket.bind(tmp_path), pytest.raises(OSError, match="in use"):
        control_socket.bind(tmp_path)


async def test_a_server_whose_folder_was_replaced_leaves_the_new_ones_socket(tmp_path):
    data = tmp_path / "data"
    async with control_socket.serve_requests(control_socket.bind(data), data, {}):
        data.rename(tmp_path / "moved")
        successor = control_socket.bind(data)
    with successor:
        assert (data / control_socket.SOCKET_NAME).exists()
