"""The only code that puts an actor in a room or takes it out."""

from content.schema.directions import DirectionName
from content.text.messages import Message
from world.fight_state.alerts import alert_creature, alert_room
from world.fight_state.engagement import leave_fight
from world.items.placement import destroy_item, leave_spawner
from world.model.entities import Actor, Character, Creature, Room, RoomVisit
from world.model.facts import Notice
from world.model.facts.places import Arrived, Left, MovementKind
from world.model.world import World
from world.places.draft_restore import sync_draft_state
from world.places.instance_visits import cross_border, tell_of_absences
from world.rules.meters import pause_room_drains, resume_room_drains


def enter(
    world: World,
    actor: Actor,
    room: Room,
    passage: MovementKind,
    direction: DirectionName | None = None,
) -> None:
    """Put an actor that is in no room into this room."""
    # A creature never crosses an instance's border, and a character that logs in has no origin.
    is_crossing = isinstance(actor, Character) and room.instance is not (
        actor.instance_visit and actor.instance_visit.instance
    )
    origin = actor.room if is_crossing and passage != "login" else None
    world.actors[actor.id], actor.room = actor, room
    if isinstance(actor, Character) and actor.unseen:
        room.unseen = {**room.unseen, actor.id: actor}
    else:
        room.occupants[actor.id] = actor
    if room.drains:
        resume_room_drains(world, actor)
    world.emit(Arrived(actor, passage, direction))
    if isinstance(actor, Character):
        actor.lost_room = ""
        if is_crossing:
            cross_border(world, actor, origin, on_foot=direction is not None)
        if room.instance:
            tell_of_absences(world, actor)
        if room.is_draft or actor.draft_visit:
            sync_draft_state(world, actor)
        if actor.unseen:
            return
        room.characters = {**room.characters, actor.id: actor}
        world.places.visitors[room.zone] += 1
        for wanderer_id in world.places.dormant.pop(room.area, ()):
            world.after(wander_delay(world), "wander", wanderer_id)
        if room.definition.waypoint and room.id not in actor.progress.waypoints:
            actor.progress.waypoints = (*actor.progress.waypoints, room.id)
            if not room.definition.known:
                world.emit(Notice(actor, Message("found-waypoint"), "notice"))
        alert_room(world, room)
    elif isinstance(actor, Creature):
        schedule_wander(world, actor)
        alert_creature(world, actor)


def leave(
    world: World, actor: Actor, passage: MovementKind, direction: DirectionName | None = None
) -> None:
    """Take an actor out of its room and its fight. Unless it enters another, it is gone."""
    room, was_fighting = actor.room, actor.combat.target is not None
    world.emit(Left(actor, passage, direction))
    leave_fight(world, actor)
    actor.intent = None
    if room.drains:
        pause_room_drains(world, actor)
    del world.actors[actor.id]
    room.occupants.pop(actor.id, None)
    if isinstance(actor, Character):
        if actor.unseen:
            room.unseen = {key: one for key, one in room.unseen.items() if one is not actor}
        else:
            room.characters = staying = dict(room.characters)
            del staying[actor.id]
            world.places.visitors[room.zone] -= 1
        actor.room_visit = RoomVisit()
        if direction is None:
            actor.came_through = ()
    if was_fighting:
        alert_room(world, room)


def remove_creature(world: World, creature: Creature, passage: MovementKind) -> None:
    """Take a creature out of the world with all that it holds. Its spawner will replace it."""
    leave(world, creature, passage)
    leave_spawner(world, creature)
    for item in list(creature.items.values()):
        destroy_item(world, item, "shelf")


def wander_delay(world: World) -> int:
    """Roll the ticks until a creature next wanders."""
    return world.tables.timing.wander // 2 + world.dice.roll(world.tables.timing.wander)


def schedule_wander(world: World, creature: Creature) -> None:
    """Start the timer after which a creature wanders on or, if it has strayed, goes home.

    Summoned creatures stay where they are.
    """
    strayed = creature.spawner is not None and creature.spawner.room is not creature.room
    if creature.summoned or not (creature.type.wanders or strayed):
        return
    dormant = creature.id in world.places.dormant.get(creature.room.area, ())
    if not dormant and world.timers.due_at("wander", creature.id) is None:
        world.after(wander_delay(world), "wander", creature.id)
