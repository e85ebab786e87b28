from combat.dice import Dice
from tests.world.helpers import attacking_aggressions
from tests.worlds import Stage
from world.fighting.actions import attack


def test_the_aggressive_attack_after_a_moment_and_the_passive_never(stage, ann, rat):
    wolf = stage.creature(behavior="aggressive")
    stage.wait(3)
    assert (stage.swing_times(wolf), rat.combat.target) == ([2], None)


def test_the_loyal_help_only_their_own_faction(stage, world, ann):
    rat = stage.creature(faction="vermin")
    kin = stage.creature(name="a mouse", behavior="loyal", faction="vermin")
    other = stage.creature(name="a bat", behavior="loyal")
    stage.wait(10)
    assert kin.combat.target is None
    attack(world, ann, rat)
    stage.wait(2)
    assert (kin.combat.target, other.combat.target, ann.combat.target) == (ann, None, rat)


def test_a_coward_runs_and_later_goes_home(stage, world, ann):
    spawner = stage.spawner(creature="mouse")
    (mouse,) = spawner.living.values()
    mouse.tactics = stage.base.behaviors["cowardly"].tactics
    mouse.health, mouse.stats.max_health = 21, 1000
    attack(world, ann, mouse)
    stage.wait(1.9)
    assert (mouse.room.id, ann.combat.target) == ("keep/yard", None)
    assert "The mouse flees north." in stage.seen_by(ann)
    stage.wait(30)
    assert mouse.room is spawner.room


def test_a_creature_changes_its_aggression_as_the_fight_turns(stage, world, ann):
    boar = stage.creature(name="a boar", health=100, tactics="aggression 100 below 85% health")
    attack(world, ann, boar)
    stage.wait(3)
    assert attacking_aggressions(stage, boar) == [50, 100]
    assert "The boar throws caution aside!" in stage.seen_by(ann)


def test_a_creature_opens_up_when_the_fight_stalls(stage, world, ann):
    wall = stage.creature(aggression=None, armor={"rating": 500}, weapon={"rating": -500})
    attack(world, ann, wall)
    stage.wait(15)
    *before, stalled = attacking_aggressions(stage, wall)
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
