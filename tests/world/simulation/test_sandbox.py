import random

import pytest

from combat.dice import Dice
from content.loading.loader import load_texts
from tests.world.simulation.conftest import DEN, WORLD
from world.model.facts.items import Drank
from world.simulation.runner.fights import FightRunner
from world.simulation.runner.sandbox import Matchup
from world.simulation.runner.teams import team_named

DRINKER = "callings: {warrior: {kit: [den/tonic, den/tonic], tactics: [quaff tonic below 90%]}}"


@pytest.fixture(scope="module")
def catalog():
    return load_texts({"world.yaml": WORLD + DRINKER, "zones/den.yaml": DEN})


def runner_for(catalog, party, foes):
    matchup = Matchup(team_named(catalog, party), team_named(catalog, foes, True))
    return FightRunner(catalog, matchup, Dice(1))


def test_a_protected_creature_is_not_among_a_rooms_foes(den):
    assert "den/captive" not in map(str, team_named(den, "hall", True).members)


def test_potions_are_restored_for_every_fight(catalog):
    runner, drinks = runner_for(catalog, "warrior:new", "den/brute"), []
    runner.world.events.listen([Drank], lambda fact, scene: drinks.append(runner.fights))
    runner.fight(10)
    assert len(set(drinks)) >= 8


@pytest.mark.parametrize("case", range(12))
def test_a_reused_sandbox_fights_as_a_fresh_one_does(catalog, case):
    choose = random.Random(case).choice
    party = choose(["warrior:new", "warrior:new+priest:3", "mage:8", "guardian:9+mage:9"])
    foes = choose(["king", "hall", "trap", "ogre", "sot", "mixer"])
    reused = runner_for(catalog, party, foes)
    for _ in range(6):
        fresh = runner_for(catalog, party, foes)
        fresh.world.dice.state, fresh.fights = reused.world.dice.state, reused.fights
        assert reused.fight_once() == fresh.fight_once()
