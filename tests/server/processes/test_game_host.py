"""A game's process, tested through the messages that the gateway exchanges with it."""

import asyncio
import socket
import threading
from unittest.mock import patch

import pytest

from content.loading.loader import load_world
from server import wire
from server.game import ticker
from server.processes.game_host import GameHost, TicksStuck
from server.settings import Settings
from server.store.store import Store
from server.wire_framing import WireEnd, frame
from tests.helpers import until, write_world
from tests.server.harness import WORLD, running


async def test_orders_and_play_that_are_read_together_are_all_heeded(tmp_path):
    world = write_world(tmp_path / "world", WORLD)
    host = GameHost(Settings(data=tmp_path / "data", world=world), load_world(world))
    ours, theirs = socket.socketpair()
    obeying = asyncio.create_task(host.follow_orders(theirs))
    heard = asyncio.Queue()
    end = WireEnd(wire.decode_for_gateway, lambda batch: [*map(heard.put_nowait, batch)])
    transport, _ = await asyncio.get_running_loop().connect_accepted_socket(lambda: end, ours)

    async def up_to(kind):
        messages = [await heard.get()]
        while not isinstance(messages[-1], kind):
            messages.append(await heard.get())
        return messages

    async with asyncio.timeout(30):
        end.send([wire.Start()])
        await up_to(wire.Started)
        together = wire.Opened(1, "::1"), wire.StatusWanted(), wire.Opened(2, "::1"), wire.Stop()
        transport.write(b"".join(frame([message]) for message in together))
        messages = await up_to(wire.Stopped)
        end.close()
        await obeying
    assert sum(isinstance(each, wire.Status) for each in messages) == 1
    assert {each.connection for each in messages if isinstance(each, wire.Close)} == {1, 2}


async def test_pings_are_answered_while_the_database_is_opened(tmp_path, monkeypatch):
    migrated, open_store = threading.Event(), Store.open
    monkeypatch.setattr(Store, "open", lambda settings: migrated.wait(10) and open_store(settings))
    world = write_world(tmp_path / "world", WORLD)
    host = GameHost(Settings(data=tmp_path / "data", world=world), load_world(world))
    ours, theirs = socket.socketpair()
    obeying, heard = asyncio.create_task(host.follow_orders(theirs)), []
    end = WireEnd(wire.decode_for_gateway, heard.extend)
    await asyncio.get_running_loop().connect_accepted_socket(lambda: end, ours)
    await until(lambda: heard)
    end.send([wire.Start()])
    for reads in (2, 3):
        end.send([wire.StatusWanted()])
        await until(lambda reads=reads: end.reads >= reads)
    assert [type(message) for message in heard] == [wire.Loaded]
    migrated.set()
    end.send([wire.Stop()])
    await until(lambda: isinstance(heard[-1], wire.Stopped))
    end.close()
    await obeying


async def end_of_the_ticker(ticker):
    raise RuntimeError("a fault outside any timer")


async def endless_tick(ticker):
    while True:
        await asyncio.sleep(0)


@pytest.mark.parametrize("run_tick", [end_of_the_ticker, endless_tick])
async def test_a_game_whose_ticks_are_stuck_ends_so_that_it_is_started_again(
    tmp_path, monkeypatch, logs, run_tick
):
    monkeypatch.setattr(ticker, "STUCK_CHECK_SECONDS", 0.01)
    monkeypatch.setattr(ticker.Ticker, "run_tick", run_tick)
    world = write_world(tmp_path / "world", WORLD)
    settings = Settings(data=tmp_path / "data", world=world)
    ours, theirs = socket.socketpair()
    end = WireEnd(wire.decode_for_gateway, lambda batch: None)
    await asyncio.get_running_loop().connect_accepted_socket(lambda: end, ours)
    end.send([wire.Start()])
    with pytest.raises(TicksStuck):
        await asyncio.wait_for(GameHost(settings, load_world(world)).follow_orders(theirs), 10)
    end.close()
    Store.open(settings).close()  # The next game can open the database.
    assert "ticks_stuck" in [entry["event"] for entry in logs]
    logs.clear()


async def test_ticks_that_are_only_slow_are_not_taken_for_stuck(tmp_path):
    async with running(tmp_path) as stage:
        checks = 0

        async def one_second(_seconds):
            nonlocal checks
            checks += 1
            if checks in (15, 30, 45):
                stage.game.world.tick += 1

        with patch.object(asyncio, "sleep", one_second):
            await stage.game.ticker.until_stuck()
    assert checks == 45 + ticker.STUCK_CHECKS
