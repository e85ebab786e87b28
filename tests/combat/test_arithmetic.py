from collections import Counter
from fractions import Fraction
from math import floor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from combat.arithmetic import percent_of, rounded, shares, statistic_bonus
from combat.dice import Dice, Span
from tests.worlds import ScriptedDice


def test_halves_go_up_and_nothing_is_a_float():
    assert [rounded(halves, 2) for halves in (-3, -1, 1, 3, 5)] == [-1, 0, 1, 2, 3]
    assert percent_of(45, 70) == 32


@given(st.integers(), st.integers(min_value=0))
def test_a_percentage_is_the_nearest_whole_number(amount, percent):
    nearest = floor(Fraction(amount * percent, 100) + Fraction(1, 2))
    assert percent_of(amount, percent) == rounded(amount * percent, 100) == nearest


@pytest.mark.parametrize(
    ("statistic", "bonus"),
    [(70, 5), (62, 1), (61, 0), (60, 0), (59, 0), (58, -1), (57, -1), (10, -25), (110, 25)],
)
def test_each_whole_pair_from_sixty_is_one_point(statistic, bonus):
    assert statistic_bonus(statistic) == bonus


@given(st.integers(0, 10**9), st.lists(st.integers(1, 1000), min_size=1, max_size=8))
def test_shares_add_up_and_each_is_within_one_of_fair(total, weights):
    portions = shares(total, weights)
    assert sum(portions) == total
    for portion, weight in zip(portions, weights, strict=True):
        assert abs(portion - Fraction(total * weight, sum(weights))) < 1


def test_dice_reach_both_ends_and_replay_from_a_seed():
    first, second = Dice(7), Dice(7)
    rolls = [first.within(Span(-2, 3)) for _ in range(300)]
    assert set(rolls) == {-2, -1, 0, 1, 2, 3}
    assert rolls == [second.within(Span(-2, 3)) for _ in range(300)]


def test_weights_and_chances_are_exact():
    picks = Counter(ScriptedDice(roll).weighted({"a": 3, "b": 0, "c": 1}) for roll in range(1, 5))
    assert picks == {"a": 3, "c": 1}
    for percent in (0, 37, 100):
        assert sum(ScriptedDice(roll).chance(percent) for roll in range(1, 101)) == percent
