"""Dice are rolled as dice, and the odds count them so."""

from collections import Counter
from decimal import Decimal
from fractions import Fraction
from itertools import product

import pytest

from combat.dice import MOST_DICE, Span, ways_to_roll
from tests.combat.fighters import LOSTTRAIL, fighter
from tests.worlds import ScriptedDice


def throws(span):
    return list(product(*(range(1, sides + 1) for sides in span.sides())))


def test_seven_is_the_likeliest_sum_of_two_dice():
    assert ways_to_roll(Span(2, 12, 2)) == (1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1)
    assert ScriptedDice(3, 5).within(Span(3, 13, 2)) == 9


@pytest.mark.parametrize("span", [Span(1, 4), Span(1, 10, 3), Span(3, 10, 3), Span(0, 1, 3)])
def test_the_ways_are_the_count_over_every_throw(span):
    rolled = Counter(ScriptedDice(*throw).within(span) for throw in throws(span))
    assert rolled == dict(zip(span.values(), ways_to_roll(span), strict=True))


def test_the_odds_of_a_swing_with_dice_are_the_count_over_every_throw():
    # A weak arm flattens the low rolls, so here the mean of the dice does not tell the damage.
    attacker, target = fighter(damage=Span(2, 8, 2), bonuses={"strength": -4}), fighter()
    dealt = [
        LOSTTRAIL.swing(attacker, target, (), ScriptedDice(roll, *throw)).amount
        for roll in range(1, 101)
        for throw in throws(attacker.sheet.damage)
    ]
    expected = LOSTTRAIL.swing_odds(attacker, target, ()).expected_damage
    flat = fighter(damage=Span(2, 8), bonuses={"strength": -4})
    assert expected == Fraction(sum(dealt), len(dealt))
    assert expected < LOSTTRAIL.swing_odds(flat, target, ()).expected_damage


def test_a_heap_of_dice_is_rolled_as_fewer_with_the_same_ends():
    span = Span(999_999, 1_999_998, 999_999)
    assert len(span.sides()) == MOST_DICE
    assert ScriptedDice(*span.sides()).within(span) == span.high
    assert ScriptedDice(*[1] * MOST_DICE).within(span) == span.low


def test_a_chance_below_one_percent_is_exact():
    assert sum(ScriptedDice(roll).chance(Decimal("0.75")) for roll in range(1, 401)) == 3
