"""A real server whose database fails, and which is then stopped or killed."""

import asyncio
import json

import pytest

from server import control_socket
from tests.helpers import PATIENCE_SECONDS, write_world
from tests.processes import serving
from tests.server.processes.test_gateway_process import stored_aggression
from tests.server.processes.test_restarts import verb
from tests.server.quick_world import QUICK_WORLD
from tests.server.store.conftest import Place

# A lock would make each try wait, and this fails them at once.
BREAK = "CREATE TRIGGER broken BEFORE INSERT ON vitals BEGIN SELECT RAISE(ABORT, 'broken'); END"


@pytest.mark.parametrize("end", ["stopped", "killed"])
async def test_play_in_an_outage_outlives_the_server(tmp_path, end):
    place = Place(tmp_path / "data")
    async with serving(tmp_path, world=write_world(tmp_path / "world", QUICK_WORLD)) as server:
        ann = await server.sign_up("Ann")
        await ann.type("save", until="Saved")
        place.run(BREAK)
        await ann.type("aggression 73")
        await ann.type("save", until="cannot be saved")
        if end == "stopped":
            assert await server.stop() == 3
            assert "kept in a rescue file" in await ann.rest()
            assert "data/rescue.json.gz" in server.log.splitlines()[-1]
        else:
            game = server.game
            async with asyncio.timeout(PATIENCE_SECONDS):
                while "rescue_written" not in server.log:
                    await asyncio.sleep(0.02)
            server.process.kill()
            game.kill()
    place.run("DROP TRIGGER broken")
    assert await stored_aggression(tmp_path) == 73


async def test_status_fails_while_backups_do(tmp_path):
    async def failing():
        return {"up": True, "saving": True, "backup": 0}

    async with control_socket.serve_requests(
        control_socket.bind(tmp_path), tmp_path, {"status": failing}
    ):
        status = await verb("status", "--json", "--data", tmp_path)
    assert status.exit_code == 1
    assert json.loads(status.output)["backup"] is False
