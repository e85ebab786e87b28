import pytest

from world.characters.training import gain_experience
from world.fight_state.effects import apply_effects
from world.fighting.actions import attack
from world.fighting.health import hurt


@pytest.mark.parametrize(("experience", "left"), [(1400, 1300), (1000, 1000)])
def test_death_costs_coins_and_progress_but_no_item_or_level(stage, world, ann, experience, left):
    gain_experience(world, ann, experience)
    ann.progress.coins = 200
    apply_effects(world, ann, {"disarmed": 99, "bleeding": 99})
    ogre = stage.creature(weapon={"rating": -30, "damage": 500})
    attack(world, ogre, ann)
    assert (ann.progress.coins, ann.progress.experience, ann.level, ann.health) == (
        180,
        left,
        2,
        55,
    )
    assert (ann.room.id, ann.combat.target, ogre.combat.target) == ("keep/shrine", None, None)
    assert ann.equipment["weapon"].name == "a sword"
    assert set(ann.effects) == set(world.tables.stakes.death_effects)
    lost = f" and {experience - left} experience" if left < experience else ""
    assert f"cost you 20 coins{lost}." in stage.seen_by(ann)


def test_overkill_earns_no_more_than_the_health_that_was_left(stage, world, ann, bob):
    foe = stage.creature(health=100)
    hurt(world, foe, 75, ann)
    hurt(world, foe, 9999, bob)
    assert (ann.progress.experience, bob.progress.experience) == (75, 25)
