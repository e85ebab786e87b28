from fractions import Fraction

import pytest

from combat.losttrail.to_hit import judge
from tests.combat.fighters import AIMS, BASE, LOSTTRAIL, fighter, magic
from tests.worlds import ScriptedDice

PENALTIES = {name: rest.penalty for name, rest in BASE.tables.postures.items()} | {
    "stunned": BASE.effects["stunned"].penalty
}


def figures(attacker, target, aim=()):
    return LOSTTRAIL.swing_odds(attacker, target, aim).figures


def offense(**numbers):
    return figures(fighter(**numbers), fighter())["tpo"]


@pytest.mark.parametrize(
    ("total", "base", "rating", "aggression", "status", "health", "gear", "spells", "result"),
    [
        ("tpd", 0, 100, 60, "standing", (100, 100), 0, 0, 40),
        ("tpo", 0, 100, 60, "standing", (100, 100), 0, 0, 60),
        ("tpo", 0, 324, 60, "standing", (100, 100), 0, 0, 194),
        ("tpo", 8, 45, 50, "standing", (80, 100), 12, 0, 43),
        ("tpd", 8, 45, 50, "standing", (799, 1000), 40, 0, 68),
        ("tpo", 5, 80, 50, "standing", (50, 100), 10, 0, 42),
        ("tpd", 12, 150, 30, "sitting", (60, 100), 55, 10, 144),
        ("tpo", 12, 150, 30, "stunned", (39, 100), 20, -15, 19),
        ("tpd", 12, 150, 30, "lying stunned", (100, 100), 55, 10, 65),
        ("tpd", 20, 200, 0, "sitting stunned", (10, 100), 60, 0, 74),
        ("tpo", 20, 200, 100, "standing", (9, 100), 25, 5, 52),
        ("tpd", -30, 40, 75, "lying", (15, 100), 35, 0, 15),
    ],
)
def test_worked_totals(total, base, rating, aggression, status, health, gear, spells, result):
    own = {"offense_rating": rating, "weapon_factor": gear, "offense_spells": spells}
    if total == "tpd":
        own = {"defense_rating": rating, "armor_factor": gear, "defense_spells": spells}
    penalty = sum(PENALTIES[word] for word in status.split())
    side = fighter(aggression, penalty, *health, base_number=base, **own)
    assert figures(side, side)[total] == result


@pytest.mark.parametrize(
    ("boundary", "at", "below"),
    [(800, 100, 90), (600, 90, 70), (400, 70, 50), (200, 50, 25), (100, 25, 10)],
)
def test_a_health_boundary_belongs_to_the_band_above(boundary, at, below):
    assert offense(base_number=100, health=boundary, max_health=1000) == at
    assert offense(base_number=100, health=boundary - 1, max_health=1000) == below


def test_status_and_health_are_rounded_once():
    assert offense(base_number=5, penalty=50, health=30) == 1  # Rounding twice would give 2.


def test_status_never_goes_below_nothing():
    assert offense(base_number=40, penalty=175, weapon_factor=7) == 7


def test_the_whole_of_offense_is_subtracted():
    attacker = fighter(base_number=10, weapon_factor=20, offense_spells=5)
    assert figures(attacker, fighter(armor_factor=100)) == {"to_hit": 65, "tpd": 100, "tpo": 35}


def test_to_hit_is_not_clamped():
    assert figures(fighter(weapon_factor=300), fighter())["to_hit"] == -300
    assert figures(fighter(), fighter(armor_factor=300))["to_hit"] == 300


@pytest.mark.parametrize(
    ("part", "penalty"),
    [
        ("arm", 10),
        ("leg", 10),
        ("torso", 15),
        ("back", 20),
        ("head", 30),
        ("neck", 35),
        ("eye", 50),
    ],
)
@pytest.mark.parametrize("ranks", [1, 4])
def test_targeting_penalties_hold_at_any_rank(part, penalty, ranks):
    assert figures(fighter(targeting_ranks=ranks), fighter(), AIMS[part])["to_hit"] == penalty


@pytest.mark.parametrize(
    ("roll", "to_hit", "result"),
    [
        (39, 38, "hit"),
        (38, 38, "glance"),
        (37, 38, "miss"),
        (1, -500, "fumble"),
        (1, 1, "fumble"),
        (1, 500, "fumble"),
        (99, -500, "hit"),
        (100, 95, "perfect"),
        (100, 96, "hit"),
        (100, 100, "glance"),
        (100, 500, "glance"),
    ],
)
def test_what_a_roll_means(roll, to_hit, result):
    assert judge(roll, to_hit) == result


@pytest.mark.parametrize(("to_hit", "percent"), [(38, 63), (-5, 99), (140, 1)])
def test_worked_chances(to_hit, percent):
    odds = LOSTTRAIL.swing_odds(fighter(), fighter(armor_factor=to_hit), ())
    assert odds.hit_chance == Fraction(percent, 100)


def test_a_one_draws_each_fumble_by_its_weight():
    weights = BASE.tables.harm.fumbles
    drawn = [
        LOSTTRAIL.swing(fighter(), fighter(), (), ScriptedDice(1, roll)).fumble
        for roll in range(1, sum(weights.values()) + 1)
    ]
    assert {fumble: drawn.count(fumble) for fumble in weights} == weights
    assert {"wasted", "self", "bystander"} <= set(drawn)


def test_a_caster_must_open_up_to_attack_but_not_to_help():
    def to_hit(aggression, **spell):
        caster = fighter(aggression, 50, bonuses={"essence": 10}, offense_spells=99)
        target = fighter(magic_resistance=70, armor_factor=99)
        return LOSTTRAIL.cast_odds(caster, target, magic(training=60, **spell)).figures["to_hit"]

    assert (to_hit(0), to_hit(100)) == (65, 35)
    assert to_hit(0, difficulty=40) == to_hit(100, difficulty=40) == 5
