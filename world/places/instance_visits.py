"""What happens when a character comes into an instance or leaves it, by whatever means."""

from content.catalog.catalog import Catalog
from content.catalog.doors import doors_of
from content.text.messages import Message
from world.characters.instance_members import visit_to
from world.characters.lockouts import is_prize
from world.characters.picks import offer_boons, set_boons
from world.items.placement import move_item
from world.model.entities import Character, Item, Room
from world.model.facts import Notice
from world.model.instances import InstanceVisit, key_in
from world.model.world import World
from world.rules.expeditions import run_member
from world.rules.item_holders import everything_in
from world.rules.unit_messages import ticks_amount


def room_outside(catalog: Catalog, room_id: str) -> str:
    """Return a shared room that a private one opens onto with no door between, or else ""."""
    if room_id not in catalog.private_places:
        return ""
    doors = doors_of(catalog, room_id)
    for direction, beyond in catalog.rooms[room_id].exits.items():
        if direction not in doors and beyond not in catalog.private_places:
            return beyond
    return ""


def stored_room(character: Character) -> str:
    """Return the id of the room to store a character in. Instances are not stored."""
    visit = character.instance_visit
    return (visit and visit.entrance) or character.room.id


def cross_border(world: World, character: Character, origin: Room | None, on_foot: bool) -> None:
    """End and begin the visits of a character that has come from `origin`, or has logged in."""
    room, before = character.room, character.instance_visit
    if before:
        first_room = world.rooms.get(key_in(before.instance, before.first_room))
        _put_down_keys(world, character, first_room or origin or room)
        _end_visit(world, character, before)
        if before.instance.run:
            set_boons(world, character)
            world.start_pulse(character)  # It may rest again.
    if room.instance is None:
        character.instance_visit = None
        return
    visit = character.instance_visit = visit_to(world, character.name, room.instance)
    is_first = visit.left_at < 0
    if origin or not visit.logged_out_in:
        came_from = before.entrance if before else ""
        if origin and not (origin.instance or origin.is_draft):
            came_from = origin.id
        nearest = "" if on_foot else room_outside(world.catalog, room.id)
        visit.entrance, visit.first_room = nearest or came_from, room.id
    else:
        for key in filter(None, map(room.items.get, visit.left_keys)):
            move_item(world, key, character)
        if member := run_member(character):
            set_boons(world, character, member.boons)
            offer_boons(world, character, member.boons_offered)
    room.instance.entrance = room.instance.entrance or visit.entrance
    visit.is_inside, visit.logged_out_in, visit.left_keys = True, "", ()
    world.timers.cancel("instance", room.instance.number)
    if is_first:
        world.emit(Notice(character, Message("instance-entered"), "quiet"))


def log_out_inside(world: World, character: Character) -> None:
    """End the visit of a character that is logging out, and note where to bring it back."""
    if visit := character.instance_visit:
        keys = _put_down_keys(world, character, character.room)
        visit.logged_out_in, visit.left_keys = character.room.id, tuple(key.id for key in keys)
        if member := run_member(character):
            member.boons, member.boons_offered = character.boons, character.boons_offered
        _end_visit(world, character, visit)


def _end_visit(world: World, character: Character, visit: InstanceVisit) -> None:
    visit.is_inside, visit.left_at = False, world.tick
    world.timers.cancel("evict", character.id)
    if not visit.instance.inside:
        world.after(world.tables.instances.lasts_empty, "instance", visit.instance.number)


def _put_down_keys(world: World, character: Character, room: Room) -> list[Item]:
    """Move the instance's keys from a character to a room, where they wait for the group."""
    keys = [item for item in everything_in(character) if item.stays_inside]
    for key in keys:
        move_item(world, key, room)
    for name in dict.fromkeys(key.definite_name for key in keys):
        world.emit(Notice(character, Message("instance-key-stays", key=name)))
    return keys


def tell_of_absences(world: World, character: Character) -> None:
    """Tell a character who has come into a room of an instance when its boss will be back."""
    for spawner in character.room.spawners:
        spawn = spawner.definition
        is_awaited = spawn.creature and spawn.chance == 100 and not spawner.living
        if is_awaited and spawner.respawn_tickets and is_prize(world, spawner):
            timers = ((spawner.id, ticket) for ticket in spawner.respawn_tickets)
            due = min(world.timers.due_at("respawn", timer) or 0 for timer in timers)
            name = world.creature_type(spawn.creature or "").names.name
            absence = Message("instance-absent", name=name, time=ticks_amount(due - world.tick))
            world.emit(Notice(character, absence, "notice"))
