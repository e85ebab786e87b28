import pytest

from tests.helpers import refused
from world.fighting.actions import attack, cast
from world.fighting.odds import odds_of_being_hit, odds_of_casting, odds_of_hitting
from world.items.inventory import take
from world.rules.sheets import statistics_of


def totals(world, player, foe):
    tpo = odds_of_hitting(player, foe, 60).figures["tpo"]
    return tpo, odds_of_being_hit(world, player, foe, 60).figures["tpd"]


def test_constitution_gives_health_and_resists_damage(stage, world):
    hardy = stage.player(constitution=100)
    attack(world, stage.creature(weapon={"rating": -30, "damage": 50}), hardy)
    assert (hardy.stats.max_health, hardy.health) == (140, 140 - 45)


def test_strength_adds_to_damage(stage, world, rat):
    attack(world, stage.player(strength=70), rat)
    assert rat.health == 1000 - 15


def test_strength_sets_the_weight_allowance(stage, world):
    weak, strong = stage.player(strength=29), stage.player(strength=30)
    boulder = stage.item("boulder", weak.room)
    with refused("carry-too-heavy"):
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
    assert (plain.stats.max_meters["essence"], gifted.stats.max_meters["essence"]) == (50, 60)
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
    assert stage.player(gear=["knife"], skills=skills).stats.sheet.weapon_skill == 10
    assert stage.player(gear=["maul"], skills=skills).stats.sheet.weapon_skill == 0


def test_material_and_enchantment_are_the_bonus(stage, world, rat):
    steel = stage.base.materials["steel"].bonus
    assert totals(world, stage.player(gear=["runeblade", "plate", "shield"]), rat) == (
        13 + steel,
        58,
    )
