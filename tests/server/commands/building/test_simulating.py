import asyncio
import multiprocessing

import pytest

from server.building import simulations
from server.simulation.tasks import TaskResult
from tests.helpers import flowed, until
from tests.server.harness import WORLD
from tests.server.workbench import building, rewrite
from world.simulation.runner.sampling import run_here
from world.simulation.search import best_play


@pytest.fixture
async def bea(tmp_path):
    async with building(tmp_path) as builder:
        yield builder


@pytest.fixture
def in_this_process(monkeypatch):
    async def run_at_once(task, cache, progress) -> TaskResult:
        return simulations.pickle.loads(task)(run_here)

    monkeypatch.setattr(simulations, "run_in_background", run_at_once)
    monkeypatch.setattr(best_play, "FIGHTS_PER_ALTERNATIVE", 0)


async def test_simulate_uses_the_running_world_and_speaks_in_sentences(bea, in_this_process):
    rewrite(bea, "health: 20", "health: 20000")
    assert "is too easy" in await bea.type("simulate cellar-rat fights 200")
    assert "too few fights to tell" in await bea.type("simulate cellar-rat fights 5")
    reply = await bea.type("screenreader on", "simulate warrior:1 cellar-rat fights 3 sweep")
    assert "Aggression 50: wins" in reply and not set("±|#") & set(reply)


async def test_simulate_takes_a_party_a_room_and_a_play(bea, in_this_process):
    await bea.type("goto cellar/store", "erase dummy")
    reply = await bea.type("simulate elf-warrior:9 + orc-mage:9 here play tactics fights 3")
    assert "elf-warrior:9+orc-mage:9 against cellar/store" in reply and "tactics play" in reply


async def test_simulate_takes_the_builder_with_a_pack_and_tactics(bea, in_this_process):
    options = 'carry tonic=2 tactic "aim head below 50%" set health=30 fights 3'
    reply = await bea.type("aggression 70", f"simulate me cellar-rat {options}")
    assert "First swing of Bea (aggression 70" in reply and "tactic aim head below 50%" in reply


@pytest.mark.parametrize(
    ("line", "message_id"),
    [
        ("simulate", "simulate-usage"),
        ("simulate warrior:5", "simulate-needs-creature"),
        ("simulate dummy fights 99999", "simulate-too-many-fights"),
        ("simulate dummy fights lots", "simulate-needs-number"),
        ("simulate dummy aim", "simulate-needs-value"),
        ("simulate keeper", "simulate-protected"),
        ("simulate warrior:1 dummy train attack=9", "simulate-rank-out-of-range"),
        ("tune", "tune-usage"),
        ("tune dummy", "tune-usage"),
        ("tune dummy 0%", "tune-bad-win-rate"),
    ],
)
async def test_a_bad_line_is_refused(bea, line, message_id):
    assert message_id in await bea.replies(line)


async def test_tune_changes_nothing_until_told_to_write_and_can_be_undone(bea, in_this_process):
    file = bea.stage.game.build_service.folder / "zones/cellar.yaml"
    reply = await bea.type("tune cellar-rat 70% as warrior:new vary damage")
    assert "To make the change: `set cellar/cellar-rat weapon.damage" in reply
    assert file.read_text() == WORLD["zones/cellar.yaml"]
    reply = await bea.type("tune cellar-rat win 70% as warrior:new vary damage write")
    damage = bea.player.world.catalog.creatures["cellar/cellar-rat"].weapon.damage
    assert f"damage 1-2 -> {damage}" in flowed(reply) and f"damage: {damage}}}" in file.read_text()
    await bea.type("undo")
    assert file.read_text() == WORLD["zones/cellar.yaml"]


async def test_edits_go_on_during_a_simulation_and_a_long_one_is_stopped(bea, monkeypatch):
    monkeypatch.setattr(simulations, "MOST_SECONDS", 0.5)
    before = multiprocessing.active_children()
    bob = await bea.stage.sign_up("Bob", role="builder")
    slow = asyncio.create_task(bea.replies("simulate warrior:1 dummy fights 10000 sweep"))
    await until(bea.stage.game.build_service.simulating.locked)
    assert "Changed 1 creature" in await bob.type("set dummy level 2")
    assert "Another simulation is running" in await bob.type("simulate dummy")
    assert "simulate-timed-out" in await slow
    await until(lambda: multiprocessing.active_children() == before)
