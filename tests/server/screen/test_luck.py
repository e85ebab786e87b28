from fractions import Fraction

import pytest

from server.screen.fights.luck import COMMON_SWING_COUNT, MAX_UNSETTLED, Luck


class Swing:
    def __init__(self, average):
        self.average, self.asked = Fraction(average), 0

    def expected_damage(self):
        self.asked += 1
        return self.average


def test_a_short_fight_works_nothing_out_until_it_is_asked():
    luck, swing = Luck(), Swing("7/2")
    for damage in (1, 0, 9):
        luck.add(swing, damage)
    assert swing.asked == 0
    assert (luck.rolled, luck.expected, swing.asked) == (10, 10.5, 1)


def test_a_long_fight_keeps_its_sum_in_bounded_room():
    luck = Luck()
    for number in range(200):
        luck.add(Swing(Fraction(number, 3)), 1)
    assert len(luck.unsettled) == MAX_UNSETTLED
    assert luck.expected == pytest.approx(sum(range(200)) / 3)


def test_a_common_swing_is_worked_out_once_for_everyone():
    swing, fighters = Swing(4), [Luck() for _ in range(2 * COMMON_SWING_COUNT)]
    for luck in fighters:
        luck.add(swing, 3)
    assert not fighters[-1].unsettled
    assert {luck.expected for luck in fighters} == {4} and swing.asked == 1
