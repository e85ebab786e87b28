from collections import Counter
from fractions import Fraction

import pytest

from combat.dice import Span
from combat.fighter import StatedNumbers
from combat.lycadican import LycadicanDamage, boundless_roll, chance_of_at_least
from tests.combat.fighters import AIMS, LYCADICAN, fighter, magic
from tests.worlds import ScriptedDice

DEPTH = 6
BANTRIE = fighter(stated=StatedNumbers(modifier=0, damage=4))
RAGNOK = fighter(armor_weight=30)

# Every way that the dice can fall, but for the two that go on past DEPTH tens.
THROWS = [(face,) for face in range(2, 10)] + [
    (first, *[10] * tens, last)
    for first in (1, 10)
    for tens in range(DEPTH)
    for last in range(1, 10)
]
BEYOND = Fraction(1, 10 ** (DEPTH + 1))


def faces_for(roll):
    return next(faces for faces in THROWS if boundless_roll(ScriptedDice(*faces))[0] == roll)


def swing(roll, attacker=BANTRIE, target=RAGNOK):
    return LYCADICAN.swing(attacker, target, (), ScriptedDice(*faces_for(roll)))


def figures(attacker, target):
    return LYCADICAN.swing_odds(attacker, target, ()).figures


def distribution():
    chances = Counter()
    for faces in THROWS:
        roll, used = boundless_roll(ScriptedDice(*faces))
        assert used == faces
        chances[roll] += Fraction(1, 10 ** len(faces))
    assert sum(chances.values()) == 1 - 2 * BEYOND
    return chances


@pytest.mark.parametrize(
    ("faces", "roll"),
    [((10, 1), 10), ((10, 4), 13), ((10, 10, 3), 21), ((1, 1), 1), ((1, 4), -2), ((1, 10, 3), -10)],
)
def test_the_boundless_roll(faces, roll):
    assert boundless_roll(ScriptedDice(*faces)) == (roll, faces)


def test_it_is_symmetric_and_reaches_every_whole_number():
    chances = distribution()
    assert sorted(chances) == list(range(2 - 9 * DEPTH, 10 + 9 * DEPTH))
    assert all(chance == chances[11 - roll] for roll, chance in chances.items())


def test_the_stated_chances_equal_enumeration():
    chances = distribution()
    for least in chances:
        counted = sum(chance for roll, chance in chances.items() if roll >= least)
        assert chance_of_at_least(least) == counted + BEYOND


@pytest.mark.parametrize(
    ("score", "result", "damage"),
    [(1, "miss", 0), (2, "miss", 0), (3, "miss", 0), (4, "glance", 4), (10, "hit", 10)],
)
def test_the_bantrie_bites_ragnok(score, result, damage):
    outcome = swing(score)
    assert outcome.steps.contest.defense.total == 4
    assert (outcome.result, outcome.amount, outcome.steps.degree) == (result, damage, score - 4)


def test_ten_degrees_either_way_are_critical():
    assert [swing(4 + degree).critical_rank for degree in (9, 10, 12, 13, 50)] == [0, 3, 3, 4, 10]
    assert [swing(4 + degree).result for degree in (-9, -10)] == ["miss", "fumble"]
    assert swing(-6).fumble in LYCADICAN.harm.fumbles


def test_armor_absorbs_all_but_a_critical():
    plated = fighter(armor_factor=250, armor_weight=30)
    assert swing(10, target=plated).steps.damage == LycadicanDamage(10, 5, 5)
    assert swing(14, target=plated).steps.damage == LycadicanDamage(14, 0, 14)
    assert swing(10, target=fighter(armor_factor=9999, armor_weight=30)).amount == 4


def test_the_numbers_derive_from_the_one_sheet():
    blank = fighter()
    assert figures(blank, blank) == {"modifier": 0, "dr": 5}
    for number in ("offense_rating", "weapon_skill", "weapon_factor"):
        assert figures(fighter(**{number: 40}), blank)["modifier"] == 2
    quick = fighter(base_number=20, defense_rating=20, offense_spells=10, defense_spells=-20)
    assert figures(quick, quick) == {"modifier": 3, "dr": 6}
    assert figures(fighter(penalty=50), fighter(penalty=200)) == {"modifier": -2, "dr": 1}
    assert swing(4, fighter(damage=Span(2, 8), bonuses={"strength": 3})).amount == 8


def test_stated_numbers_replace_the_derived():
    stated = fighter(base_number=90, stated=StatedNumbers(2, 7, 1))
    assert figures(stated, stated) == {"modifier": 2, "dr": 7}


def test_aggression_and_aim_change_nothing():
    def odds(aggression, aim):
        side = fighter(aggression, offense_rating=80, defense_rating=80)
        return LYCADICAN.swing_odds(side, side, aim)

    assert odds(0, ()) == odds(100, AIMS["eye"])


def test_a_missile_spell_meets_dr_and_any_other_the_resistance_that_it_names():
    target = fighter(defense_rating=100, magic_resistance=10, bonuses={"piety": 20})

    def needed(**spell):
        return LYCADICAN.cast_odds(fighter(), target, magic(**spell)).figures["dr"]

    assert needed() == 10
    assert (needed(resisted_by="piety"), needed(resisted_by="strength")) == (5, 3)
    assert needed(difficulty=70) == 7


def test_a_healing_spell_heals_when_it_lands():
    def healed(roll):
        return LYCADICAN.cast(RAGNOK, RAGNOK, magic(difficulty=50), ScriptedDice(roll)).amount

    assert (healed(4), healed(5), healed(9)) == (0, 10, 10)


@pytest.mark.parametrize("defense", [-8, 4, 17])
def test_the_odds_of_a_swing_equal_enumeration(defense):
    target = fighter(armor_factor=100, stated=StatedNumbers(defense=defense))
    chance = damage = 0
    for faces in THROWS:
        outcome = LYCADICAN.swing(BANTRIE, target, (), ScriptedDice(*faces))
        chance += Fraction(outcome.landed, 10 ** len(faces))
        damage += Fraction(outcome.amount, 10 ** len(faces))
    odds = LYCADICAN.swing_odds(BANTRIE, target, ())
    assert odds.hit_chance == chance + BEYOND
    assert 0 < odds.expected_damage - damage < 100 * BEYOND
