"""The limit on how many characters walk together, and the wording of refused moves."""

import re

import pytest

from tests.helpers import refused
from world.characters import groups
from world.fight_state.effects import apply_effects
from world.fighting.actions import attack
from world.model.refusal import Refusal
from world.places import movement

MUDLETS_FAILED_MOVE = re.compile(r"^You can't (?:go|move) .*$")


@pytest.mark.parametrize("shape", ["star", "chain", "two chains"])
def test_a_walking_party_of_any_shape_is_bounded(stage, shape):
    world, most = stage.world, groups.LARGEST_WALKING_PARTY
    crowd = [stage.player(f"P{number}", gear=()) for number in range(most + 1)]
    pairs = [(crowd[at], crowd[0 if shape == "star" else at - 1]) for at in range(1, most + 1)]
    one_too_many = pairs.pop(most // 2 if shape == "two chains" else -1)
    for follower, leader in pairs:
        groups.follow(world, follower, leader)
    with refused("follow-too-many", most=most):
        groups.follow(world, *one_too_many)
    movement.walk(world, crowd[0], "north")
    assert len(crowd[0].room.characters) == (most // 2 + 1 if shape == "two chains" else most)


def test_strangers_cannot_crowd_out_a_friend(stage):
    ann, bob = stage.player(), stage.player("Bob")
    for number in range(groups.LARGEST_WALKING_PARTY - 1):
        groups.follow(stage.world, stage.player(f"P{number}", gear=()), ann)
    groups.invite(stage.world, ann, bob)
    groups.follow(stage.world, bob, ann)
    assert bob.party.leader is ann and len(ann.party.followers) == groups.LARGEST_WALKING_PARTY - 1


@pytest.mark.parametrize("cause", ["fight", "sleep", "no way"])
def test_mudlet_knows_every_refusal_of_a_move(stage, cause):
    world, ann = stage.world, stage.player(room="shrine" if cause == "no way" else "yard")
    if cause == "fight":
        attack(world, ann, stage.creature("yard"))
    elif cause == "sleep":
        apply_effects(world, ann, {"asleep": 100})
    with pytest.raises(Refusal) as walking:
        movement.walk(world, ann, "south")
    with pytest.raises(Refusal) as recalling:
        movement.recall(world, ann)
    for raised in (walking, recalling):
        assert MUDLETS_FAILED_MOVE.match(stage.base.message_text(raised.value.message))
