"""Behaviors, tactics and spawns."""

import pytest

from combat.dice import Dice
from content.vocabulary.tactics import parse_tactic
from tests.worlds import Stage
from world.characters.creation import leave_world
from world.fighting import tactics
from world.fighting.attacks import attack
from world.fighting.health import hurt
from world.items.inventory import take
from world.places.movement import walk
from world.refusal import Refusal


def order(world, player, *texts):
    for text in texts:
        tactics.add_tactic(world, player, parse_tactic(text))


def aggressions(stage, actor):
    return [swung.outcome.steps.contest.offense.percent_used for swung in stage.swings_by(actor)]


def test_the_aggressive_attack_after_a_moment_and_the_passive_never(stage, ann, rat):
    wolf = stage.creature(behavior="aggressive")
    stage.wait(3)
    assert (stage.swing_times(wolf), rat.target) == ([2], None)


def test_the_loyal_help_only_their_own_faction(stage, world, ann):
    rat = stage.creature(faction="vermin")
    kin = stage.creature(name="a mouse", behavior="loyal", faction="vermin")
    other = stage.creature(name="a bat", behavior="loyal")
    stage.wait(10)
    assert kin.target is None
    attack(world, ann, rat)
    stage.wait(2)
    assert (kin.target, other.target, ann.target) == (ann, None, rat)


def test_a_coward_runs_and_later_goes_home(stage, world, ann):
    spawner = stage.spawner(creature="mouse")
    (mouse,) = spawner.living.values()
    mouse.tactics = stage.base.behaviors["cowardly"].tactics
    mouse.health, mouse.max_health = 21, 1000
    attack(world, ann, mouse)
    stage.wait(1.9)
    assert (mouse.room.id, ann.target) == ("keep/yard", None)
    assert "The mouse flees north." in stage.seen_by(ann)
    stage.wait(30)
    assert mouse.room is spawner.room


def test_a_creature_changes_its_aggression_as_the_fight_turns(stage, world, ann):
    boar = stage.creature(name="a boar", health=100, tactics="aggression 100 below 85% health")
    attack(world, ann, boar)
    stage.wait(3)
    assert aggressions(stage, boar) == [50, 100]
    assert "The boar throws caution aside!" in stage.seen_by(ann)


def test_a_creature_opens_up_when_the_fight_stalls(stage, world, ann):
    wall = stage.creature(aggression=None, armor={"rating": 500}, weapon={"rating": -500})
    attack(world, ann, wall)
    stage.wait(15)
    *before, stalled = aggressions(stage, wall)
    assert stalled > max(before)


def test_a_wanderer_keeps_to_its_zone_and_out_of_safe_rooms_and_arenas():
    stage = Stage(dice=Dice(1))
    stage.player(room="cell")
    (dog,) = stage.spawner(creature="stray").living.values()
    visited = set()
    for _ in range(200):
        stage.wait(10)
        visited.add(dog.room.id)
    assert visited == {"keep/hall", "keep/yard"}


def test_an_empty_zone_has_no_timers_until_someone_comes(stage, world, ann):
    (dog,) = stage.spawner(creature="stray").living.values()
    (mouse,) = stage.spawner(creature="mouse").living.values()
    hurt(world, dog, 1, ann)
    attack(world, ann, mouse)
    walk(world, ann, "west")
    stage.wait(600)
    assert len(world.timers) == 0
    walk(world, ann, "east")
    rooms = set()
    for _ in range(5):
        stage.wait(10)
        rooms.add(dog.room.id)
    assert len(rooms) == 2
    leave_world(world, ann)
    stage.wait(600)
    assert len(world.timers) == 0


def test_numbers_are_rolled_once_within_the_ranges():
    stage = Stage(dice=Dice(2))
    mice = stage.spawner(creature="mouse", count=200).living.values()
    sheets = [mouse.sheet for mouse in mice]
    assert (
        {mouse.health for mouse in mice} == {mouse.max_health for mouse in mice} == {*range(5, 10)}
    )
    for number, low, high in [
        ("base_number", 1, 3),
        ("offense_rating", 10, 20),
        ("defense_rating", 30, 40),
        ("weapon_skill", 0, 2),
    ]:
        assert {getattr(sheet, number) for sheet in sheets} == set(range(low, high + 1))
    stage.wait(600)
    assert sheets == [mouse.sheet for mouse in mice]


def test_each_loss_is_made_up_in_its_own_time_and_no_more(stage, world, ann):
    mice = stage.spawner(creature="mouse", count=3, respawn="10s", gear="knife").living
    swords = stage.spawner(item="sword", respawn="10s").living
    take(world, ann, *swords.values())
    counts = []
    for kills in (1, 1, 0, 0):
        for mouse in list(mice.values())[:kills]:
            hurt(world, mouse, 99, ann)
        stage.wait(6)
        counts.append((len(mice), len(swords)))
    assert counts == [(2, 0), (2, 1), (3, 1), (3, 1)]
    corpse = next(iter(ann.room.items.values()))
    assert [item.name for item in corpse.items.values()] == ["a knife"]


def test_the_narrowest_tactic_holds_and_the_player_is_told(stage, world, ann, rat):
    order(world, ann, "aggression 30 below 60% health", "aggression 10 below 30% health")
    attack(world, ann, rat)
    for health in (50, 20, 100):
        ann.health = health
        stage.wait(2)
    assert aggressions(stage, ann) == [50, 30, 10, 50]
    seen = stage.seen_by(ann)
    assert "Tactic: aggression 10 below 30% health." in seen and "back to aggression 50" in seen


def test_an_order_to_flee_does_not_wait_for_the_next_swing(stage, world, ann):
    order(world, ann, "flee below 40%")
    ogre = stage.creature(weapon={"rating": -30, "damage": 70})
    attack(world, ann, ogre)
    stage.wait(1.1)
    assert (ann.health, ann.target) == (30, None)


def test_orders_to_drink_cast_and_aim_fall_back_on_a_swing(stage, world, rat):
    mage = stage.player(gear=["sword", "potion"], skills={"ambient": 1})
    order(world, mage, "quaff potion below 80%", "cast bolt", "aim back when target below 100%")
    mage.health, mage.essence = 40, 5
    attack(world, mage, rat)
    assert mage.health == 70
    stage.wait(4)
    bolt, swing = stage.swings_by(mage)
    assert (stage.swing_times(mage), bolt.spell, swing.spell) == ([2, 4], "bolt", None)
    assert swing.outcome.steps.contest.targeting_penalty == 20


def test_tactics_replace_their_like_and_have_a_limit(world, ann):
    order(world, ann, "flee below 10%", "flee below 20%", "aggression 5", "aggression 6")
    assert [str(tactic) for tactic in ann.tactics] == ["flee below 20% health", "aggression 6"]
    with pytest.raises(Refusal, match="no spell called fizz"):
        order(world, ann, "cast fizz")
    with pytest.raises(Refusal, match="You can keep"):
        order(world, ann, *(f"aggression 1 below {percent}%" for percent in range(1, 99)))
    assert len(ann.tactics) == tactics.MOST_TACTICS
