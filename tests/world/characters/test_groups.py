from tests.helpers import refused
from tests.world.helpers import form_group
from world.characters import groups
from world.characters.groups import follow, invite
from world.fighting.actions import attack
from world.fighting.health import hurt
from world.items.inventory import take_coins
from world.places.movement import walk
from world.runtime.joining import leave_world


def test_shares_go_to_the_members_present_and_add_up(stage, world, ann, bob):
    cat, far, stranger = stage.player("Cat"), stage.player("Far", "yard"), stage.player("Sid")
    form_group(world, ann, bob, cat, far)
    foe = stage.creature(health=3, experience=101, coins=11)
    hurt(world, foe, 1, stranger)
    hurt(world, foe, 2, bob)
    take_coins(world, cat, *ann.room.items.values())
    everyone = ann, bob, cat, far, stranger
    assert [each.progress.experience for each in everyone] == [22, 23, 22, 0, 34]
    assert [each.progress.coins for each in everyone] == [4, 3, 4, 0, 0]


def test_damage_that_has_healed_earns_nothing(stage, world, ann, bob, rat):
    hurt(world, rat, 999, ann)
    stage.wait(600)
    hurt(world, rat, 1000, bob)
    assert (ann.progress.experience, bob.progress.experience) == (0, 100)


def test_a_group_takes_two_consents_and_an_invitation_ends_with_the_visit(stage, world, ann, bob):
    invite(world, ann, bob)
    leave_world(world, ann)
    stage.log_in_again(ann)
    follow(world, bob, ann)
    assert bob.party.group is None
    invite(world, ann, bob)
    assert ann.party.group == [ann, bob]
    leave_world(world, ann)
    assert bob.party.group is bob.party.leader is None


def test_a_group_has_a_limit(stage, world, ann, bob):
    form_group(world, ann, *(stage.player("Cat") for _ in range(groups.LARGEST_GROUP - 1)))
    with refused("group-full"):
        form_group(world, ann, bob)


def test_followers_come_in_a_chain_unless_they_are_fighting(stage, world, ann, bob, rat):
    cat, dan = stage.player("Cat"), stage.player("Dan")
    for follower, leader in ((bob, ann), (cat, bob), (dan, ann)):
        follow(world, follower, leader)
    with refused("follow-circle"):
        follow(world, ann, cat)
    attack(world, dan, rat)
    walk(world, ann, "north")
    assert list(ann.room.occupants.values()) == [ann, bob, cat]
