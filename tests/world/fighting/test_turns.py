import pytest

from tests.helpers import refused
from tests.world.helpers import defending_aggressions, notice_ids
from world.fight_state.effects import apply_effects
from world.fight_state.tactics import set_aggression, set_aim
from world.fighting.actions import assist, attack
from world.fighting.fleeing import flee
from world.fighting.health import hurt
from world.fighting.odds import odds_of_being_hit, odds_of_hitting
from world.items.inventory import equip
from world.places.movement import recall, set_posture, walk
from world.runtime.joining import leave_world


def test_each_fighter_keeps_its_own_time(stage, world, ann):
    ogre = stage.creature(swing_time="3s")
    attack(world, ann, ogre)
    stage.wait(5)
    assert (stage.swing_times(ann), stage.swing_times(ogre)) == ([0, 2, 4], [1.5, 4.5])
    assert (ann.health, ogre.health) == (96, 970)


def test_many_against_many(stage, world, ann, bob):
    rat, bat = stage.creature(health=30), stage.creature(name="a bat", health=40)
    attack(world, ann, rat)
    assist(world, bob, ann)
    attack(world, bat, ann)
    assert (ann.combat.target, bob.combat.target, rat.combat.target, bat.combat.target) == (
        rat,
        rat,
        ann,
        ann,
    )
    stage.wait(2)
    assert (ann.combat.target, bob.combat.target) == (bat, None)
    assert "You turn to face the bat." in stage.seen_by(ann)
    stage.wait(10)
    assert list(world.actors.values()) == [ann, bob] and ann.combat.target is None


def test_the_odds_are_those_of_the_next_swings(stage, world, fencer):
    foe = stage.creature(por=70, pdr=90, aggression=30, aim="head")
    set_aim(world, fencer, "leg")
    stated = odds_of_hitting(fencer, foe, 50, "leg"), odds_of_being_hit(world, fencer, foe, 50)
    attack(world, fencer, foe)
    stage.wait(1)
    rolled = [swung.outcome.steps.contest.to_hit for _, swung in stage.swings]
    assert rolled == [odds.figures["to_hit"] for odds in stated] == [103, 89]


def test_flipping_aggression_between_swings_gains_nothing(stage, world, fencer, rat):
    set_aggression(world, fencer, 100)
    attack(world, fencer, rat)
    set_aggression(world, fencer, 0)
    stage.wait(3)
    assert defending_aggressions(stage, rat) == [100, 0]


def test_out_of_a_fight_a_change_is_immediate(stage, world, fencer, rat):
    set_aggression(world, fencer, 10)
    attack(world, rat, fencer)
    assert defending_aggressions(stage, rat) == [10]


def test_a_new_fight_does_not_reset_the_guard_of_the_last_swing(stage, world, fencer, rat):
    set_aggression(world, fencer, 100)
    attack(world, fencer, stage.creature(health=1))
    set_aggression(world, fencer, 0)
    attack(world, rat, fencer)
    assert defending_aggressions(stage, rat) == [100]


def test_fleeing_and_returning_resets_neither_guard_nor_swing(stage, world, fencer):
    walk(world, fencer, "north")
    foe = stage.creature("yard", swing_time="0.4s")
    set_aggression(world, fencer, 100)
    attack(world, fencer, foe)
    stage.wait(0.3)
    set_aggression(world, fencer, 0)
    flee(world, fencer)
    walk(world, fencer, "north")
    attack(world, fencer, foe)
    stage.wait(1.6)
    assert set(defending_aggressions(stage, foe)) == {100} and stage.swing_times(fencer) == [0]


def test_hitting_and_running_takes_a_blow_for_every_blow(stage, world):
    ann, foe = stage.player(room="yard"), stage.creature("yard")
    for _ in range(5):
        attack(world, ann, foe)
        blows = len(stage.swings_by(ann))
        while ann.combat.target:
            if stage.swing_times(ann)[-1] >= world.tick / 10 - 1.5 and blows:
                flee(world, ann)
            blows = len(stage.swings_by(ann))
            stage.wait(0.1)
        stage.wait(2)
        walk(world, ann, "north")
    assert len(stage.swings_by(foe)) >= len(stage.swings_by(ann)) == 5


def test_repeating_or_switching_an_attack_brings_no_swing_forward(stage, world, ann, rat):
    bat = stage.creature(name="a bat")
    attack(world, ann, rat)
    with refused("attack-already", name="the rat"):
        attack(world, ann, rat)
    for foe in (bat, rat, bat):
        attack(world, ann, foe)
    stage.wait(2)
    assert stage.swing_times(ann) == [0, 2]
    assert "You turn to attack the bat!" in stage.seen_by(ann)


def test_a_weapon_taken_up_in_a_fight_starts_its_swing_afresh(stage, world, ann, rat):
    attack(world, ann, rat)
    stage.wait(1.9)
    equip(world, ann, stage.item("maul", ann))
    stage.wait(3)
    assert stage.swing_times(ann) == [0, 4.5]


@pytest.mark.parametrize(("posture", "defense"), [("sitting", 38), ("lying", 25)])
def test_posture_lowers_defense_at_once(stage, world, fencer, rat, posture, defense):
    set_posture(world, fencer, posture)
    attack(world, rat, fencer)
    assert defending_aggressions(stage, rat) == [100 - defense]
    assert "caught-resting" in notice_ids(stage, fencer)


def test_sitting_and_standing_in_a_fight_gains_nothing(stage, world, fencer, rat):
    fencer.health = 90
    attack(world, fencer, rat)
    for posture in ["lying", "standing"] * 3:
        set_posture(world, fencer, posture)
        stage.wait(1)
    assert stage.swing_times(fencer) == [0, 2, 4, 6]
    assert fencer.health == 90 - sum(swung.outcome.amount for swung in stage.swings_by(rat))


def test_the_stunned_and_fallen_still_swing_with_gear_alone(stage, world, rat):
    player = stage.player(skills={"attack": 20})
    apply_effects(world, player, {"stunned": 50, "floored": 50})
    attack(world, player, rat)
    assert stage.swings_by(player)[0].outcome.steps.contest.offense.total == 0


def test_the_only_way_out_of_a_fight_is_to_flee_and_failing_costs_a_swing(stage, world, ann, rat):
    attack(world, ann, rat)
    with refused("walk-in-fight"):
        walk(world, ann, "north")
    with refused("recall-in-fight"):
        recall(world, ann)
    stage.wait(1.5)
    stage.script(76)
    for _ in range(5):
        flee(world, ann)
    stage.wait(1.9)
    assert ann.combat.target is rat and stage.swing_times(ann) == [0]
    stage.wait(0.1)
    assert ann.room is not rat.room and rat.combat.target is None


def test_no_flight_when_pinned_or_shut_in(stage, world, ann, rat):
    prisoner = stage.player(room="cell")
    attack(world, stage.creature("cell"), prisoner)
    attack(world, rat, ann)
    apply_effects(world, ann, {"entangled": 50})
    with refused("blocked-by-effect", effect="entangled"):
        flee(world, ann)
    with refused("flee-nowhere"):
        flee(world, prisoner)


def test_a_stalemate_breaks_off_after_a_minute(stage, world, ann):
    wall = stage.creature(armor={"rating": 500}, weapon={"rating": -500})
    attack(world, ann, wall)
    stage.wait(59.9)
    assert ann.combat.target is wall
    stage.wait(0.1)
    assert ann.combat.target is wall.combat.target is None
    assert "broke-off" in notice_ids(stage, ann)


@pytest.mark.parametrize(("room", "restful"), [("hall", 1), ("shrine", 2)])
@pytest.mark.parametrize("posture", ["standing", "lying"])
def test_rest_heals_by_posture_and_place(stage, world, room, restful, posture):
    player = stage.player(room=room)
    player.posture = posture
    hurt(world, player, 90, None)
    stage.wait(3)
    assert player.health == 10 + stage.base.tables.postures[posture].recovery * restful


def test_whoever_comes_back_still_swings_rests_and_recovers(stage, world, ann, rat):
    attack(world, ann, stage.creature(health=1))
    apply_effects(world, ann, {"stunned": 50})
    hurt(world, ann, 10, None)
    leave_world(world, ann)
    stage.wait(60)
    stage.log_in_again(ann)
    stage.wait(60)
    assert ann.health == 100 and not ann.effects
    attack(world, ann, rat)
    stage.wait(4)
    assert rat.health == 970


def test_coming_and_going_does_not_speed_up_rest(stage, world, ann, bob):
    for player in (ann, bob):
        hurt(world, player, 99, None)
    for _ in range(5):
        leave_world(world, ann)
        stage.log_in_again(ann)
    stage.wait(9)
    assert 1 < ann.health == bob.health
