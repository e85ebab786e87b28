import random
from dataclasses import replace

import pytest

from tests.helpers import examples
from tests.world.simulation.den import question, results_of, simulated, with_creatures
from world.simulation.balance.creature_report import QUICKEST
from world.simulation.search.best_play import SEARCH_MARGIN
from world.simulation.search.climber import Belief, Climber
from world.simulation.search.questions import answer
from world.simulation.search.search_space import search_spaces
from world.simulation.setup.resolving import points_for, resolve_play

SHOP = """
items:
  tonic: {name: a tonic, level: 2, potion: {heals: 40}}
  elixir: {name: an elixir, level: 9, potion: {heals: 400}}
  axe: {name: a great axe, level: 3, enchantment: 25, weapon: {style: axes}}
  hidden: {name: a hidden axe, level: 1, enchantment: 90, weapon: {style: axes}}
spawns: [{creature: keeper, room: gate}]
"""
KEEPER = "keeper: {name: a keeper, level: 1, shop: {sells: [tonic, elixir, axe]}}"


def test_a_climber_finds_the_best_of_each_choice_and_soon_drops_the_hopeless():
    beliefs = {(choice, option): Belief(0, 1) for choice in range(6) for option in range(1, 6)}
    climber, dice, tried = Climber([0] * 6, beliefs, seed=1, way=()), random.Random(1), []
    for _ in range(10):
        trials = [climber.draw(keeps_way=False) for _ in range(50)]
        picks = [climber.picks_with(changes) for changes in trials]
        scores = [dice.gauss(-sum(abs(n - at) for at, n in enumerate(one)), 1) for one in picks]
        climber.learn(climber.analyze(trials, scores))
        climber.climb(errors=1)
        tried += [one[0] for one in picks]
    assert climber.picks == [0, 1, 2, 3, 4, 5] and tried.count(5) < 10


def test_the_search_buys_only_what_is_sold_at_its_level_and_can_be_drunk():
    creatures = f"{KEEPER}, ox: {{name: an ox, level: 3, build: boss, health: 300}}"
    for house_rules, potions in (("[]", 20), ("[doses]", 2)):
        files = with_creatures(creatures, SHOP, f"house_rules: {house_rules}")
        [space] = search_spaces(
            question("warrior:3", "ox", files, search="all").matchup, "tactics", "all"
        )
        offered = {
            item for choice in space.choices for one in choice.options for item in one.carried
        }
        assert offered == {("den/tonic", potions), ("den/axe", 1)}


# Each of these plays won with no thought under the old rules, where the usual play does not.
NO_INPUT = ["quaff tonic below 65%", "guard when target winding up"]
RUSH = {"aggression": 100, "aim": "eye"}
CAPS = ["attack=max", "feint=max", "long-blades=max", "targeting=max"]
MOVES = "moves: [heavy-blow, overhead-swing]"
OLD_PLAYS = {
    "caution": ("warrior:6", "level: 6, build: brute, health: 400", "fixed", {"aggression": 0}),
    "the eye": ("warrior:12", "level: 12, health: 200, weapon: {damage: 25}", "fixed", RUSH),
    "capped training": ("warrior:20", "level: 20, build: boss", "fixed", RUSH | {"train": CAPS}),
    "potions": (
        "warrior:3",
        f"level: 3, build: boss, health: 300, {MOVES}",
        "tactics",
        {"carry": ["tonic=20"], "tactic": NO_INPUT},
    ),
    "warnings": (
        "warrior:9",
        f"level: 9, build: boss, health: 400, {MOVES}",
        "reflex",
        {"aggression": 100, "answer": ["heavy-blow=guard", "overhead-swing=strike arm"]},
    ),
    "a party": (
        "guardian:9+priest:9+mage:9",
        f"level: 9, build: boss, health: 1200, weapon: {{damage: 25}}, {MOVES}",
        "tactics",
        {"aggression": 100, "tactic": ["cast mend when ally below 70%", NO_INPUT[1]]},
    ),
}


@pytest.mark.parametrize("name", OLD_PLAYS)
def test_the_search_does_as_well_as_each_play_that_broke_the_old_rules(name):
    party, numbers, play, pins = OLD_PLAYS[name]
    files = with_creatures(f"{KEEPER}, foe: {{name: a foe, {numbers}}}", SHOP)
    usual = results_of(party, "foe", files, fights=40)
    known = results_of(party, "foe", files, fights=40, play=play, search="nothing", **pins)
    found = results_of(party, "foe", files, fights=40, play=play, search="all")
    assert known.wins_more_than(usual) and found.win_rate >= known.win_rate - SEARCH_MARGIN


def test_the_search_finds_the_lopsided_build_that_kills_with_its_first_swing():
    asked = question("warrior:20", "ox", with_creatures("ox: {name: an ox, level: 20}"), fights=40)
    found = answer(replace(asked, search=QUICKEST))
    [play] = found.play
    assert (play.aggression, play.aim, dict(play.fighter.skills)["attack"]) == (100, "eye", 24)
    assert found.results.first_swing_kills > found.results.fights / 3


def test_the_search_tries_one_attack_skill_at_its_cap_and_then_defense():
    matchup = question("warrior:7", "brute", play="attentive").matchup
    [space] = search_spaces(matchup, "attentive", "all")
    [leanings] = [one for one in space.choices if one.options[-1].leaning]
    plays = (
        resolve_play(matchup.arena, *matchup.party.members, "fixed", one)
        for one in leanings.options
    )
    skills = [dict(play.fighter.skills) for play in plays]
    assert any(one["attack"] == 11 and one["parry"] > one.get("feint", 0) for one in skills)


def test_a_search_for_any_calling_finds_the_one_that_can_hurt_the_foe():
    files = with_creatures(
        "rock: {name: a rock, level: 4, armor: {rating: 900}, resistances: {holy: 90%}}"
    )
    [play] = simulated("any:4", "rock", files, search="all", fights=1).measured.play
    assert play.fighter.calling == "mage"


@pytest.mark.parametrize("party", ["any:3", "warrior:9:bows", "priest:20+mage:20"])
def test_every_play_in_the_search_space_is_legal_and_keeps_what_is_pinned(party):
    files = with_creatures(f"{KEEPER}, ox: {{name: an ox, level: 3, moves: [hex, sweep]}}", SHOP)
    pins = {"train": ["dodge=7"], "aim": "head", "tactic": ["flee below 5%"]}
    matchup, dice = question(party, "ox", files, play="reflex", **pins).matchup, random.Random(1)
    base = matchup.arena.base
    for space in search_spaces(matchup, "reflex", "all"):
        for _ in range(8):
            for play in space.play([dice.randrange(len(one.options)) for one in space.choices]):
                skills, level = dict(play.fighter.skills), play.fighter.level
                assert points_for(base, skills) <= base.growth.training_points.at(level)
                assert all(rank <= base.skills[name].cap.at(level) for name, rank in skills.items())
                assert (skills["dodge"], play.aim, play.tactics[0].action) == (7, "head", "flee")
                assert len(play.tactics) <= 12


@pytest.mark.parametrize("case", range(examples(2)))
def test_no_pinned_option_beats_the_search_by_more_than_its_margin(case):
    dice = random.Random(case)
    level = dice.randint(2, 8)
    build = dice.choice(["brute", "nimble", "shelled"])
    move = dice.choice(["heavy-blow", "overhead-swing", "sweep"])
    numbers = f"level: {level + 3}, build: {build}, health: {15 * level}, moves: [{move}]"
    foe = f"foe: {{name: a foe, {numbers}}}"
    rules = "house_rules: ~" if case % 2 else ""
    files, play = with_creatures(foe, overrides=rules), dice.choice(["fixed", "tactics"])
    asked = {"files": files, "play": play, "search": "all", "fights": 400}
    free = results_of(f"warrior:{level}", "foe", **asked)
    aggression = {"aggression": dice.choice([0, 25, 100])}
    training = {"train": [dice.choice(["attack=max", "parry=max"])]}
    pinned = results_of(
        f"warrior:{level}", "foe", **asked, **(training if case % 2 else aggression)
    )
    assert pinned.win_rate - free.win_rate <= SEARCH_MARGIN
