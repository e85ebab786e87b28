"""The house rules `poise` and `doses`: meters that last one fight, and cannot be farmed."""

import pytest

from content.schema.tactics import parse_tactic
from tests.helpers import refused
from tests.worlds import Stage, small_catalog
from world.fight_state.engagement import leave_fight
from world.fighting.actions import attack, cast, maneuver
from world.fighting.health import heal_fully, hurt
from world.fighting.odds import odds_of_casting
from world.fighting.potions import quaff
from world.rules.meters import change_meter

RULES = """
house_rules: [poise, doses]
meters:
  poise: {max: 6, each_fight: 2, earned: {careful_turn: 1, careful_up_to: 25, foe_miss: 1}}
  doses: {max: 2, each_fight: 2}
effects: {empowered: {empowers: 200%}}
moves: {finish: {cost: {poise: 3}}, empower: {cost: {poise: 2}}}
"""
CLUMSY = {"weapon": {"rating": -200, "damage": 2}}


@pytest.fixture
def stage():
    return Stage(small_catalog(RULES))


def fighting(stage, aggression=50, room="hall", skills=(), **foe):
    ann, rat = stage.player(room=room, skills=skills), stage.creature(room, **foe)
    ann.aggression = aggression
    attack(stage.world, ann, rat)
    return ann, rat


def poise(actor):
    return actor.meters["poise"]


def test_a_world_with_no_house_rules_has_neither_meter():
    assert not Stage().base.fight_meters


@pytest.mark.parametrize(("aggression", "after_three_turns"), [(0, 5), (25, 5), (26, 2)])
def test_a_turn_at_low_aggression_earns_poise(stage, aggression, after_three_turns):
    ann, _ = fighting(stage, aggression)
    stage.wait(4)
    assert poise(ann) == after_three_turns


def test_a_foes_miss_earns_poise(stage):
    ann, _ = fighting(stage, **CLUMSY)
    stage.wait(3)
    assert poise(ann) == 4


def test_under_lycadican_holding_back_earns_poise_and_aggression_does_not(stage):
    ann, _ = fighting(stage, 0, "moor/heath", weapon={"rating": 30, "damage": 1})
    stage.wait(2.5)
    assert poise(ann) == 2
    maneuver(stage.world, ann, "hold")
    stage.wait(2)
    assert poise(ann) == 3


def test_a_trained_maneuver_needs_poise_and_earns_none(stage):
    ann, _ = fighting(stage, 50, skills={"attack": 9})
    with refused("maneuver-cannot-pay"):
        maneuver(stage.world, ann, "finish")
    change_meter(stage.world, ann, "poise", 2)
    ann.aggression = 0
    maneuver(stage.world, ann, "finish")
    stage.wait(2)
    assert poise(ann) == 1


def test_an_empowered_spell_is_stronger_once_and_the_odds_know_it(stage):
    ann, rat = fighting(stage, skills={"ambient": 3})
    plain = odds_of_casting(stage.world, ann, rat, "bolt", 50).expected_damage
    maneuver(stage.world, ann, "empower")
    stage.wait(2)
    stated = odds_of_casting(stage.world, ann, rat, "bolt", 50).expected_damage
    for _ in range(2):
        cast(stage.world, ann, "bolt", rat)
        stage.wait(2)
    first, second = (swung for swung in stage.swings_by(ann) if swung.spell)
    assert (first.force.made, second.force.made, poise(ann)) == (200, 100, 0)
    assert first.outcome.prospect.expected_damage() == stated > plain * 19 / 10


def test_saved_poise_is_lost_by_leaving_and_spent_poise_waits_for_a_breather(stage):
    ann, rat = fighting(stage, 0)
    stage.wait(8)
    leave_fight(stage.world, ann)
    assert poise(ann) == 2
    ann.aggression = 50
    stage.wait(2)
    attack(stage.world, ann, rat)
    change_meter(stage.world, ann, "poise", -6)
    leave_fight(stage.world, ann)
    stage.wait(29)
    assert poise(ann) == 0
    stage.wait(1)
    assert poise(ann) == 2


def test_a_victory_resets_poise_unless_a_fight_was_just_left(stage):
    ann, rat = fighting(stage)
    change_meter(stage.world, ann, "poise", -6)
    hurt(stage.world, rat, rat.health, ann)
    assert poise(ann) == 2
    attack(stage.world, ann, stage.creature())
    change_meter(stage.world, ann, "poise", -6)
    leave_fight(stage.world, ann)
    attack(stage.world, ann, mouse := stage.creature())
    hurt(stage.world, mouse, mouse.health, ann)
    assert poise(ann) == 0


def test_a_harmless_foe_gives_no_poise_for_a_real_one(stage):
    ann, _ = fighting(stage, **CLUMSY)
    stage.wait(8)
    assert poise(ann) == 6
    attack(stage.world, stage.creature(level=5), ann)
    assert "Your poise falls to 2" in stage.seen_by(ann)
    stage.wait(8)
    assert poise(ann) == 2


def test_being_healed_in_full_banks_no_poise(stage):
    ann = stage.player()
    heal_fully(stage.world, ann)
    assert poise(ann) == 2


def test_only_a_few_potions_can_be_drunk_in_a_fight_or_just_after_running(stage):
    ann, _ = fighting(stage)
    potions = [stage.item("potion", ann) for _ in range(6)]
    ann.health, ann.tactics = 20, (parse_tactic("quaff potion"),)
    stage.wait(12)
    assert sum(potion.holder is ann for potion in potions) == 4
    leave_fight(stage.world, ann)
    potion = next(potion for potion in potions if potion.holder is ann)
    with refused("drink-cannot-pay"):
        quaff(stage.world, ann, potion)
    stage.wait(30)
    ann.health = 10
    quaff(stage.world, ann, potion)
    assert (ann.health, ann.meters["doses"]) == (40, 2)


def test_logging_in_again_does_not_skip_the_breather(stage):
    ann = stage.player()
    change_meter(stage.world, ann, "doses", -2)
    stage.log_in_again(ann)
    ann.health = 10
    with refused("drink-cannot-pay"):
        quaff(stage.world, ann, stage.item("potion", ann))
    stage.wait(30)
    assert ann.meters["doses"] == 2
