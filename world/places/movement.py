"""Posture, walking, travel between waypoints, and recall."""

from collections.abc import Callable, Iterator

from content.catalog.catalog import zone_of
from content.catalog.doors import Door
from content.schema.directions import DirectionName
from content.schema.tables import Posture
from content.text.messages import Message
from world.items.locks import set_state, state_of
from world.model.entities import Actor, Character, Creature, Room
from world.model.facts import Notice
from world.model.facts.places import ChangedPosture, Followed, MovementKind
from world.model.refusal import Refusal
from world.model.world import World
from world.places.doors import blocking_door, doors_here, go_through, remember_door, shut_door
from world.places.instance_choice import (
    check_may_enter,
    crosses_border,
    entry_refusal,
    instance_for,
    is_private,
)
from world.places.instances import room_for
from world.places.presence import enter, leave
from world.places.spawns import open_room
from world.places.wayfinding import knows_waypoint
from world.rules.expeditions import check_may_go_on, run_in
from world.rules.restrictions import blocking_effect, check_able
from world.rules.sheets import update_sheet


def set_posture(world: World, actor: Actor, posture: Posture) -> None:
    check_able(actor, "rising")
    if actor.posture == posture:
        raise Refusal("posture-already", posture=Message(f"posture-{posture}"))
    _take_posture(world, actor, posture)


def _take_posture(world: World, actor: Actor, posture: Posture) -> None:
    update_sheet(world.base, actor, posture=posture)
    world.emit(ChangedPosture(actor, posture))


def stand_up(world: World, actor: Actor) -> None:
    """Stand the actor up if it is not standing, with no checks."""
    if actor.posture != "standing":
        _take_posture(world, actor, "standing")


def transport(
    world: World,
    actor: Actor,
    room: Room,
    passage: MovementKind,
    direction: DirectionName | None = None,
) -> None:
    """Move an actor to any room, with no checks. `passage` says how, for the narration."""
    leave(world, actor, passage, direction)
    enter(world, actor, room, passage, direction)


def step(
    world: World, actor: Actor, direction: DirectionName, passage: MovementKind = "walking"
) -> None:
    """Move an actor through an exit of its room. The caller has checked that it may go."""
    beyond = room_for(world, actor, actor.room.definition.exits[direction])
    if isinstance(actor, Character) and (door := doors_here(world, actor.room).get(direction)):
        remember_door(actor, door, beyond.id)
        if beyond.instance and not beyond.instance.inside:
            # The first to come in finds the door behind it as it left it, and so can flee.
            set_state(world, door._replace(instance=beyond.instance.number), state_of(world, door))
    transport(world, actor, beyond, passage, direction)


def _check_can_move(character: Character) -> None:
    if character.combat.target:
        raise Refusal("walk-in-fight")
    if effect := blocking_effect(character, "moving"):
        raise Refusal("walk-blocked-by-effect", effect=effect.name)


def _leader_and_followers(
    world: World, leader: Character, destination: str, may_come: Callable[[Character], bool]
) -> Iterator[Character]:
    """Yield the leader, then its followers who are free to come, then their followers.

    The caller moves each before taking the next. No one follows a character that a reaction has
    already sent away from the destination.
    """
    origin, party = leader.room, [leader]
    yield leader
    for ahead in party:
        for follower in list(ahead.party.followers.values()):
            # Each step is published by itself, so that each walker sees the room as it finds it.
            world.publish()
            is_beside = follower.room is origin and follower.party.leader is ahead
            is_free = not (follower.combat.target or blocking_effect(follower, "moving"))
            if ahead.room.id == destination and is_beside and is_free and may_come(follower):
                yield follower
                party.append(follower)


def walk(world: World, character: Character, direction: DirectionName) -> None:
    """Walk a character and its followers through an exit, opening the door there if it can."""
    origin = character.room
    if direction not in origin.definition.exits:
        raise Refusal("walk-no-exit")
    _check_can_move(character)
    if origin.instance:
        check_may_go_on(character)

    has_door = direction in doors_here(world, origin)

    def door_blocking(walker: Character) -> Door | None:
        return blocking_door(world, walker, origin.id, direction) if has_door else None

    if door := door_blocking(character):
        raise Refusal("walk-door-locked", direction=direction, door=door.definite_name)
    beyond = origin.definition.exits[direction]
    if beyond in world.catalog.private_places:
        check_may_enter(world, character, beyond)

    def may_come(follower: Character) -> bool:
        return not door_blocking(follower) and _may_follow_into(world, follower, beyond)

    for walker in _leader_and_followers(world, character, beyond, may_come):
        if walker.party.leader and walker is not character:
            world.emit(Followed(walker, walker.party.leader, direction))
        stand_up(world, walker)
        if has_door and (door := shut_door(world, walker, origin.id, direction)):
            go_through(world, walker, door)
        step(world, walker, direction)


def _may_follow_into(world: World, follower: Character, room_id: str) -> bool:
    """Return whether a follower would come into its leader's copy of a room, or tell it why not."""
    leader = follower.party.leader
    if leader is None or not is_private(world, room_id):
        return True
    if instance_for(world, follower, room_id) is leader.room.instance:
        refusal = entry_refusal(world, follower, room_id)
    else:
        refusal = Message("instance-not-followed")
    if refusal:
        world.emit(Notice(follower, refusal, "notice", target=leader))
    return refusal is None


def check_may_travel(character: Character) -> None:
    _check_can_move(character)
    if not character.room.definition.waypoint:
        raise Refusal("travel-needs-waypoint")


def travel(world: World, character: Character, waypoint: str) -> None:
    """Move a character from one waypoint to another, with those followers who also know it."""
    check_may_travel(character)
    if not knows_waypoint(world.catalog, character, waypoint):
        raise Refusal("travel-unknown-waypoint")
    if waypoint == character.room.id:
        raise Refusal("already-there")
    party = _leader_and_followers(
        world, character, waypoint, lambda one: knows_waypoint(world.catalog, one, waypoint)
    )
    for traveller in party:
        stand_up(world, traveller)
        transport(world, traveller, open_room(world, waypoint), "travel")


def open_exits(world: World, actor: Actor) -> list[DirectionName]:
    """Return the exits that the actor can flee or wander through, which have no shut door."""
    room = actor.room
    if run_in(room):
        return []
    return [
        direction
        for direction, room_id in room.definition.exits.items()
        if not (isinstance(actor, Creature) and _is_off_limits(world, room, room_id))
        and not (isinstance(actor, Character) and entry_refusal(world, actor, room_id))
        and not shut_door(world, actor, room.id, direction)
    ]


def _is_off_limits(world: World, origin: Room, room_id: str) -> bool:
    """Return whether a creature in `origin` must stay out of this room.

    Creatures stay in their zone, on their side of an instance's border, and out of shunned rooms.
    They enter a safe room or an arena only from another of the same kind.
    """
    if crosses_border(world, origin, room_id):
        return True
    here, there = origin.definition, world.catalog_in(origin.instance).rooms[room_id]
    is_special = (there.safe and not here.safe) or (there.arena and not here.arena)
    return is_special or there.shunned or zone_of(room_id) != origin.zone


def recall(world: World, character: Character) -> None:
    """Move a character to the world's recall room."""
    if character.combat.target:
        raise Refusal("recall-in-fight")
    if effect := blocking_effect(character, "acting"):
        raise Refusal("recall-blocked-by-effect", effect=effect.name)
    if character.room.id == world.catalog.recall_room:
        raise Refusal("recall-already-there")
    room = open_room(world, world.catalog.recall_room)
    transport(world, character, room, "recall")
