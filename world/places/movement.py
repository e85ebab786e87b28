"""Posture, walking and recall."""

from content.schema.base import Posture
from content.schema.values import DirectionName
from world.abilities import check_able, obstacle
from world.characters.sheets import amend
from world.creatures.spawns import open_room
from world.entities import Actor, Character, Creature, Room
from world.places.facts import ChangedPosture, Followed, Passage
from world.places.presence import enter, leave
from world.refusal import Refusal
from world.state import World


def set_posture(world: World, actor: Actor, posture: Posture) -> None:
    check_able(actor, "rising")
    if actor.posture == posture:
        raise Refusal(f"You are already {posture}.")
    _take_posture(world, actor, posture)


def _take_posture(world: World, actor: Actor, posture: Posture) -> None:
    amend(world.base, actor, posture=posture)
    world.emit(ChangedPosture(actor, posture))


def rise(world: World, actor: Actor) -> None:
    if actor.posture != "standing":
        _take_posture(world, actor, "standing")


def transport(
    world: World, actor: Actor, room: Room, passage: Passage, direction: DirectionName | None = None
) -> None:
    leave(world, actor, passage, direction)
    enter(world, actor, room, passage, direction)


def step(
    world: World, actor: Actor, direction: DirectionName, passage: Passage = "walking"
) -> None:
    room = open_room(world, actor.room.definition.exits[direction])
    transport(world, actor, room, passage, direction)


def walk(world: World, character: Character, direction: DirectionName) -> None:
    """Followers who are free to come do so, and their followers after them."""
    origin = character.room
    if direction not in origin.definition.exits:
        raise Refusal("You can't go that way.")
    if character.target:
        raise Refusal("You are in a fight. `flee` to get away.")
    check_able(character, "moving")
    party = [character]
    for walker in party:
        if walker.leader and walker is not character:
            world.publish()  # Each step is an action, and shows the room as the walker finds it.
            world.emit(Followed(walker, walker.leader, direction))
        rise(world, walker)
        step(world, walker, direction)
        party += [
            follower
            for follower in walker.followers.values()
            if follower.room is origin and not follower.target and not obstacle(follower, "moving")
        ]


def ways_out(world: World, actor: Actor) -> list[DirectionName]:
    """A creature keeps to its zone, and out of safe rooms and arenas unless it is in one."""
    room = actor.room
    if not isinstance(actor, Creature):
        return list(room.definition.exits)
    return [
        direction
        for direction, room_id in room.definition.exits.items()
        if room_id.startswith(f"{room.zone}/")
        and (room.definition.safe or not world.catalog.rooms[room_id].safe)
        and (room.definition.arena or not world.catalog.rooms[room_id].arena)
    ]


def recall(world: World, character: Character) -> None:
    if character.target:
        raise Refusal("You can't recall in a fight.")
    check_able(character, "acting")
    if character.room.id == world.catalog.recall_room:
        raise Refusal("You are already there.")
    room = open_room(world, world.catalog.recall_room)
    transport(world, character, room, "recall")
