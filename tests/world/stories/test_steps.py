"""A reaction's step cannot make a creature do what it could not do by itself."""

import pytest

from tests.world.stories.story_stage import StoryStage
from world.fight_state.effects import apply_effects
from world.fight_state.threat import add_taunt_threat
from world.fighting.actions import attack
from world.model.facts.fighting import BeganCasting

ZONE = """
moves:
  stomp: {windup: 6s, warning: "{actor} [rear] up!"}
  jab: {damage: 100%}
creatures:
  imp: {name: an imp, HARMLESS}
  mage: {name: a mage, HARMLESS, reactions: {when: every 1s, do: {cast: bolt}}}
  fidget:
    {name: a fidget, HARMLESS, reactions: [{when: fight, do: {cast: bolt}},
    {when: every 1s, do: {use: jab}}]}
  ox:
    {name: an ox, HARMLESS, reactions: {when: fight, do: [{use: stomp}, {wait: 3s}, {cast: bolt}]}}
  crier:
    {name: a crier, HARMLESS, reactions: [{when: every 2s, do: {echo: Bustle.}},
    {when: say help, do: [{wait: 1s}, {say: Guards!}, {summon: imp}, {cast: salve}]}]}
  bully: {name: a bully, HARMLESS, reactions: {when: say, do: {attack: yes}}}
"""


@pytest.fixture
def stage():
    return StoryStage(ZONE)


def spells_begun(stage):
    return sum(isinstance(fact, BeganCasting) for fact in stage.facts)


def bolts_cast(stage, caster):
    return sum(swung.spell == "bolt" for swung in stage.swings_by(caster))


def test_a_spell_under_way_is_not_begun_again(stage, ann):
    mage = stage.spawn("mage")
    attack(stage.world, ann, mage)
    stage.wait(15)
    assert bolts_cast(stage, mage) >= 3 and spells_begun(stage) <= bolts_cast(stage, mage) + 1


def test_a_move_does_not_wipe_out_the_spell_of_another_step(stage, ann):
    fidget = stage.spawn("fidget")
    attack(stage.world, ann, fidget)
    stage.wait(10)
    assert bolts_cast(stage, fidget) == 1


def test_no_spell_is_begun_during_a_wind_up(stage, ann):
    ox = stage.spawn("ox")
    attack(stage.world, ann, ox)
    stage.wait(4)
    assert ox.combat.windup and not spells_begun(stage)


def test_a_stunned_creature_begins_no_spell(stage, ann):
    mage = stage.spawn("mage")
    apply_effects(stage.world, mage, {"stunned": 100})
    attack(stage.world, ann, mage)
    stage.wait(9)
    assert not spells_begun(stage)


def test_a_sleeper_does_nothing(stage, ann):
    crier = stage.spawn("crier")
    stage.say(ann, "help")
    apply_effects(stage.world, crier, {"asleep": 100})
    stage.seen_by(ann)
    stage.wait(9)
    assert stage.seen_by(ann) == "" and not stage.all("imp")


def test_a_taunted_creature_does_not_turn_on_another(stage, ann, bob):
    bully = stage.spawn("bully")
    attack(stage.world, ann, bully)
    add_taunt_threat(stage.world, bully, ann, 0)
    stage.say(bob, "hey")
    assert bully.combat.target is ann
