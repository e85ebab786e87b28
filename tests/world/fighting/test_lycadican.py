from tests.world.helpers import notice_ids
from tests.worlds import Stage, small_catalog
from world.fight_state.tactics import set_aggression, set_aim
from world.fighting.actions import attack
from world.places.movement import walk


def test_ragnok_is_bitten_in_a_lycadican_zone(stage, world):
    ragnok = stage.player("Ragnok", gear=["plate"])
    walk(world, ragnok, "west")
    bantrie = stage.creature("moor/heath", name="a Bantrie", lycadican={"modifier": 0, "damage": 4})
    stage.script(10, 1)
    attack(world, bantrie, ragnok)
    steps = stage.swings_by(bantrie)[0].outcome.steps
    assert (steps.score, steps.contest.defense.total, steps.damage.blow) == (10, 4, 10)
    assert ragnok.health == 100 - 10 + steps.damage.absorbed == 91


def test_aggression_and_aim_say_that_lycadican_ignores_them():
    stage = Stage(small_catalog("rules: lycadican"))
    ann = stage.player()
    set_aggression(stage.world, ann, 90)
    set_aim(stage.world, ann, "head")
    assert notice_ids(stage, ann).count("setting-idle") == 2
