"""Gives everything in a live world the new ids of renamed definitions, and changes nothing else."""

from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import chain

from content.schema.renames import Renaming
from content.schema.zone import Spawn
from world.model.entities import Actor, Character, Creature, PlannedMove, Room, WaypointLeg
from world.model.timers import Id, Subject
from world.model.world import World
from world.rules.item_holders import everything_in
from world.rules.renamed_ids import rename_lasting_state, renamed_stories, with_keys


def rename_live_ids(world: World, rename: Renaming) -> None:
    """Change the ids that live things hold. The caller then updates their definitions."""
    if "rooms" in rename.sections:
        _rename_rooms(world, rename)
    if "items" in rename.sections:
        for holder in chain[Room | Actor](world.rooms.values(), world.actors.values()):
            for item in everything_in(holder):
                if (type_id := rename("items", item.type.id)) != item.type.id:
                    item.type = replace(item.type, id=type_id)
    for spawner in world.places.spawners.values():
        spawner.definition = _renamed_spawn(spawner.definition, rename)
    for actor in world.actors.values():
        if isinstance(actor, Creature):
            _rename_in_creature(actor, rename)
        elif isinstance(actor, Character):
            _rename_in_character(actor, rename)
    flag = partial(rename, "flags")
    for instance in world.places.instances.values():
        instance.flags = with_keys(instance.flags, flag)
        instance.flag_counts = with_keys(instance.flag_counts, flag)
        instance.own_flags = frozenset(map(flag, instance.own_flags))
    world.stories = renamed_stories(world.stories, rename)
    for state in world.stories.reaction_states.values():
        state.source = state.source[0], rename(*state.source)


def _place_id(rename: Renaming, place: str) -> str:
    """Rename a room's id, or one that starts with a room's, such as a door's: `keep/hall north`."""
    room_id, space, rest = place.partition(" ")
    return f"{rename('rooms', room_id)}{space}{rest}"


def _rename_rooms(world: World, rename: Renaming) -> None:
    place = partial(_place_id, rename)

    def any_id(key: Id) -> Id:
        return place(key) if isinstance(key, str) else key

    def subject(old: Subject) -> Subject:
        return (any_id(old[0]), old[1]) if isinstance(old, tuple) else any_id(old)

    world.rooms = with_keys(world.rooms, place)
    for room in world.rooms.values():
        room.id = place(room.id)
    for instance in world.places.instances.values():
        instance.entrance, instance.doors = (
            place(instance.entrance),
            with_keys(instance.doors, place),
        )
        instance.room_keys = list(map(place, instance.room_keys))
        instance.place = instance.place._replace(rooms=frozenset(map(place, instance.place.rooms)))
        for visit in instance.visits.values():
            visit.entrance, visit.first_room = place(visit.entrance), place(visit.first_room)
            visit.logged_out_in = place(visit.logged_out_in)
    world.places.doors = with_keys(world.places.doors, place)
    world.timers.change_subjects(subject)
    stories = world.stories
    stories.steps_booked = with_keys(stories.steps_booked, place)
    stories.runs_waiting = Counter(with_keys(stories.runs_waiting, place))
    stories.reaction_states = {any_id(key): one for key, one in stories.reaction_states.items()}
    for state in stories.reaction_states.values():
        state.room = place(state.room)
        for run in state.runs.values():
            run.room, run.player_room = place(run.room), place(run.player_room)


def _renamed_spawn(spawn: Spawn, rename: Renaming) -> Spawn:
    """Return the spawn as the files now have it, so that its spawner is left undisturbed."""
    item = partial(rename, "items")
    fields = {
        "creature": spawn.creature and rename("creatures", spawn.creature),
        "item": spawn.item and item(spawn.item),
        "room": rename("rooms", spawn.room),
        "gear": tuple(map(item, spawn.gear)),
        "contents": tuple(
            line.model_copy(update={"item": tuple(map(item, line.item))}) for line in spawn.contents
        ),
    }
    changed = {name: value for name, value in fields.items() if value != getattr(spawn, name)}
    return spawn.model_copy(update=changed) if changed else spawn


def _rename_in_creature(creature: Creature, rename: Renaming) -> None:
    move = partial(rename, "moves")
    if (type_id := rename("creatures", creature.type.id)) != creature.type.id:
        creature.type = replace(creature.type, id=type_id)
    creature.drunk = tuple(rename("items", potion) for potion in creature.drunk)
    if creature.readiness.cooldowns:
        creature.readiness.cooldowns = with_keys(creature.readiness.cooldowns, move)
    if windup := creature.combat.windup:
        creature.combat.windup = windup._replace(move=move(windup.move))
    if isinstance(creature.intent, PlannedMove):
        creature.intent = creature.intent._replace(move=move(creature.intent.move))


def _rename_in_character(character: Character, rename: Renaming) -> None:
    place = partial(_place_id, rename)
    rename_lasting_state(character, rename)
    character.lost_room = place(character.lost_room)
    character.came_through = tuple(
        (place(door), place(room)) for door, room in character.came_through
    )
    character.room_visit.route = tuple(
        WaypointLeg(place(leg.waypoint)) if isinstance(leg, WaypointLeg) else leg
        for leg in character.room_visit.route
    )
