from tests.helpers import refused
from tests.world.helpers import defending_aggressions
from world.fight_state.effects import apply_effects
from world.fight_state.tactics import set_aggression, set_aim
from world.fighting.actions import attack
from world.fighting.fleeing import flee
from world.fighting.shooting import shoot


def test_a_shot_brings_the_creature_charging(stage, world, fencer):
    foe = stage.creature("yard")
    set_aggression(world, fencer, 100)
    set_aim(world, fencer, "leg")
    shoot(world, fencer, "rat", "north")
    set_aggression(world, fencer, 0)
    flee(world, fencer)
    assert foe.health == 990 and foe.room is fencer.room and fencer.combat.target is foe
    stage.wait(1.9)
    assert defending_aggressions(stage, foe) == [100] and stage.swing_times(fencer) == [0]


def test_no_shot_is_free_of_risk(stage, world, ann, fencer):
    apply_effects(world, stage.creature("yard", name="a deer"), {"hobbled": 99})
    attack(world, stage.player("Cat", room="yard"), stage.creature("yard", name="a boar"))
    for room in ("hall", "shrine", "moor/heath"):
        stage.creature(room)
    for archer, name, way, message_id in [
        (ann, "deer", "north", "shoot-needs-weapon"),
        (fencer, "deer", "north", "shoot-target-pinned"),
        (fencer, "boar", "north", "shoot-target-fighting"),
        (fencer, "cat", "north", "shoot-no-creature"),
        (fencer, "rat", "up", "shoot-no-exit"),
        (fencer, "rat", "south", "attack-safe-room"),
        (fencer, "rat", "west", "shoot-out-of-range"),
        (stage.player(room="shrine", gear=["bow"]), "rat", "north", "attack-safe-room"),
        (stage.player(room="ring", gear=["bow"]), "rat", "west", "shoot-out-of-range"),
    ]:
        with refused(message_id):
            shoot(world, archer, name, way)


def test_a_boss_is_not_drawn_out_of_its_lair(stage, world, fencer):
    boss = stage.creature("yard", build="boss")
    with refused("shoot-boss"):
        shoot(world, fencer, "rat", "north")
    assert boss.room is not fencer.room and boss.health == boss.stats.max_health


def test_shots_come_no_faster_than_swings(stage, world, fencer):
    stage.creature("yard", health=1)
    stage.creature("yard", health=1)
    shoot(world, fencer, "rat", "north")
    with refused("shoot-not-ready"):
        shoot(world, fencer, "rat", "north")
