import pytest

from content.schema.tactics import parse_tactic
from tests.helpers import refused
from tests.world.helpers import attacking_aggressions
from tests.worlds import Stage, small_catalog
from world.fight_state import tactics
from world.fighting.actions import attack
from world.fighting.potions import quaff
from world.model.facts.items import Drank


def add_tactics(world, player, *texts):
    for text in texts:
        tactics.add_tactic(world, player, parse_tactic(text))


def test_the_narrowest_tactic_holds_and_the_player_is_told(stage, world, ann, rat):
    add_tactics(world, ann, "aggression 30 below 60% health", "aggression 10 below 30% health")
    attack(world, ann, rat)
    for health in (50, 20, 100):
        ann.health = health
        stage.wait(2)
    assert attacking_aggressions(stage, ann) == [50, 30, 10, 50]
    seen = stage.seen_by(ann)
    assert "Tactic: aggression 10 below 30% health." in seen and "back to aggression 50" in seen


def test_an_order_to_flee_does_not_wait_for_the_next_swing(stage, world, ann):
    add_tactics(world, ann, "flee below 40%")
    ogre = stage.creature(weapon={"rating": -30, "damage": 70})
    attack(world, ann, ogre)
    stage.wait(1.1)
    assert (ann.health, ann.combat.target) == (30, None)


def test_orders_to_drink_cast_and_aim_fall_back_on_a_swing(stage, world, rat):
    mage = stage.player(gear=["sword", "potion"], skills={"ambient": 1})
    add_tactics(
        world, mage, "quaff potion below 80%", "cast bolt", "aim back when target below 100%"
    )
    mage.health, mage.meters = 40, {"essence": 5}
    attack(world, mage, rat)
    assert mage.health == 70
    stage.wait(4)
    bolt, swing = stage.swings_by(mage)
    assert (stage.swing_times(mage), bolt.spell, swing.spell) == ([2, 4], "bolt", None)
    assert swing.outcome.steps.contest.targeting_penalty == 20


def test_tactics_replace_their_like_and_have_a_limit(world, ann):
    add_tactics(world, ann, "flee below 10%", "flee below 20%", "aggression 5", "aggression 6")
    assert [str(tactic) for tactic in ann.tactics] == ["flee below 20% health", "aggression 6"]
    with refused("tactic-unknown-spell", spell="fizz"):
        add_tactics(world, ann, "cast fizz")
    with refused("tactic-too-many"):
        add_tactics(world, ann, *(f"aggression 1 below {percent}%" for percent in range(1, 99)))
    assert len(ann.tactics) == tactics.MOST_TACTICS


def with_elixirs(potion):
    """Set up Ann and a rat with five elixirs each, and tactics to drink them."""
    stage = Stage(small_catalog(keep=f"items: {{elixir: {{name: an elixir, potion: {potion}}}}}"))
    ann = stage.player(gear=["sword", *["elixir"] * 5])
    rat = stage.creature(tactics=["quaff elixir"])
    rat.spawner = stage.spawner("cell", creature="mouse", gear=["elixir"] * 5)
    add_tactics(stage.world, ann, "quaff elixir")
    return stage, ann, rat


def drinks_by(stage, actor):
    return sum(isinstance(fact, Drank) and fact.actor is actor for fact in stage.facts)


@pytest.mark.parametrize(
    "potion", ["{effects: {warded: 20s}}", "{cures: yes, effects: {warded: 20s, winded: 20s}}"]
)
def test_an_order_to_drink_waits_for_the_last_potion_to_wear_off(potion):
    stage, ann, rat = with_elixirs(potion)
    attack(stage.world, ann, rat)
    stage.wait(19)
    assert drinks_by(stage, ann) == drinks_by(stage, rat) == 1
    stage.wait(6)
    assert drinks_by(stage, ann) == drinks_by(stage, rat) == 2


def test_a_potion_whose_effect_is_on_is_still_drunk_for_its_healing_or_by_hand():
    stage, ann, rat = with_elixirs("{heals: 30, effects: {warded: 1m}}")
    for _ in range(2):
        quaff(
            stage.world, ann, next(item for item in ann.items.values() if "elixir" in item.keywords)
        )
    ann.health = 10
    attack(stage.world, ann, rat)
    assert (drinks_by(stage, ann), ann.health) == (3, 40)
