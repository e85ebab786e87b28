import pytest

from tests.worlds import Stage, small_catalog
from world.fight_state.effects import apply_effects
from world.fighting.actions import attack


@pytest.fixture
def stage():
    return Stage(small_catalog("tables: {stakes: {cast_chance: 0}}"))


def spells_by(stage, caster):
    return [swung.spell for swung in stage.swings_by(caster) if swung.spell]


@pytest.mark.parametrize(("effects", "cast"), [({}, ["bolt"]), ({"stunned": 5}, [])])
def test_a_spell_that_a_tactic_orders_is_heard_in_time_too(stage, world, ann, effects, cast):
    witch = stage.creature(name="a witch", spells="bolt", tactics="cast bolt")
    attack(world, witch, ann)
    assert "The witch begins to cast bolt." in stage.seen_by(ann)
    apply_effects(world, witch, effects)
    stage.wait(2.9)
    assert spells_by(stage, witch) == []
    stage.wait(0.1)
    assert spells_by(stage, witch) == cast
