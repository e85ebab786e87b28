import pytest

from combat.arithmetic import percent_of
from combat.dice import Span
from combat.fighter import PART_KINDS
from tests.combat.fighters import AIMS, LOSTTRAIL, fighter, magic
from tests.worlds import ScriptedDice

TABLES = LOSTTRAIL.tables


def swing(*rolls, to_hit=38, aim=(), target=(), **attacker):
    penalty = TABLES.targeting[aim[0].kind].penalty if aim else 0
    foe = fighter(armor_factor=to_hit - penalty, **dict(target))
    return LOSTTRAIL.swing(fighter(**attacker), foe, aim, ScriptedDice(*rolls))


def test_the_sources_longsword():
    outcome = swing(68, 8, damage=Span(1, 12), bonuses={"strength": 5})
    assert outcome.steps.grade.level_of_success == 30
    assert (outcome.steps.damage.rolled, outcome.steps.damage.with_bonus) == (8, 13)
    assert outcome.amount == 13


@pytest.mark.parametrize(("roll", "to_hit"), [(38, 38), (100, 140)])
def test_a_glancing_hit_has_no_level_of_success(roll, to_hit):
    outcome = swing(roll, to_hit=to_hit)
    assert (outcome.result, outcome.steps.grade.level_of_success) == ("glance", 0)
    assert (outcome.amount, outcome.critical_rank) == (5, 0)


def test_weapon_skill_helps_its_owner():
    assert swing(68, weapon_skill=10).steps.grade.adjusted_level == 40
    assert swing(68, weapon_skill=10, target={"weapon_skill": 25}).steps.grade.adjusted_level == 15
    assert swing(68, target={"weapon_skill": 90}).amount == 5


def test_each_band_of_the_chart_runs_up_to_the_next():
    chart = TABLES.success_chart
    ends = [band.from_level - 1 for band in chart[1:]] + [999]
    for band, end in zip(chart, ends, strict=True):
        for level in (band.from_level, end):
            grade = swing(50, to_hit=50 - level).steps.grade
            assert grade.damage_percent == band.damage_percent
            assert grade.critical_rank == band.critical_rank


def test_a_weak_arm_still_does_something():
    outcome = swing(68, bonuses={"strength": -25}, target={"resistances": {"slash": 100}})
    assert outcome.steps.damage.with_bonus == outcome.amount == 1


def test_the_multiplied_damage_is_rounded_half_up():
    assert swing(39).amount == 8


def test_a_perfect_strike_moves_up_five_ranks_and_keeps_its_multiplier():
    perfect, plain = swing(100, to_hit=95), swing(100, to_hit=96)
    assert (perfect.critical_rank, plain.critical_rank) == (5, 0)
    assert perfect.steps.damage.multiplied == plain.steps.damage.multiplied
    assert swing(100, to_hit=38).critical_rank == 7


def test_no_rank_is_above_ten():
    assert swing(100, to_hit=-99, aim=AIMS["eye"], targeting_ranks=9).critical_rank == 10


def test_the_critical_is_added_before_resistance():
    target = {"bonuses": {"constitution": 20}, "resistances": {"slash": 40, "fire": 50}}
    damage = swing(98, damage=Span(100, 100), target=target).steps.damage
    assert (damage.multiplied, damage.critical_extra, damage.dealt) == (150, 30, 90)


def test_resistance_has_a_ceiling_and_a_weakness_hurts():
    assert swing(68, damage=Span(100, 100), target={"resistances": {"slash": 500}}).amount == 10
    assert swing(68, target={"resistances": {"slash": -50}}).amount == 15


@pytest.mark.parametrize("kind", PART_KINDS)
def test_an_aimed_hit_lands_there_and_earns_its_reward(kind):
    reward = TABLES.targeting[kind]
    outcome = swing(68, aim=AIMS[kind], damage=Span(100, 100))
    assert outcome.part.kind == kind
    assert outcome.critical_rank == reward.least_rank
    assert outcome.steps.damage.aimed == reward.damage_percent


def test_targeting_ranks_raise_only_an_aimed_hit():
    least = TABLES.targeting["arm"].least_rank
    assert swing(68, aim=AIMS["arm"], targeting_ranks=3).critical_rank == least + 2
    assert swing(68, targeting_ranks=3).critical_rank == 0


def test_a_weak_spot_pays_only_when_aimed_at():
    target, reward = {"weak_spot": "torso"}, TABLES.targeting["torso"]
    aimed = swing(68, aim=AIMS["torso"], damage=Span(100, 100), target=target)
    assert aimed.steps.damage.aimed == percent_of(reward.damage_percent, TABLES.weak_spot_percent)
    assert aimed.critical_rank == reward.least_rank + TABLES.weak_spot_ranks
    assert swing(68, target=target).amount == 10


def test_a_side_can_be_aimed_at():
    assert {swing(68, side, aim=AIMS["eye"]).part.name for side in (1, 2)} == {
        "left eye",
        "right eye",
    }
    assert swing(68, aim=AIMS["right eye"]).part.name == "right eye"


def test_spells_hurt_heal_or_only_take_hold():
    def cast(roll, **spell):
        target = fighter(magic_resistance=30, weapon_skill=50, resistances={"fire": 50})
        outcome = LOSTTRAIL.cast(fighter(), target, magic(**spell), ScriptedDice(roll))
        return outcome.landed, outcome.amount

    assert cast(50, power_bonus=4) == (True, 7)
    assert cast(50, power_bonus=4, difficulty=30) == (True, 14)
    assert cast(50, power=None) == (True, 0)
    assert cast(29) == cast(1, difficulty=-99) == (False, 0)
