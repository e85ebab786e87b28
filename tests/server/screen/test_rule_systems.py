"""Every rule system that a world may name is complete, from the dice to the screen."""

import re
import zlib

import pytest

from content.loading.loader import WorldFiles, load_base, load_texts
from content.registry import BUILT_IN
from server.simulation.arguments import SimulationArguments
from server.simulation.tasks import simulate_task
from tests.server.harness import running
from world.simulation.runner.sampling import run_here

NAMES = list(BUILT_IN.rules)
PIT = """
rooms: {floor: {name: The Pit}}
creatures: {rat: {name: a rat, level: 1, health: 500}}
spawns: [{creature: rat, room: floor}]
"""


@pytest.fixture(params=NAMES)
def catalog(request):
    world = f"name: Pit\nstart: pit/floor\nrules: {request.param}"
    return load_texts({"world.yaml": world, "zones/pit.yaml": PIT})


def test_the_names_are_those_of_the_systems():
    systems = load_base().rule_systems
    assert set(systems) == set(NAMES) == {system.name.lower() for system in systems.values()}


@pytest.mark.parametrize("attack", ["kill rat", "cast spark rat"])
async def test_a_fight_is_foreseen_shown_and_explained(tmp_path, catalog, attack):
    async with running(tmp_path, catalog) as stage:
        ann = await stage.sign_up("Ann", calling="mage")
        assert re.search(r"(?is)you hit.*\d%.*spark.*\d%", await ann.type("odds rat"))
        assert re.search(r"^  \[\w.* -?\d+\]$", await ann.type(attack), re.MULTILINE)
        assert re.match(r"Your last .*\n  \w", await ann.type("why"))


def test_a_fight_is_simulated(catalog):
    files = WorldFiles(
        {file: zlib.decompress(text) for file, text in catalog.packed_sources.items()}
    )
    arguments = SimulationArguments(party="mage:1", foes="rat", fights=2)
    result = simulate_task(files, arguments, sweep=False)(run_here)
    assert f"{catalog.rules_in('pit').name} rules, 2 fights" in result.blocks[0]
    assert result.json["rules"] == catalog.heading.rules
