"""Perks: their terms in a blow, their triggers, and the picks that give them."""

import pytest

from content.text.errors import BrokenWorld
from server.screen.fights.chances import round_to_tenth
from server.screen.gmcp.panels.odds import odds_table
from tests.worlds import Stage, small_catalog
from world.characters.picks import offer_boons, open_picks, set_boons
from world.characters.training import gain_experience, points_left, retrain, train
from world.fight_state.effects import apply_effects
from world.fight_state.swing_inputs import swing_inputs
from world.fighting.actions import attack
from world.fighting.health import hurt
from world.fighting.move_execution import begin_move
from world.fighting.odds import odds_of_casting, odds_of_hitting
from world.fighting.swing import swing
from world.items.choosing import take_option
from world.items.inventory import equip
from world.model.entities import PlannedMove
from world.model.refusal import Refusal
from world.places.presence import enter
from world.places.spawns import make_creature
from world.runtime.reloading import apply_catalog

PERKS = """
perks:
  bold:
    name: Bold
    talent: {calling: warrior, level: 2}
    rules: [{when: aggression above 70, damage_dealt: 50%, offense: 10, defense: -20}]
  sly:
    name: Sly
    talent: {calling: warrior, level: 2}
    rules: [{when: aiming arm, offense: 15}, {when: target has chilled, damage_dealt: 100%}]
  fiery: {name: Fiery, rules: [{blows: spell, when: aggression below 60, damage_dealt: 100%}]}
  leech: {name: Leech, rules: [{on: hit, heals: 5, cooldown: 3s}, {on: kill, heals: 50%}]}
  ready:
    name: Ready
    rules:
      - {on: answer, own_effects: {blessed: 9s}}
      - {on: interrupt, effects: {cursed: 9s}}
      - {on: missed, meters: {essence: -1}}
"""
GEAR = """
rooms: {yard: {private: yes}}
items:
  band:
    name: a band
    armor: {slot: ring}
    perk: {name: Heavy, rules: [{damage_dealt: 100%}]}
  torc: {name: a torc, armor: {slot: neck}, perk: {name: Hard, rules: [{defense: 5}]}}
  crown: {name: a crown, level: 20, armor: {slot: head}, perk: {name: Grand, rules: [{offense: 5}]}}
creatures:
  ogre: {name: an ogre, level: 1, build: boss, health: 500, rewards: [band, boulder]}
spawns: [{creature: ogre, room: yard, respawn: 20m}]
"""


@pytest.fixture
def stage():
    return Stage(small_catalog(PERKS, GEAR))


def holder(stage, *boons, **how):
    ann = stage.player(**how)
    set_boons(stage.world, ann, boons)
    return ann


def refusal_of(action, *arguments, **keywords):
    with pytest.raises(Refusal) as refused:
        action(*arguments, **keywords)
    return refused.value.message.id


@pytest.mark.parametrize(("aggression", "to_hit", "damage"), [(70, 30, 10), (71, 20, 15)])
def test_a_term_counts_in_the_live_swing_while_its_condition_holds(
    stage, aggression, to_hit, damage
):
    ann, rat = holder(stage, "bold"), stage.creature()
    ann.aggression = aggression
    attack(stage.world, ann, rat)
    [swung] = stage.swings_by(ann)
    assert (swung.outcome.steps.contest.to_hit, swung.outcome.amount) == (to_hit, damage)


def test_a_swing_moved_to_another_setting_equals_one_built_there(stage):
    ann, rat = holder(stage, "bold", "sly"), stage.creature()
    apply_effects(stage.world, rat, {"chilled": 50})
    low, high = swing_inputs(ann, rat, 0, "arm"), swing_inputs(ann, rat, 100)
    assert [len(one.force.perks) for one in (low, high)] == [2, 2]
    assert low.at(100).aimed(()) == high
    assert high.at(0).aimed(low.aim) == low
    calm = swing_inputs(rat, ann, 50)
    ann.aggression = 100
    assert calm.at(100, of_target=True) == swing_inputs(rat, ann, 50)
    assert swing_inputs(rat, ann, 50).target.sheet.defense_spells == -20


def test_the_panel_of_odds_has_each_rows_own_perks(stage):
    ann, rat = holder(stage, "bold"), stage.creature()
    for row in odds_table(stage.world, ann)["aggressions"]:
        ann.aggression = row.aggression
        assert row.dealt == round_to_tenth(
            odds_of_hitting(ann, rat, row.aggression).expected_damage
        )
        assert row.hurt == 100 * odds_of_hitting(rat, ann, 50).hit_chance


def test_a_rule_for_spells_leaves_swings_alone(stage):
    ann, rat = holder(stage, "fiery", skills={"ambient": 1}), stage.creature()
    bob = stage.player("Bob", skills={"ambient": 1})
    own, plain = (odds_of_casting(stage.world, one, rat, "bolt", 50) for one in (ann, bob))
    assert own.expected_damage > 1.9 * plain.expected_damage
    assert odds_of_hitting(ann, rat, 50) == odds_of_hitting(bob, rat, 50)


def test_no_condition_on_aggression_holds_under_rules_that_have_none(stage):
    ann, rat = holder(stage, "bold", room="moor/heath"), stage.creature("moor/heath")
    assert swing_inputs(ann, rat, 100).force.perks == ()


def test_a_trigger_waits_for_its_cooldown(stage):
    ann, rat = (
        holder(stage, "leech"),
        stage.creature(health=35, swing_time="1m", armor={"rating": 30}),
    )
    ann.health = 10
    attack(stage.world, ann, rat)
    rat.readiness.ready_at = 1000
    healths = [ann.health]
    for _ in range(3):
        stage.wait(2)
        healths.append(ann.health)
    assert healths[:3] == [15, 15, 20]
    assert healths[3] >= 70


def test_misses_answers_and_interruptions_trigger(stage):
    world, ann, rat = stage.world, holder(stage, "ready", skills={"attack": 1}), stage.creature()
    attack(world, ann, rat)
    stage.script(2)
    swing(world, rat, ann, "")
    assert ann.meters["essence"] == ann.stats.max_meters["essence"] - 1
    begin_move(world, rat, PlannedMove("base/heavy-blow", ann))
    ann.intent = PlannedMove("base/guard", ann)
    stage.wait(4)
    assert "blessed" in ann.effects
    assert "cursed" not in rat.effects
    begin_move(world, rat, PlannedMove("base/overhead-swing", ann))
    ann.intent = PlannedMove("base/bash", rat)
    stage.script(95)
    stage.wait(3)
    assert "cursed" in rat.effects


def test_gear_does_not_stack_and_cannot_be_readied_in_a_fight(stage):
    world, ann, rat = stage.world, stage.player(), stage.creature()
    band, twin, torc = (stage.item(name, ann) for name in ("band", "band", "torc"))
    equip(world, ann, band)
    equip(world, ann, twin)
    assert swing_inputs(ann, rat, 50).attacker.force_percent == 200
    assert refusal_of(equip, world, ann, torc) == "equip-too-much-special"
    bob = stage.player("Bob", gear=["crown"])
    assert bob.stats.perks is None
    attack(world, bob, rat)
    assert refusal_of(equip, world, bob, stage.item("torc", bob)) == "equip-special-in-fight"


def warrior_with_talent(stage):
    ann = stage.player()
    ann.progress.calling = "warrior"
    assert open_picks(stage.world, ann) == []
    gain_experience(stage.world, ann, 1000)
    [pick] = open_picks(stage.world, ann)
    assert pick.options == ("bold", "sly")
    take_option(stage.world, ann, pick, "bold")
    assert open_picks(stage.world, ann) == []
    return ann


def test_a_talent_that_a_reload_removes_can_be_chosen_again(stage):
    ann = warrior_with_talent(stage)
    list(apply_catalog(stage.world, small_catalog(PERKS.replace("  bold:", "  brash:"), GEAR)))
    assert ann.stats.perks is None
    assert open_picks(stage.world, ann)[0].options == ("brash", "sly")


def test_retraining_costs_coins_and_makes_no_points(stage):
    world, ann = stage.world, warrior_with_talent(stage)
    points, ann.progress.coins = points_left(world, ann), 79
    train(world, ann, "attack", 3)
    retrain(world, ann, skills=True, talents=True)
    assert (points_left(world, ann), ann.progress.coins, ann.stats.perks) == (points, 39, None)
    assert refusal_of(retrain, world, ann, skills=True, talents=True) == "retrain-nothing"
    train(world, ann, "attack")
    assert refusal_of(retrain, world, ann, skills=True, talents=False) == "retrain-cannot-pay"


def test_one_of_the_offered_boons_is_kept_until_they_are_cleared(stage):
    world, ann = stage.world, holder(stage, "bold")
    offer_boons(world, ann, ["fiery", "leech"])
    take_option(world, ann, *open_picks(world, ann), "leech")
    assert [perk.name for perk in ann.stats.perks.perks] == ["Bold", "Leech"]
    assert open_picks(world, ann) == []
    set_boons(world, ann)
    assert ann.stats.perks is None


def test_a_reward_waits_until_it_can_be_carried_and_comes_once_for_each_lockout(stage):
    world, ann = stage.world, stage.player(room="yard", gear=["boulder", "boulder"])
    [ogre] = (one for one in ann.room.occupants.values() if one is not ann)
    spawner = ogre.spawner
    hurt(world, ogre, 500, ann)
    [pick] = open_picks(world, ann)
    assert refusal_of(take_option, world, ann, pick, "keep/boulder") == "carry-too-heavy"
    again = make_creature(world, ogre.type)
    enter(world, again, ann.room, "teleport")
    again.spawner, spawner.living[again.id] = spawner, again
    hurt(world, again, 500, ann)
    take_option(world, ann, pick, "keep/band")
    assert [item.type.id for item in ann.items.values()].count("keep/band") == 1
    assert open_picks(world, ann) == []


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("{on: hit, offense: 5}", "a rule with `on`"),
        ("{heals: 5}", "a rule without `on`"),
        ("{when: chance 50%, offense: 5}", "a perk cannot test `chance 50%`"),
        ("{when: aiming, defense: 5}", "only of the holder's own blows"),
        ("{when: has chiled, offense: 5}", "chilled"),
    ],
)
def test_a_rule_that_could_not_work_is_an_error(rule, cause):
    with pytest.raises(BrokenWorld, match=cause):
        small_catalog(f"perks: {{odd: {{name: Odd, rules: [{rule}]}}}}")
