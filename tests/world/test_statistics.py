"""Each of the seven statistics, and training, as a player meets them."""

import pytest

from combat.fighter import STATISTICS
from tests.worlds import Stage, small_catalog
from world.characters.creation import check_statistics, new_character
from world.characters.sheets import statistics_of
from world.characters.training import gain_experience, planned_skills, points_left, train
from world.fighting.attacks import attack, cast
from world.fighting.odds import odds_of_being_hit, odds_of_casting, odds_of_hitting
from world.items.inventory import take
from world.refusal import Refusal


def totals(world, player, foe):
    tpo = odds_of_hitting(player, foe, 60).figures["tpo"]
    return tpo, odds_of_being_hit(world, player, foe, 60).figures["tpd"]


def test_constitution_gives_health_and_resists_damage(stage, world):
    hardy = stage.player(constitution=100)
    attack(world, stage.creature(weapon={"rating": -30, "damage": 50}), hardy)
    assert (hardy.max_health, hardy.health) == (140, 140 - 45)


def test_strength_adds_to_damage(stage, world, rat):
    attack(world, stage.player(strength=70), rat)
    assert rat.health == 1000 - 15


def test_strength_sets_the_weight_allowance(stage, world):
    weak, strong = stage.player(strength=29), stage.player(strength=30)
    boulder = stage.item("boulder", weak.room)
    with pytest.raises(Refusal, match="more than you can carry"):
        take(world, weak, boulder)
    take(world, strong, boulder)
    assert boulder.holder is strong


@pytest.mark.parametrize(
    ("made", "seconds"),
    [
        ({}, 2.0),
        ({"coordination": 100}, 1.6),
        ({"coordination": 20}, 2.4),
        ({"gear": ["knife"]}, 1.8),
        ({"gear": ["maul"]}, 2.6),
        ({"gear": ["sword", "boulder"]}, 2.0),
        ({"gear": ["sword", "boulder"], "strength": 30}, 2.6),
    ],
)
def test_coordination_weapon_and_load_set_the_swing_time(stage, world, rat, made, seconds):
    player = stage.player(**made)
    attack(world, player, rat)
    stage.wait(3)
    assert stage.swing_times(player) == [0, seconds]


def test_coordination_is_reaction_speed(stage, world):
    quick, slow = stage.player(coordination=100), stage.player(coordination=20)
    for player in (quick, slow):
        attack(world, stage.creature(), player)
    stage.wait(2)
    assert (stage.swing_times(quick), stage.swing_times(slow)) == ([0.8], [1.2])


def test_coordination_and_intuition_are_the_base_number(stage, world, rat):
    assert totals(world, stage.player(coordination=70, intuition=66), rat) == (8, 8)


@pytest.mark.parametrize(("spell", "damage"), [("wrath", 15), ("bolt", 20)])
def test_piety_strengthens_divine_spells_and_intelligence_ambient(stage, world, spell, damage):
    foe = stage.creature(magic_resistance=35)
    caster = stage.player(piety=70, intelligence=80, skills={"divine": 1, "ambient": 1})
    cast(world, caster, spell, foe)
    assert foe.health == 1000 - damage


def test_essence_gives_the_pool_success_and_resistance(stage, world):
    plain, gifted = (stage.player(essence=value, skills={"ambient": 1}) for value in (60, 80))
    assert (plain.max_essence, gifted.max_essence) == (50, 60)
    assert odds_of_casting(world, gifted, plain, "bolt", 100).figures["to_hit"] == 20
    assert odds_of_casting(world, plain, gifted, "bolt", 100).figures["to_hit"] == 40


def test_race_can_carry_a_statistic_past_the_scale(stage):
    statistics = statistics_of(
        stage.base, stage.player(race="giant", strength=100, coordination=10)
    )
    assert (statistics["strength"], statistics["coordination"]) == (120, 2)


def test_the_ratings_are_the_totals_of_training(stage, world, rat):
    player = stage.player(skills={"attack": 12, "feint": 8, "parry": 15, "dodge": 5})
    assert totals(world, player, rat) == (60, 40)


def test_weapon_skill_is_that_of_the_style_in_hand(stage):
    skills = {"short-blades": 10}
    assert stage.player(gear=["knife"], skills=skills).sheet.weapon_skill == 10
    assert stage.player(gear=["maul"], skills=skills).sheet.weapon_skill == 0


def test_material_and_enchantment_are_the_bonus(stage, world, rat):
    steel = stage.base.materials["steel"].bonus
    assert totals(world, stage.player(gear=["runeblade", "plate", "shield"]), rat) == (
        13 + steel,
        58,
    )


@pytest.mark.parametrize(("value", "cause"), [(9, "10 to 100"), (100, "more than you have")])
def test_statistics_are_bought_within_the_scale_and_the_budget(stage, value, cause):
    with pytest.raises(Refusal, match=cause):
        check_statistics(stage.base, dict.fromkeys(STATISTICS, value))


def test_every_calling_starts_armed_with_points_to_spend_and_keeps_to_the_caps(stage, world):
    base = stage.base
    for name, calling in base.callings.items():
        check_statistics(base, calling.statistics)
        character = new_character(world, "Ann", "plain", name, calling.statistics)
        assert character.armament.style == calling.style
        assert points_left(world, character) >= base.growth.unspent_at_start
        ranks = planned_skills(base, calling, 7, 10_000)
        assert all(ranks[skill] == base.skills[skill].cap.at(7) for skill in calling.training)


def test_training_stops_at_the_cap_and_at_the_last_point():
    stage = Stage(
        small_catalog("""
            growth: {training_points: {first: 10, per_level: 10}}
            skills: {attack: {cost: 2, cap: {first: 3, per_level: 1}}, dodge: {cost: 5}}""")
    )
    world, ann = stage.world, stage.player()
    train(world, ann, "attack", 3)
    for skill, ranks, cause in [
        ("attack", 1, "no higher than rank 3"),
        ("dodge", 1, "takes 5 training points, and you have 4"),
        ("attack", -1, "one rank or more"),
        ("juggling", 1, "no skill called juggling"),
    ]:
        with pytest.raises(Refusal, match=cause):
            train(world, ann, skill, ranks)
    gain_experience(world, ann, 1000)
    train(world, ann, "attack")
    assert (ann.sheet.offense_rating, points_left(world, ann)) == (20, 12)


def test_training_needs_the_trainer_where_the_world_has_one():
    stage = Stage(small_catalog(keep="creatures: {stray: {trainer: yes}}"))
    ann = stage.player()
    with pytest.raises(Refusal, match="no trainer here"):
        train(stage.world, ann, "attack")
    stage.spawner(creature="stray")
    train(stage.world, ann, "attack")
    assert ann.skills["attack"] == 1


def test_levels_come_at_their_totals_and_stop_at_the_last(stage, world, ann):
    gain_experience(world, ann, 999)
    assert ann.level == 1
    gain_experience(world, ann, 2001)
    assert (ann.level, ann.health) == (3, 120)
    assert "You reach level 3!" in stage.seen_by(ann)
    gain_experience(world, ann, 10**9)
    assert ann.level == 4
