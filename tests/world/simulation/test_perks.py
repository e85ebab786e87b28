"""Talents and special gear in the simulator."""

from functools import cache

import pytest

from content.loading.loader import load_texts
from server.simulation.arguments import SimulationArguments, question_from
from world.model.refusal import Refusal
from world.simulation.balance import talent_value
from world.simulation.search.search_space import search_spaces
from world.simulation.setup.characters import sample_character
from world.simulation.setup.matchups import MatchupFactory
from world.simulation.setup.teams import CharacterSpec

WORLD = """
name: Pit
start: pit/floor
house_rules: []
perks:
  mighty: {name: Mighty, talent: {calling: warrior, level: 4}, rules: [{damage_dealt: 200%}]}
  feeble: {name: Feeble, talent: {calling: warrior, level: 4}, rules: [{damage_dealt: -50%}]}
  late: {name: Late, talent: {calling: warrior, level: 8}, rules: [{offense: 1}]}
"""
PIT = """
rooms: {floor: {name: Floor}}
items:
  early: {name: a tin ring, armor: {slot: ring}, perk: {name: Tin, rules: [{offense: 1}]}}
  own: {name: a lead ring, armor: {slot: ring}, perk: {name: Lead, rules: [{offense: 1}]}}
  later: {name: a gold ring, armor: {slot: ring}, perk: {name: Gold, rules: [{offense: 1}]}}
creatures:
  imp: {name: an imp, level: 2, rewards: early}
  ogre: {name: an ogre, level: 5, rewards: own}
  giant: {name: a giant, level: 9, rewards: later}
spawns:
  - {creature: imp, room: floor}
  - {creature: ogre, room: floor}
  - {creature: giant, room: floor}
"""


@cache
def factory():
    return MatchupFactory(load_texts({"world.yaml": WORLD, "zones/pit.yaml": PIT}))


def matchup(**options):
    arguments = SimulationArguments(party="warrior:5", foes="ogre", **options)
    return question_from(factory(), arguments).matchup


def test_pinned_talents_and_gear_reach_the_fighter():
    pinned = matchup(talent=["mighty"], carry=["later"])
    character = sample_character(pinned.arena, pinned.usual_play()[0].fighter)
    assert [perk.name for perk in character.stats.perks.perks] == ["Mighty", "Gold"]


@pytest.mark.parametrize("talents", [["late"], ["mighty", "feeble"]])
def test_talents_that_no_character_could_have_are_refused(talents):
    with pytest.raises(Refusal) as refused:
        matchup(talent=talents)
    assert refused.value.message.id == "simulate-cannot-have-talent"


def test_the_search_tries_what_a_character_could_have_before_it_wins_this_fight():
    [space] = search_spaces(matchup(search="all"), "fixed", "all")
    options = [option for choice in space.choices for option in choice.options]
    assert {one for option in options for one in option.talents} == {"mighty", "feeble"}
    assert {item for option in options for item, _ in option.carried} == {"pit/early"}


def test_a_talent_that_is_always_or_never_best_is_no_choice(monkeypatch):
    plain = talent_value.scenarios(factory().catalog.base, CharacterSpec("warrior", 4))["plain-foe"]
    monkeypatch.setattr(talent_value, "scenarios", lambda *_: {"plain-foe": plain})
    values = talent_value.measure_talents(
        factory().shared, "losttrail", CharacterSpec("warrior", 4)
    )
    assert [(one.name, one.best > 0, one.is_a_choice) for one in values] == [
        ("mighty", True, False),
        ("feeble", False, False),
    ]
