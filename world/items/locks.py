"""Whatever opens, closes and locks: doors and containers alike.

Only a departure from how a thing starts is kept, and a timer undoes it. A container that a player
has taken from its place stays as they leave it.
"""

from content.catalog.doors import Door, door_by_id, far_side
from content.schema.locks import Lock, LockState
from content.schema.values import TICKS_PER_SECOND
from world.items.placement import is_durable
from world.model.entities import Actor, Item, Room
from world.model.facts.places import LockDeed, LockShifted, LockWorked, Openable
from world.model.refusal import Refusal
from world.model.timers import Subject
from world.model.world import World
from world.rules.item_holders import everything_in, found_in
from world.rules.restrictions import check_able

RESET_RETRY = 10 * TICKS_PER_SECOND


def lock_of(thing: Openable) -> Lock | None:
    return thing.lock if isinstance(thing, Door) else thing.type.definition.container


def state_of(world: World, thing: Openable) -> LockState:
    """What has no lid or lock, such as a corpse, is open."""
    if isinstance(thing, Door):
        return world.doors.get(thing.id) or thing.lock.initial_state
    lock = lock_of(thing)
    return thing.state or lock.initial_state if lock else "open"


def key_for(world: World, actor: Actor, thing: Openable) -> Item | None:
    """A key in an open bag counts, but none inside the thing itself, or it could be locked in."""
    lock = lock_of(thing)
    if lock is None or lock.key is None:
        return None
    carried = found_in(actor, lambda bag: bag is not thing and state_of(world, bag) == "open")
    return next((item for item in carried if item.type.id == lock.key and item is not thing), None)


def can_open(world: World, actor: Actor, thing: Openable) -> bool:
    return state_of(world, thing) != "locked" or key_for(world, actor, thing) is not None


def _state_before(world: World, actor: Actor, thing: Openable, no_lid_message: str) -> LockState:
    check_able(actor, "acting")
    if lock_of(thing) is None:
        raise Refusal(no_lid_message, thing=thing.definite_name)
    return state_of(world, thing)


def _needed_key(world: World, actor: Actor, thing: Openable) -> Item:
    if key := key_for(world, actor, thing):
        return key
    lock = lock_of(thing)
    if lock is None or lock.key is None:
        raise Refusal("lock-no-keyhole", thing=thing.definite_name)
    raise Refusal("lock-no-key", thing=thing.definite_name)


def open_up(world: World, actor: Actor, thing: Openable) -> None:
    """With its key, a locked thing is unlocked on the way."""
    state = _state_before(world, actor, thing, "cannot-open")
    if state == "open":
        raise Refusal("already-open", thing=thing.definite_name)
    if not can_open(world, actor, thing):
        raise Refusal("open-locked", thing=thing.definite_name)
    key = key_for(world, actor, thing) if state == "locked" else None
    _work(world, actor, thing, "open", "open", key)


def ensure_open(world: World, actor: Actor, thing: Openable) -> None:
    if state_of(world, thing) != "open":
        open_up(world, actor, thing)


def close(world: World, actor: Actor, thing: Openable) -> None:
    if _state_before(world, actor, thing, "cannot-close") != "open":
        raise Refusal("already-closed", thing=thing.definite_name)
    _work(world, actor, thing, "close", "closed", None)


def lock(world: World, actor: Actor, thing: Openable) -> None:
    """An open thing is closed on the way."""
    if _state_before(world, actor, thing, "cannot-lock") == "locked":
        raise Refusal("already-locked", thing=thing.definite_name)
    _work(world, actor, thing, "lock", "locked", _needed_key(world, actor, thing))


def unlock(world: World, actor: Actor, thing: Openable) -> None:
    if _state_before(world, actor, thing, "cannot-unlock") != "locked":
        raise Refusal("already-unlocked", thing=thing.definite_name)
    _work(world, actor, thing, "unlock", "closed", _needed_key(world, actor, thing))


def _work(
    world: World, actor: Actor, thing: Openable, deed: LockDeed, state: LockState, key: Item | None
) -> None:
    if deed in ("close", "lock") and any(one is not actor for one in _fighting_by(world, thing)):
        raise Refusal("door-needed-in-fight")
    world.emit(LockWorked(actor, thing, deed, key, state_of(world, thing)))
    set_state(world, thing, state, worked_in=actor.room)


def _sides(world: World, thing: Openable) -> list[tuple[Room, Openable]]:
    """Each live room from which it is seen, and how it is seen there."""
    if isinstance(thing, Item):
        return [(thing.holder, thing)] if isinstance(thing.holder, Room) else []
    doors = (thing, far_side(world.catalog, thing))
    return [(world.rooms[door.room], door) for door in doors if door and door.room in world.rooms]


def _fighting_by(world: World, thing: Openable) -> list[Actor]:
    """The players in a fight on either side of a door."""
    sides = _sides(world, thing) if isinstance(thing, Door) else []
    return [one for room, _ in sides for one in room.characters.values() if one.target]


def set_state(
    world: World, thing: Openable, state: LockState, worked_in: Room | None = None
) -> None:
    """No key is needed. Those beside it see it move, but for the room where someone worked it."""
    before, lock = state_of(world, thing), lock_of(thing)
    if lock is None:
        return
    departure = None if state == lock.initial_state else state
    if isinstance(thing, Item):
        thing.state = departure
        if is_durable(thing):
            world.moved_items[thing.id] = thing
    elif departure:
        world.doors[thing.id] = departure
    else:
        world.doors.pop(thing.id, None)
    _await_reset(world, thing, lock.resets if departure else None)
    for room, seen in _sides(world, thing) if state != before else ():
        if room is not worked_in and room.characters:
            world.emit(LockShifted(next(iter(room.characters.values())), seen, before, state))


def _await_reset(world: World, thing: Openable, ticks: int | None) -> None:
    if isinstance(thing, Door):
        timer: tuple[str, Subject] = ("door", thing.id)
    elif thing.spawner:
        timer = ("lid", (thing.spawner.id, thing.id))
    else:
        return
    if ticks is None:
        world.timers.cancel(*timer)
    else:
        world.after(ticks, *timer)


def reset_door(world: World, door_id: str) -> None:
    """It never shuts by itself on someone who is fighting, and may need to flee."""
    door = door_by_id(world.catalog, door_id)
    if door is None:
        del world.doors[door_id]
        return
    if state_of(world, door) == "open" and _fighting_by(world, door):
        _await_reset(world, door, RESET_RETRY)
    else:
        set_state(world, door, door.lock.initial_state)


def reset_lid(world: World, spawner_id: int, item_id: int) -> None:
    spawner = world.spawners.get(spawner_id)
    item = spawner.living.get(item_id) if spawner else None
    if isinstance(item, Item):
        reset_container(world, item)


def reset_container(world: World, chest: Item) -> None:
    """Return it to how it starts. While that would lock its key in, it only closes."""
    if lock := lock_of(chest):
        traps_key = lock.initial_state == "locked" and _would_lock_key_in(world, chest)
        set_state(world, chest, "closed" if traps_key else lock.initial_state)


def _would_lock_key_in(world: World, chest: Item) -> bool:
    """Whether a player has left its key in it, or in a locked chest nearby whose key is in it."""
    nearby = chest.holder.items.values() if chest.holder else ()
    locked = {other: _key_id(other) for other in nearby if state_of(world, other) == "locked"}
    locked.pop(chest, None)
    sealed = [chest]
    for container in sealed:
        left_inside = {item.type.id for item in everything_in(container) if is_durable(item)}
        if _key_id(chest) in left_inside:
            return True
        for other in [other for other, key in locked.items() if key in left_inside]:
            del locked[other]
            sealed.append(other)
    return False


def _key_id(container: Item) -> str | None:
    lock = lock_of(container)
    return lock.key if lock else None
