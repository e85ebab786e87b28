import pytest

from tests.helpers import refused
from world.fight_state.effects import apply_effects
from world.fighting.actions import assist, attack, challenge
from world.fighting.fleeing import flee
from world.fighting.health import hurt
from world.places.movement import walk


def duel(world, first, second):
    challenge(world, first, second)
    challenge(world, second, first)


def assert_at_peace(world, first, second):
    for attacker, target in ((first, second), (second, first)):
        with refused("attack-needs-consent"):
            attack(world, attacker, target)


def test_players_fight_only_when_both_agree(stage, world, ann, bob):
    challenge(world, ann, bob)
    assert_at_peace(world, ann, bob)
    challenge(world, bob, ann)
    assert (ann.combat.target, bob.combat.target) == (bob, ann)
    with refused("attack-needs-consent"):
        assist(world, stage.player("Cat"), ann)


def test_no_one_duels_alone(world, ann):
    with refused("duel-self"):
        challenge(world, ann, ann)


def test_a_duels_loser_loses_nothing_and_consent_ends_with_it(stage, world, ann, bob):
    ann.progress.coins, ann.progress.experience, ann.health = 100, 500, 15
    duel(world, ann, bob)
    apply_effects(world, ann, {"bleeding": 99}, bob)
    stage.wait(2)
    assert (ann.health, ann.progress.coins, ann.progress.experience, bob.progress.experience) == (
        1,
        100,
        500,
        0,
    )
    assert ann.room is bob.room and not ann.effects
    assert_at_peace(world, ann, bob)


def test_flight_ends_consent(stage, world):
    ann, bob = stage.player("Ann", "yard"), stage.player("Bob", "yard")
    duel(world, ann, bob)
    flee(world, ann)
    walk(world, ann, "north")
    assert_at_peace(world, ann, bob)


@pytest.mark.parametrize("lapse", ["challenger leaves", "rival leaves", "time passes"])
def test_a_challenge_does_not_linger(stage, world, ann, bob, lapse):
    challenge(world, ann, bob)
    if lapse == "time passes":
        stage.wait(60)
    else:
        for direction in ("north", "south"):
            walk(world, ann if lapse == "challenger leaves" else bob, direction)
    challenge(world, bob, ann)
    assert ann.combat.target is None
    assert_at_peace(world, ann, bob)


def test_losing_to_a_friend_is_no_way_out_of_a_creatures_fight(stage, world, ann, bob, rat):
    duel(world, ann, bob)
    attack(world, ann, rat)
    hurt(world, ann, 100, bob)
    assert (ann.combat.target, bob.combat.target) == (rat, None)
    stage.wait(1)
    assert ann.room.id == "keep/shrine"


@pytest.mark.parametrize("foe", ["player", "creature"])
def test_an_arena_needs_no_consent_and_takes_no_life(stage, world, foe):
    ann = stage.player("Ann", "ring")
    ann.health, ann.progress.coins = 1, 100
    attack(world, getattr(stage, foe)(room="ring"), ann)
    assert (ann.room.id, ann.progress.coins, ann.combat.target, len(stage.swings)) == (
        "keep/ring",
        100,
        None,
        1,
    )


def test_a_safe_room_is_safe(stage, world):
    ann, bob = stage.player("Ann", "shrine"), stage.player("Bob", "shrine")
    wolf = stage.creature("shrine", behavior="aggressive")
    for action, target in ((attack, wolf), (attack, bob), (challenge, bob)):
        with refused("attack-safe-room"):
            action(world, ann, target)
    stage.wait(60)
    assert not stage.swings
