"""Runs the plugins of the tutorial from its own text, and the one that `new --plugin` writes."""

import pickle
import re
import runpy
import sys
from fractions import Fraction

import pytest

import losttrail
from combat.dice import Dice
from content.loading.loader import WorldFiles, load_texts
from content.tools.new_plugin import write_new_plugin
from losttrail.testing import TestGame
from server.simulation.arguments import SimulationArguments
from server.simulation.tasks import simulate_task
from tests.plugins.conftest import REFERENCE, TUTORIAL_FILES
from tests.server.harness import running
from world.fighting.odds import swings_between
from world.plugins.transaction import PluginFault
from world.simulation.runner.sampling import run_here

PIT = """
rooms: {start: {name: The Pit}}
creatures: {rat: {name: a rat, level: 1, health: 500}}
spawns: [{creature: rat, room: start}]
"""
D20_WORLD = {"world.yaml": "name: Pit\nstart: test/start\nrules: d20", "zones/test.yaml": PIT}


def run_tests_in(file, monkeypatch, root):
    monkeypatch.syspath_prepend(root)
    known = set(sys.modules)
    try:
        return runpy.run_path(str(file))
    finally:
        for name in sys.modules.keys() - known:
            if str(root) in repr(sys.modules[name]):
                monkeypatch.setitem(sys.modules, name, sys.modules.pop(name))


def test_the_tutorials_own_test_passes(tmp_path, monkeypatch):
    for name, text in TUTORIAL_FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    module = run_tests_in(tmp_path / "test_fishing.py", monkeypatch, tmp_path)
    module["test_a_pond_is_fished_out_until_the_sluice_opens"]()


def test_a_new_plugin_passes_its_test(tmp_path, monkeypatch):
    folder = tmp_path / "Losttrail Good Manners"
    assert write_new_plugin(folder) == "good-manners"
    module = run_tests_in(folder / "tests/test_hello.py", monkeypatch, folder)
    with TestGame(module["plugin"]) as game:
        module["test_greetings_are_counted_through_a_restart"](game)


def test_the_reference_names_the_whole_api():
    for name in losttrail.__all__:
        assert f"`{name}" in REFERENCE or f"{name}(" in REFERENCE
    handles = ("Game", "Room", "Item", "Player", "Creature", "Account", "Plugin")
    for kind in (getattr(losttrail, name) for name in handles):
        for member in (name for name in dir(kind) if not name.startswith("_")):
            assert re.search(rf"[`.]{member}\b", REFERENCE), f"{kind.__name__}.{member}"


async def test_d20_is_foreseen_fought_explained_and_handed_over(install, tmp_path):
    assert len(TUTORIAL_FILES["plugins/d20.py"].splitlines()) < 150
    install("d20", TUTORIAL_FILES["plugins/d20.py"])
    install("hello", TUTORIAL_FILES["plugins/hello.py"])
    async with running(tmp_path, load_texts(D20_WORLD)) as stage:
        ann = await stage.sign_up("Ann", calling="mage")
        assert "Hello, Ann!" in await ann.type("hello")
        assert re.search(r"(?is)you hit.*\d%.*D20.*spark.*\d%", await ann.type("odds rat"))
        assert re.search(r"\[d20 \d+ \| Bonus \d+ \| Needs \d+\]", await ann.type("cast spark rat"))
        install("d20", TUTORIAL_FILES["plugins/d20.py"].replace("why-d20", "why-twenty"))
        assert await stage.restart(load_texts(D20_WORLD)) == ""
        assert "The d20 shows" in await ann.type("why")

        rat = ann.character.combat.target
        swing, dice = swings_between(stage.game.world, ann.character, rat).outgoing, Dice(1)
        rolled = [swing.rules.swing(swing.attacker, swing.target, (), dice) for _ in range(4000)]
        odds = swing.odds()
        assert odds.hit_chance % Fraction(1, 20) == 0
        assert sum(one.landed for one in rolled) / 4000 == pytest.approx(odds.hit_chance, abs=0.03)
        assert sum(one.amount for one in rolled) / 4000 == pytest.approx(odds.expected_damage, 0.07)

        install("d20", None)
        heading = D20_WORLD["world.yaml"].replace("d20", "lycadican")
        assert await stage.restart(load_texts(D20_WORLD | {"world.yaml": heading})) == ""
        await stage.pass_time(5)
        assert "Degree" in ann.read()


def simulation(**changes):
    files = WorldFiles({name: text.encode() for name, text in (D20_WORLD | changes).items()})
    arguments = SimulationArguments(party="warrior:1", foes="rat", fights=3)
    return simulate_task(files, arguments, sweep=False)


def test_the_simulator_runs_plugins_and_its_cache_follows_their_code(install):
    install("d20", TUTORIAL_FILES["plugins/d20.py"])
    task = simulation()
    assert task(run_here).json["win_rate"] == 0
    key = repr(task.question.matchup.arena)
    install(
        "smite",
        """
        @plugin.on("hit")
        def smite(game, event):
            event.foe.hurt(1000, by=event.player)
        """,
    )
    task = simulation()
    assert task(run_here).json["win_rate"] == 1
    keys = {key, repr(task.question.matchup.arena)}
    install("smite", "@plugin.on('hit')\ndef smite(game, event): 1 / 0")
    task = simulation()
    assert repr(task.question.matchup.arena) not in keys
    with pytest.raises(PluginFault, match=r"`smite` failed at .*smite.py:4: ZeroDivisionError"):
        pickle.loads(pickle.dumps(task))(run_here)


def test_open_ended_dice_have_exact_odds(install):
    install(
        "d20",
        """
        from losttrail import *
        plugin = Plugin("d20", base="messages: {roll-d20: 'Total {total}'}")
        @plugin.rules("D20")
        def roll(attack, die):
            total = face = die(6)
            while face == 6:
                total += (face := die(6))
            return Roll("hit" if total > 13 else "miss", total, numbers={"total": total})
        """,
    )
    assert simulation()(run_here).json["first_swing"]["hit_chance"] == pytest.approx(5 / 216, 0.01)
