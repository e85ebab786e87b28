"""A game's process, as the gateway meets it on the wire."""

import asyncio
import socket

from content.loader import load_world
from server import wire
from server.processes.hosting import Host
from server.processes.wire_ends import WireEnd, frame
from server.settings import Settings
from tests.helpers import write_world
from tests.server.harness import WORLD


async def test_orders_and_play_that_are_read_together_are_all_heeded(tmp_path):
    world = write_world(tmp_path / "world", WORLD)
    host = Host(Settings(data=tmp_path / "data", world=world), load_world(world))
    ours, theirs = socket.socketpair()
    obeying = asyncio.create_task(host.obey(theirs))
    heard = asyncio.Queue()
    end = WireEnd(wire.decode_for_gateway, lambda batch: [*map(heard.put_nowait, batch)])
    transport, _ = await asyncio.get_running_loop().connect_accepted_socket(lambda: end, ours)

    async def until(kind):
        messages = [await heard.get()]
        while not isinstance(messages[-1], kind):
            messages.append(await heard.get())
        return messages

    async with asyncio.timeout(30):
        end.send([wire.Start()])
        await until(wire.Started)
        together = wire.Opened(1, "::1"), wire.StatusWanted(), wire.Opened(2, "::1"), wire.Stop()
        transport.write(b"".join(frame([message]) for message in together))
        messages = await until(wire.Stopped)
        end.close()
        await obeying
    assert sum(isinstance(each, wire.Status) for each in messages) == 1
    assert {each.connection for each in messages if isinstance(each, wire.Close)} == {1, 2}
