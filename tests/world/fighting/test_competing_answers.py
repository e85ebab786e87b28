"""The house rule `answers`: to guard, to interrupt, or to take the blow for its opening."""

from fractions import Fraction

import pytest

from tests.helpers import refused
from tests.worlds import Stage, small_catalog
from world.fighting.actions import attack, maneuver, order_move
from world.fighting.windup_answer_odds import price_of
from world.fighting.windup_responses import WindUpResponse
from world.rules.meters import change_meter

RULES = """
house_rules: [poise, answers]
tables: {moves: {chance: 0, guarded_percent: 10, stopping_accuracy: 60, taught_windups: 2}}
meters: {poise: {max: 6, each_fight: 2}}
effects: {weak-guard: {lets_through: 50%}, weak-dodge: {lets_through: 50%}}
moves:
  guard: {cost: {poise: 2}}
  evade: {cost: {poise: 2}}
  interrupt: {accuracy: -70, cooldown: 6s}
  heavy-blow: {damage: 1000%, accuracy: 0}
  sweep: {damage: 1000%, accuracy: 0}
  overhead-swing: {damage: 1000%, accuracy: 0}
"""


class Scene:
    """Ann and an ogre, which has just begun a wind-up that lands in four seconds."""

    def __init__(self, move="heavy-blow", poise=2, room="hall"):
        self.stage = stage = Stage(small_catalog(RULES))
        self.ann, self.ogre = stage.player(room=room), stage.creature(room, name="an ogre")
        self.move = stage.base.moves[move]
        attack(stage.world, self.ann, self.ogre)
        change_meter(stage.world, self.ann, "poise", poise - 2)
        self.warning = self.wind_up(move)

    def wind_up(self, move):
        order_move(self.stage.world, self.ogre, f"base/{move}")
        while not self.ogre.combat.windup:
            self.stage.wait(0.1)
        return self.stage.seen_by(self.ann)

    def answer(self, name):
        maneuver(self.stage.world, self.ann, name)

    def blow(self):
        """Let the wind-up run out, and return its swing if it made one."""
        self.stage.wait(4)
        return next((swung for swung in self.stage.swings_by(self.ogre) if swung.move), None)

    def price(self, name):
        return price_of(self.stage.world, self.ann, self.ogre, self.move, WindUpResponse(name), 50)


@pytest.mark.parametrize(
    ("move", "answer", "poise", "let_through", "opens"),
    [
        ("heavy-blow", "guard", 2, 10, False),
        ("heavy-blow", "guard", 1, 50, False),
        ("heavy-blow", None, 2, 100, True),
        ("overhead-swing", "guard", 2, 10, False),
        ("overhead-swing", None, 2, 100, True),
        ("sweep", "evade", 2, None, False),
        ("sweep", "evade", 0, 50, False),
        ("sweep", "guard", 2, 100, True),
    ],
)
def test_what_each_answer_lets_through_and_whether_it_leaves_an_opening(
    move, answer, poise, let_through, opens
):
    scene = Scene(move, poise)
    if answer:
        scene.answer(answer)
    blow = scene.blow()
    assert (blow and blow.force.taken) == let_through
    assert ("off-balance" in scene.ogre.effects) == opens
    assert scene.ann.meters["poise"] == (0 if answer and poise == 2 else poise)


@pytest.mark.parametrize("room", ["hall", "moor/heath"])
@pytest.mark.parametrize("poise", [0, 2])
def test_the_price_of_a_guard_is_the_average_of_the_blow_that_is_rolled(room, poise):
    scene = Scene(poise=poise, room=room)
    price = scene.price("guard")
    scene.answer("guard")
    expected = scene.blow().outcome.prospect.expected_damage()
    assert expected == (price.damage if poise else price.unpaid_damage)


def test_the_chance_of_interrupting_is_the_share_of_rolls_that_do():
    stopped = 0
    for roll in range(1, 101):
        scene = Scene()
        scene.answer("interrupt")
        scene.stage.script(roll)
        stopped += scene.blow() is None
    assert Scene().price("interrupt").stop_chance == Fraction(stopped, 100) == Fraction(61, 100)
    assert "`interrupt` (61%)" in scene.warning


def test_there_is_one_try_at_interrupting_and_none_without_a_windup():
    scene = Scene()
    scene.answer("interrupt")
    scene.stage.script(2)
    scene.stage.wait(2)
    with refused("maneuver-on-cooldown"):
        scene.answer("interrupt")
    scene.stage.wait(7)
    with refused("interrupt-nothing"):
        scene.answer("interrupt")


def test_guarding_twice_against_one_blow_is_paid_for_once():
    scene = Scene()
    scene.answer("guard")
    scene.stage.wait(1.5)
    scene.answer("guard")
    assert scene.blow().force.taken == 10


def test_a_new_order_says_when_it_drops_an_answer():
    scene = Scene()
    scene.answer("guard")
    scene.answer("interrupt")
    assert "drops" not in scene.stage.seen_by(scene.ann)
    scene.answer("evade")
    assert "That drops your answer to the ogre's heavy blow." in scene.stage.seen_by(scene.ann)


def test_commands_are_named_for_the_first_windups_of_each_kind_or_on_request():
    scene = Scene()

    def names_commands(move):
        scene.blow()
        scene.ann.health = 100
        return "`" in scene.wind_up(move)

    assert "You can `guard` for 2 poise, `interrupt`" in scene.warning
    moves = ["heavy-blow", "heavy-blow", "sweep"]
    assert [names_commands(move) for move in moves] == [True, False, True]
    scene.ann.progress.hints = "on"
    assert names_commands("heavy-blow")
    scene.ann.progress.hints = "off"
    assert not names_commands("sweep")
