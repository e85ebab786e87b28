import pytest

from tests.helpers import refused
from tests.worlds import Stage, small_catalog
from world.characters.training import train
from world.fight_state.effects import apply_effects
from world.fighting.actions import attack, cast
from world.fighting.shooting import shoot
from world.items import shops
from world.places.movement import recall, set_posture, walk

DOZING = "effects: {dozing: {name: dozing, sleeps: yes}, gripless: {name: gripless, disarms: yes}}"


@pytest.fixture
def stage():
    return Stage(small_catalog(DOZING))


@pytest.mark.parametrize(
    ("action", "message_id"),
    [
        (lambda world, ann: walk(world, ann, "north"), "walk-blocked-by-effect"),
        (shops.wares, "blocked-by-effect"),
        (lambda world, ann: train(world, ann, "attack"), "blocked-by-effect"),
        (lambda world, ann: cast(world, ann, "salve", ann), "blocked-by-effect"),
        (recall, "recall-blocked-by-effect"),
    ],
)
def test_an_effect_that_only_sleeps_forbids_every_action(stage, world, action, message_id):
    ann = stage.player(skills={"divine": 1})
    stage.creature(trainer=True, shop={"sells": ["potion"]})
    apply_effects(world, ann, {"dozing": 50})
    with refused(message_id, effect="dozing"):
        action(world, ann)


def test_an_aggressive_creature_attacks_once_it_wakes(stage, world, ann):
    ogre = stage.creature(behavior="aggressive")
    apply_effects(world, ogre, {"dozing": 50})
    stage.wait(4.9)
    assert ogre.combat.target is None
    stage.wait(2.1)
    assert ogre.combat.target is ann


@pytest.mark.parametrize("second", ["disarmed", "gripless"])
def test_a_second_and_longer_disarm_holds_to_its_end(stage, world, ann, second):
    sword = ann.equipment["weapon"]
    apply_effects(world, ann, {"disarmed": 30})
    apply_effects(world, ann, {second: 60})
    stage.wait(5.9)
    assert "weapon" not in ann.equipment
    stage.wait(0.1)
    assert ann.equipment["weapon"] is sword


@pytest.mark.parametrize("way", ["blow", "spell", "shot"])
def test_whoever_starts_a_fight_stands_up_first(stage, world, way):
    ann = stage.player(gear=["bow"], skills={"ambient": 1})
    rat = stage.creature("yard" if way == "shot" else "hall")
    set_posture(world, ann, "sitting")
    if way == "blow":
        attack(world, ann, rat)
    elif way == "spell":
        cast(world, ann, "bolt", rat)
    else:
        shoot(world, ann, "rat", "north")
    assert stage.swings_by(ann)[0].outcome.steps.contest.offense.status_percent == 100
