"""Groups, following, duels, arenas and safe rooms."""

import pytest

from world.characters import groups
from world.characters.creation import leave_world
from world.characters.groups import follow, invite
from world.fighting.attacks import assist, attack, challenge
from world.fighting.effects import lay_effects
from world.fighting.fleeing import flee
from world.fighting.health import hurt
from world.items.inventory import take_coins
from world.places.movement import walk
from world.refusal import Refusal


def band(world, host, *guests):
    for guest in guests:
        invite(world, host, guest)
        invite(world, guest, host)


def duel(world, first, second):
    challenge(world, first, second)
    challenge(world, second, first)


def assert_at_peace(world, first, second):
    for attacker, target in ((first, second), (second, first)):
        with pytest.raises(Refusal, match="by consent"):
            attack(world, attacker, target)


def test_shares_go_to_the_members_present_and_add_up(stage, world, ann, bob):
    cat, far, stranger = stage.player("Cat"), stage.player("Far", "yard"), stage.player("Sid")
    band(world, ann, bob, cat, far)
    foe = stage.creature(health=3, experience=101, coins=11)
    hurt(world, foe, 1, stranger)
    hurt(world, foe, 2, bob)
    take_coins(world, cat, *ann.room.items.values())
    everyone = ann, bob, cat, far, stranger
    assert [each.experience for each in everyone] == [22, 23, 22, 0, 34]
    assert [each.coins for each in everyone] == [4, 3, 4, 0, 0]


def test_damage_that_has_healed_earns_nothing(stage, world, ann, bob, rat):
    hurt(world, rat, 999, ann)
    stage.wait(600)
    hurt(world, rat, 1000, bob)
    assert (ann.experience, bob.experience) == (0, 100)


def test_a_group_takes_two_consents_and_an_invitation_ends_with_the_visit(stage, world, ann, bob):
    invite(world, ann, bob)
    leave_world(world, ann)
    stage.log_in_again(ann)
    follow(world, bob, ann)
    assert bob.group is None
    invite(world, ann, bob)
    assert ann.group == [ann, bob]
    leave_world(world, ann)
    assert bob.group is bob.leader is None


def test_a_group_has_a_limit(stage, world, ann, bob):
    band(world, ann, *(stage.player("Cat") for _ in range(groups.LARGEST_GROUP - 1)))
    with pytest.raises(Refusal, match="at most"):
        band(world, ann, bob)


def test_followers_come_in_a_chain_unless_they_are_fighting(stage, world, ann, bob, rat):
    cat, dan = stage.player("Cat"), stage.player("Dan")
    for follower, leader in ((bob, ann), (cat, bob), (dan, ann)):
        follow(world, follower, leader)
    with pytest.raises(Refusal, match="circle"):
        follow(world, ann, cat)
    attack(world, dan, rat)
    walk(world, ann, "north")
    assert list(ann.room.occupants.values()) == [ann, bob, cat]


def test_players_fight_only_when_both_agree(stage, world, ann, bob):
    challenge(world, ann, bob)
    assert_at_peace(world, ann, bob)
    challenge(world, bob, ann)
    assert (ann.target, bob.target) == (bob, ann)
    with pytest.raises(Refusal, match="by consent"):
        assist(world, stage.player("Cat"), ann)


def test_no_one_duels_alone(world, ann):
    with pytest.raises(Refusal, match="duel yourself"):
        challenge(world, ann, ann)


def test_a_duels_loser_loses_nothing_and_consent_ends_with_it(stage, world, ann, bob):
    ann.coins, ann.experience, ann.health = 100, 500, 15
    duel(world, ann, bob)
    lay_effects(world, ann, {"bleeding": 99}, bob)
    stage.wait(2)
    assert (ann.health, ann.coins, ann.experience, bob.experience) == (1, 100, 500, 0)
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
    assert ann.target is None
    assert_at_peace(world, ann, bob)


def test_losing_to_a_friend_is_no_way_out_of_a_creatures_fight(stage, world, ann, bob, rat):
    duel(world, ann, bob)
    attack(world, ann, rat)
    hurt(world, ann, 100, bob)
    assert (ann.target, bob.target) == (rat, None)
    stage.wait(1)
    assert ann.room.id == "keep/shrine"


@pytest.mark.parametrize("foe", ["player", "creature"])
def test_an_arena_needs_no_consent_and_takes_no_life(stage, world, foe):
    ann = stage.player("Ann", "ring")
    ann.health, ann.coins = 1, 100
    attack(world, getattr(stage, foe)(room="ring"), ann)
    assert (ann.room.id, ann.coins, ann.target, len(stage.swings)) == ("keep/ring", 100, None, 1)


def test_a_safe_room_is_safe(stage, world):
    ann, bob = stage.player("Ann", "shrine"), stage.player("Bob", "shrine")
    wolf = stage.creature("shrine", behavior="aggressive")
    for action, target in ((attack, wolf), (attack, bob), (challenge, bob)):
        with pytest.raises(Refusal, match="safe place"):
            action(world, ann, target)
    stage.wait(60)
    assert not stage.swings
