"""Lets characters follow one another and form groups, and splits rewards within a group."""

from combat.arithmetic import shares
from content.text.messages import Message
from world.characters.instance_members import divide_instances, share_instance
from world.model.entities import Character, Party
from world.model.facts import Notice
from world.model.facts.characters import (
    Invited,
    JoinedGroup,
)
from world.model.refusal import Refusal
from world.model.world import World

LARGEST_GROUP = 8
LARGEST_WALKING_PARTY = 2 * LARGEST_GROUP
"""The most characters that one step can move: a leader, its followers, and theirs."""


def walking_party_of(leader: Character) -> list[Character]:
    """Return the leader and everyone who follows it, directly or through another follower."""
    party = [leader]
    for member in party:
        party += member.party.followers.values()
    return party


def follow(world: World, follower: Character, leader: Character) -> None:
    """Make the follower follow the leader, and join its group if the leader has invited it."""
    if follower.party.leader is leader:
        raise Refusal("follow-already", leader=leader.name)
    joining, head = walking_party_of(follower), leader
    if leader in joining:
        raise Refusal("follow-circle")
    while head.party.leader:
        head = head.party.leader
    party = {*walking_party_of(head), *joining}
    # When the party is full, followers outside the group are dropped to make room for a member or
    # an invited guest, so that strangers cannot crowd them out.
    is_welcome = follower.id in leader.party.invited or follower in (leader.party.group or ())
    strangers = [
        one for one in leader.party.followers.values() if one not in (leader.party.group or ())
    ]
    dropped = []
    while len(party) > LARGEST_WALKING_PARTY:
        if not (is_welcome and strangers):
            raise Refusal("follow-too-many", most=LARGEST_WALKING_PARTY)
        dropped.append(strangers.pop())
        party -= {*walking_party_of(dropped[-1])} - {*joining}
    if follower.id in leader.party.invited:
        join_group(world, leader, follower)
    for stranger in dropped:
        stop_following(world, stranger)
    stop_following(world, follower)
    follower.party.leader, leader.party.followers[follower.id] = leader, follower
    world.emit(Notice(follower, Message("began-following"), target=leader, readers="room"))


def stop_following(world: World, follower: Character) -> None:
    if leader := follower.party.leader:
        follower.party.leader = None
        del leader.party.followers[follower.id]
        world.emit(
            Notice(
                follower, Message("stopped-following"), target=leader, readers=(follower, leader)
            )
        )


def invite(world: World, host: Character, guest: Character) -> None:
    """Invite the guest into the host's group, or form the group at once if both have agreed.

    The guest has agreed if it has invited the host, or if it follows the host and has no group.
    """
    if guest is host or (host.party.group and guest in host.party.group):
        raise Refusal("group-already")
    if host.id in guest.party.invited:
        join_group(world, guest, host)
    elif guest.party.leader is host and guest.party.group is None:
        join_group(world, host, guest)
    else:
        host.party.invited = (*host.party.invited, guest.id)[-LARGEST_GROUP:]
        world.emit(Invited(host, guest))


def join_group(world: World, host: Character, guest: Character) -> None:
    """Put the guest in the host's group, without asking either."""
    group = host.party.group or [host]
    if guest not in group:
        if len(group) >= LARGEST_GROUP:
            raise Refusal("group-full", most=LARGEST_GROUP)
        leave_group(world, guest)
        world.emit(JoinedGroup(guest, tuple(group)))
        group.append(guest)
        host.party.group = guest.party.group = group
        share_instance(world, group)
    host.party.invited = tuple(invited for invited in host.party.invited if invited != guest.id)


def leave_group(world: World, character: Character) -> None:
    """Take the character out of its group, and decide who keeps the instances that they shared."""
    if group := character.party.group:
        _remove_from_group(world, character)
        divide_instances(world, character, group)


def _remove_from_group(world: World, character: Character) -> None:
    group, character.party.group = character.party.group, None
    if group is None:
        return
    group.remove(character)
    world.emit(Notice(character, Message("left-group"), "notice", readers=(character, *group)))
    if len(group) == 1:
        group[0].party.group = None


def end_group_and_following(world: World, character: Character) -> None:
    """Take the character out of its group, and end all following by it and of it."""
    _remove_from_group(world, character)
    for follower in (character, *character.party.followers.values()):
        stop_following(world, follower)
    character.party = Party()


def split_with_group(character: Character, total: int) -> list[tuple[Character, int]]:
    """Split a total equally among the character and the members of its group in the same room.

    The remainder is handed out one at a time, beginning with the character.
    """
    others = (member for member in character.party.group or () if member is not character)
    members = [character, *(member for member in others if member.room is character.room)]
    return list(zip(members, shares(total, [1] * len(members)), strict=True))
