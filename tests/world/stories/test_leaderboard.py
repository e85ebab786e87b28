import pytest

from tests.world.stories.story_stage import StoryStage
from world.fighting.actions import attack, cast
from world.fighting.health import hurt
from world.model.story_state import BossKill, Duels
from world.places.movement import transport
from world.rules.sheets import update_sheet

ZONE = "creatures: {ogre: {name: the ogre, HARMLESS, build: boss, experience: 0}}"


@pytest.fixture
def stage():
    return StoryStage(ZONE)


def kill_boss_after(stage, seconds, *players):
    ogre = stage.spawn("ogre")
    for player in players:
        attack(stage.world, player, ogre)
    stage.wait(seconds)
    return stage.slay(players[0], ogre)


def test_the_board_keeps_the_best_of_each_kind(stage, ann, bob):
    update_sheet(stage.base, bob, level=2)
    assert "A record" in kill_boss_after(stage, 20, ann)
    assert "A record" not in kill_boss_after(stage, 21, ann)
    kill_boss_after(stage, 10, bob)
    kill_boss_after(stage, 30, ann, bob)
    assert stage.world.stories.board.feats["keep/ogre"] == {
        "alone": BossKill(("Bob",), 2, 100),
        "lowest": BossKill(("Ann",), 1, 200),
        "together": BossKill(("Ann", "Bob"), 2, 300),
    }


def test_wearing_a_boss_down_first_gains_no_time(stage, ann):
    ogre = stage.spawn("ogre")
    stage.wound(ann, ogre, 100)
    transport(stage.world, ann, stage.room("yard"), "teleport")
    stage.wait(2)
    transport(stage.world, ann, ogre.room, "teleport")
    attack(stage.world, ann, ogre)
    stage.slay(ann, ogre)
    assert stage.world.stories.board.feats["keep/ogre"]["alone"].ticks == 20


def test_a_friend_cannot_be_beaten_for_points_again_and_again(stage):
    ann, bob, cat = (stage.player(name, "ring") for name in ("Ann", "Bob", "Cat"))
    update_sheet(stage.base, cat, level=5)
    for winner, loser in ((ann, bob), (ann, bob), (bob, ann), (cat, ann)):
        hurt(stage.world, loser, loser.health, winner)
        stage.world.publish()
    assert stage.world.stories.board.duellists == {
        "Ann": Duels(1016, 1, 0),
        "Bob": Duels(984, 0, 1),
    }


def test_one_who_is_healed_by_a_stranger_is_not_alone(stage, ann):
    priest, ogre = stage.player("Bob", skills={"divine": 10}), stage.spawn("ogre")
    attack(stage.world, ann, ogre)
    ann.health = 50
    cast(stage.world, priest, "salve", ann)
    stage.wait(3)
    stage.slay(ann, ogre)
    assert ann.health > 50 and list(stage.world.stories.board.feats["keep/ogre"]) == ["together"]


def test_staff_set_no_records_and_help_no_one_to(stage, ann, bob):
    bob.is_staff = True
    kill_boss_after(stage, 5, bob)
    ogre = stage.spawn("ogre")
    stage.wound(bob, ogre, 100)
    stage.wait(3)
    transport(stage.world, bob, stage.room("ring"), "teleport")
    ogre.encounter.hurt_by.clear()
    attack(stage.world, ann, ogre)
    stage.slay(ann, ogre)
    transport(stage.world, ann, bob.room, "teleport")
    hurt(stage.world, bob, bob.health, ann)
    stage.world.publish()
    assert stage.world.stories.board.feats == stage.world.stories.board.duellists == {}
