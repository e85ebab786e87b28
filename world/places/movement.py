"""Posture, walking, fleeing and recall."""

from combat.arithmetic import percent_of
from content.schema.base import Posture
from content.schema.values import OPPOSITES, DirectionName
from world.characters.sheets import refresh
from world.creatures.spawns import open_room
from world.entities import Actor, Character, Creature, Room
from world.fighting.effects import check_able
from world.places.presence import enter, leave
from world.refusal import Refusal
from world.state import World

_POSTURE_PHRASES: dict[Posture, str] = {
    "standing": "{actor} [stand] up.",
    "kneeling": "{actor} [kneel].",
    "sitting": "{actor} [sit] down.",
    "lying": "{actor} [lie] down.",
}


def set_posture(world: World, actor: Actor, posture: Posture) -> None:
    check_able(actor, "floors")
    check_able(actor, "sleeps")
    if actor.posture == posture:
        raise Refusal(f"You are already {posture}.")
    _take_posture(world, actor, posture)


def _take_posture(world: World, actor: Actor, posture: Posture) -> None:
    actor.posture = posture
    refresh(world.base, actor)
    world.act(_POSTURE_PHRASES[posture], actor)


def _rise(world: World, actor: Actor) -> None:
    if actor.posture != "standing":
        _take_posture(world, actor, "standing")


def transport(world: World, actor: Actor, room: Room, leaving: str, arriving: str) -> None:
    world.act(leaving, actor, audience="others")
    leave(world, actor)
    enter(world, actor, room, arriving)


def step(world: World, actor: Actor, direction: DirectionName, verb: str = "leave") -> None:
    origin = {"up": "below", "down": "above"}.get(direction, f"the {OPPOSITES[direction]}")
    room = open_room(world, actor.room.definition.exits[direction])
    leaving = f"{{actor}} [{verb}] {direction}."
    transport(world, actor, room, leaving, f"{{someone}} arrives from {origin}.")


def walk(world: World, character: Character, direction: DirectionName) -> None:
    """Followers who are free to come do so, and their followers after them."""
    origin = character.room
    if direction not in origin.definition.exits:
        raise Refusal("You can't go that way.")
    if character.target:
        raise Refusal("You are in a fight. `flee` to get away.")
    check_able(character, "pins")
    party = [character]
    for walker in party:
        if walker.leader and walker is not character:
            world.tell(walker, f"You follow {walker.leader.name} {direction}.")
        _rise(world, walker)
        step(world, walker, direction)
        party += [
            follower
            for follower in walker.followers.values()
            if follower.room is origin and not follower.target and not follower.hindrance("pins")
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


def can_flee(world: World, actor: Actor) -> bool:
    return not actor.hindrance("pins") and bool(ways_out(world, actor))


def flee(world: World, actor: Actor) -> None:
    """Try now or, straight after attacking or a failed try, in place of the next swing."""
    if actor.target is None:
        raise Refusal("You are not in a fight.")
    check_able(actor, "pins")
    if not ways_out(world, actor):
        raise Refusal("There is nowhere to run.")
    if actor.may_flee_at > world.tick:
        actor.fleeing = True
        world.tell(actor, "You will run as soon as you find your footing.")
    else:
        try_to_flee(world, actor)


def try_to_flee(world: World, actor: Actor) -> None:
    actor.fleeing = False
    _rise(world, actor)
    chance = world.stakes.flee_chance + actor.sheet.bonuses["coordination"]
    if world.dice.chance(percent_of(chance, max(0, 100 - actor.status_penalty))):
        direction = world.dice.pick(ways_out(world, actor))
        world.tell(actor, f"You flee {direction}!", "notice")
        step(world, actor, direction, "flee")
    else:
        actor.may_flee_at = actor.ready_at = max(actor.ready_at, world.tick + actor.swing_ticks)
        world.act("{actor} [try] to flee, but cannot break away!", actor, tone="fight")


def recall(world: World, character: Character) -> None:
    if character.target:
        raise Refusal("You can't recall in a fight.")
    check_able(character, "sleeps")
    if character.room.id == world.catalog.recall_room:
        raise Refusal("You are already there.")
    world.tell(character, "You shut your eyes, and find the way back.")
    room = open_room(world, world.catalog.recall_room)
    transport(world, character, room, "{actor} [fade] from sight.", "{actor} [fade] into view.")
