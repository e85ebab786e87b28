"""Shooting at a creature in the next room."""

from content.catalog.catalog import zone_of
from content.schema.directions import OPPOSITES, DirectionName
from content.text.messages import Message
from world.fight_state.engagement import check_not_protected, check_not_safe, delay_fleeing, engage
from world.fighting.swing import swing
from world.model.entities import Character, Creature, Room
from world.model.facts import Notice
from world.model.refusal import Refusal
from world.model.world import World
from world.places.doors import shut_door
from world.places.instance_choice import crosses_border, live_room
from world.places.movement import stand_up, transport
from world.places.spawns import expected_creatures, open_room
from world.rules.expeditions import run_in
from world.rules.noun_phrases import find
from world.rules.restrictions import blocking_effect, check_able


def shoot(world: World, archer: Character, name: str, direction: DirectionName) -> None:
    """Take one unaimed shot at a creature in the next room, which then charges the archer.

    A creature that could not charge back may not be shot at.
    """
    style = world.base.styles.get(archer.stats.armament.style or "")
    if style is None or not style.missile:
        raise Refusal("shoot-needs-weapon")
    if archer.combat.target:
        raise Refusal("shoot-in-fight")
    if direction not in archer.room.definition.exits:
        raise Refusal("shoot-no-exit")
    if door := shut_door(world, archer, archer.room.id, direction):
        raise Refusal("shoot-door-shut", door=door.definite_name)
    if archer.readiness.ready_at > world.tick:
        raise Refusal("shoot-not-ready")
    check_able(archer, "seeing")
    target = _find_target(world, archer, name, archer.room.definition.exits[direction])
    stand_up(world, archer)
    archer.readiness.ready_at, archer.readiness.held_aggression = (
        world.tick + archer.stats.swing_ticks,
        archer.aggression,
    )
    world.emit(
        Notice(archer, Message("shot", way=direction), "fight", target=target, readers="room"),
        target.room,
    )
    swing(world, archer, target, "")
    if world.is_present(target) and not blocking_effect(target, "moving"):
        transport(world, target, archer.room, "charging", OPPOSITES[direction])
        engage(world, target, archer)
        delay_fleeing(world, archer, target)


def _find_target(world: World, archer: Character, name: str, room_id: str) -> Creature:
    """Return the named creature in the next room, or refuse if it may not be shot at.

    A room that is not live yet is opened only after every check has passed, since a refusal must
    change nothing.
    """
    room = live_room(world, archer, room_id)
    creatures = _creatures_in(room) if room and room is not archer.room else []
    target = find(name, creatures)
    kind = (
        (target.type if target else None)
        if room
        else find(name, expected_creatures(world, archer, room_id))
    )
    if kind is None:
        raise Refusal("shoot-no-creature", name=name)
    if run_in(archer.room):
        raise Refusal("expedition-no-shooting")
    check_not_safe(archer.room.definition)
    check_not_safe(world.catalog_in(archer.room.instance).rooms[room_id])
    check_not_protected(kind)
    who = kind.names.name
    if kind.boss:  # Its charge would leave it out of its lair, and in the way of passers-by.
        raise Refusal("shoot-boss", name=who)
    if target and target.combat.target:
        raise Refusal("shoot-target-fighting", name=who)
    if target and (pin := blocking_effect(target, "moving")):
        raise Refusal("shoot-target-pinned", name=who, effect=pin.name)
    is_apart = zone_of(room_id) != archer.room.zone or crosses_border(world, archer.room, room_id)
    if is_apart or archer.room.definition.arena:
        raise Refusal("shoot-out-of-range", name=who)
    if target is None:
        open_room(world, room_id, archer.room.instance)
    return target or _find_target(world, archer, name, room_id)


def _creatures_in(room: Room) -> list[Creature]:
    return [actor for actor in room.occupants.values() if isinstance(actor, Creature)]
