"""`losttrail serve` as an operator runs it: starting, failing to start, and being stopped."""

import asyncio
import os
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

import psutil
import pytest

from server.settings import Settings
from server.store.store import Store
from tests.helpers import PASSWORD, PATIENCE_SECONDS, until, write_world
from tests.processes import LOSTTRAIL, serving, starting
from tests.server.harness import WORLD
from tests.server.quick_world import QUICK_WORLD

FAREWELL = "The server is shutting down. Everything is saved. Goodbye."


@pytest.fixture
def world(tmp_path):
    return write_world(tmp_path / "world", QUICK_WORLD)


def through_shell(script):
    """Return a shell command in which `"$@"` is the server, for setting up its streams."""
    return ("sh", "-c", script, "sh", *LOSTTRAIL)


async def stored_aggression(folder):
    with closing(Store.open(Settings(data=folder / "data"))) as store:
        return (await store.read_character("Ann")).vitals.aggression


async def refusal(folder, **settings):
    """Return all that a server prints as it fails to start."""
    async with starting(folder, **settings) as server:
        assert await server.ended() == 1
    assert server.printed == ""
    assert "Traceback" not in server.log
    return server.log


async def until_listening_quietly(server):
    process = psutil.Process(server.process.pid)
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not (ports := [found for found in process.net_connections() if not found.raddr]):
            await asyncio.sleep(0.02)
    server.port = ports[0].laddr.port


async def test_a_kill_outlives_ctrl_c_and_no_password_is_logged(tmp_path, world):
    guess = "a wrong guess"
    async with serving(tmp_path, world=world, log_level="debug") as first:
        assert f"`telnet 127.0.0.1 {first.port}`" in first.printed
        ann = await first.sign_up("Ann")
        assert "[To hit " in await ann.type("kill rat", until="experience")
        await ann.type("get cleaver", until="notched cleaver")
        score = await ann.type("score", until="Experience")
        assert await first.stop(signal.SIGINT) == 0
        assert FAREWELL in await ann.rest()
    assert first.printed.endswith("Saved. Goodbye.\n")

    async with serving(tmp_path, world=world, port=first.port, log_level="debug") as second:
        ann = await second.connect()
        # Lines typed ahead of a refused login are dropped, so wait for the refusal.
        ann.send(PASSWORD)
        await ann.until("No one is called")
        ann.send("ann", guess, PASSWORD)
        assert "Wrong password" in await ann.until("Exits")
        assert "notched cleaver" in await ann.type("inventory")
        [experience] = [line for line in score.splitlines() if "Experience" in line]
        assert experience in await ann.type("score")
        assert await second.stop(signal.SIGTERM) == 0
        assert FAREWELL in await ann.rest()

    assert "wrong_password" in second.log
    written = [first.log, first.printed, second.log, second.printed]
    written += [file.read_text("latin-1") for file in (tmp_path / "data").iterdir()]
    for secret in (PASSWORD, "sesame", guess):
        assert not any(secret in text.lower() for text in written)


async def test_more_signals_do_not_cut_the_last_save_short(tmp_path, world):
    async with serving(tmp_path, world=world) as server:
        ann = await server.sign_up("Ann")
        await ann.type("aggression 73")
        async with asyncio.timeout(PATIENCE_SECONDS):
            while server.process.returncode is None:
                with suppress(ProcessLookupError):
                    os.kill(server.process.pid, signal.SIGINT)
                    os.kill(server.process.pid, signal.SIGTERM)
                await asyncio.sleep(0.005)
        assert await server.ended() == 0
        assert FAREWELL in await ann.rest()
    assert "Traceback" not in server.log
    assert await stored_aggression(tmp_path) == 73


@pytest.mark.parametrize("loading", ["typer", "pydantic", "sqlalchemy"])
async def test_ctrl_c_during_start_up_ends_it_in_silence(tmp_path, loading):
    installed_command = "from server.launch import main; main()"
    naming_each_import = ("env", "PYTHONPROFILEIMPORTTIME=1", sys.executable, "-c")
    command = (*naming_each_import, installed_command)
    async with starting(tmp_path, command) as server:
        async with asyncio.timeout(PATIENCE_SECONDS):
            while loading not in server.log:
                await asyncio.sleep(0.005)
        assert await server.stop(signal.SIGINT) in (0, 130, -signal.SIGINT)
    assert "Traceback" not in server.log


@pytest.fixture
def as_process_1():
    """The command that runs the server as a container would."""
    unshare = ("unshare", "--pid", "--kill-child", "--mount-proc")
    if (
        not shutil.which("unshare")
        or subprocess.run([*unshare, "true"], capture_output=True).returncode
    ):
        pytest.skip("process 1 can be tried only by root on Linux")
    return (*unshare, *LOSTTRAIL)


async def test_as_process_1_it_obeys_sigterm_while_starting(tmp_path, as_process_1):
    async with starting(tmp_path, as_process_1) as server:
        outer = psutil.Process(server.process.pid)
        await until(lambda: len(outer.children(recursive=True)) >= 2)
        outer.children()[0].terminate()
        assert await server.ended() == 128 + signal.SIGTERM


async def test_as_process_1_it_reaps_orphans_and_saves(tmp_path, world, as_process_1):
    async with serving(tmp_path, as_process_1, world=world) as server:
        (init,) = psutil.Process(server.process.pid).children()
        (gateway,) = init.children()
        (game,) = gateway.children()
        assert Path(f"/proc/{game.pid}/fd/0").readlink() == Path(os.devnull)
        orphan_maker = ["nsenter", f"--pid=/proc/{init.pid}/ns/pid", "sh", "-c", "true &"]
        subprocess.run(orphan_maker, check=True)
        await until(lambda: init.children() == [gateway])
        await (await server.sign_up("Ann")).type("aggression 73", until="Aggr: 73%")
        init.terminate()
        assert await server.ended() == 0
    assert await stored_aggression(tmp_path) == 73


async def test_losing_the_terminal_saves_and_stops(tmp_path, world):
    terminal, servers_end = os.openpty()
    name = os.ttyname(servers_end)
    command = through_shell(f'exec "$@" >{name} 2>&1')
    async with starting(tmp_path, command, world=world) as server:
        await until_listening_quietly(server)
        ann = await server.sign_up("Ann")
        os.close(terminal)
        os.close(servers_end)
        await server.sign_up("Bob")
        await ann.type("aggression 73", until="Aggr: 73%")
        assert await server.stop(signal.SIGHUP) == 0
        assert FAREWELL in await ann.rest()
    assert await stored_aggression(tmp_path) == 73


async def test_it_runs_with_no_streams_and_through_a_hang_up_under_nohup(tmp_path, world):
    command = through_shell('trap "" HUP; exec "$@" <&- >&- 2>&-')
    async with starting(tmp_path, command, world=world) as server:
        await until_listening_quietly(server)
        server.process.send_signal(signal.SIGHUP)
        ann = await server.sign_up("Ann")
        await ann.type("aggression 73")
        assert await server.stop() == 0
    assert await stored_aggression(tmp_path) == 73


async def test_a_port_in_use_stops_start_up(tmp_path, world):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert await refusal(tmp_path, world=world, port=port) == (
            f"Cannot listen on 127.0.0.1 port {port}: the port is already in use. "
            "Choose another with --port.\n"
        )


async def test_a_second_server_on_the_same_data_stops_start_up(tmp_path, world):
    store = Store.open(Settings(data=tmp_path / "data"))
    try:
        [message] = (await refusal(tmp_path, world=world)).splitlines()
    finally:
        store.close()
    assert str(Path("data", "losttrail.db")) in message
    assert "server" in message


async def test_a_data_folder_that_cannot_be_written_stops_start_up(tmp_path, world):
    # Permissions do not bind root, but no one can make a folder inside a file.
    data = world / "world.yaml" / "data"
    [message] = (await refusal(tmp_path, world=world, data=data)).splitlines()
    assert message.startswith(f"Cannot use the data folder {data}: ")


async def test_a_broken_world_stops_start_up(tmp_path):
    zone = WORLD["zones/cellar.yaml"].replace("south: stairs", "south: nowhere")
    world = write_world(tmp_path / "world", {**WORLD, "zones/cellar.yaml": zone})
    line = zone[: zone.index("nowhere")].count("\n") + 1
    message = await refusal(tmp_path, world=world)
    assert f"cellar.yaml:{line}: " in message
    assert "nowhere" in message
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("settings", "named"),
    [({"world": "no-such-world"}, "no-such-world"), ({"port": "many"}, "LOSTTRAIL_PORT is 'many'")],
)
async def test_a_missing_world_or_a_bad_setting_stops_start_up(tmp_path, settings, named):
    [message] = (await refusal(tmp_path, **settings)).splitlines()
    assert named in message
