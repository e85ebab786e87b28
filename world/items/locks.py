"""Opening, closing, locking and unlocking, for doors and containers alike.

A state is stored only while it differs from the thing's starting state, and a timer resets it. A
container that a player has taken from where it spawned stays as they leave it.
"""

from content.catalog.doors import Door, door_by_id, far_side
from content.schema.locks import Lock, LockState
from content.schema.values import TICKS_PER_SECOND
from world.items.placement import is_durable
from world.model.entities import Actor, Item, Room
from world.model.facts.places import LockAction, LockOperated, LockStateChanged, Openable
from world.model.instances import key_in
from world.model.refusal import Refusal
from world.model.timers import Subject
from world.model.world import World
from world.rules.item_holders import everything_in, items_within
from world.rules.restrictions import check_able

RESET_RETRY = 10 * TICKS_PER_SECOND


def lock_of(thing: Openable) -> Lock | None:
    """Return the definition of the lid and lock of a door or a container, or else None."""
    return thing.lock if isinstance(thing, Door) else thing.type.definition.container


def state_of(world: World, thing: Openable) -> LockState:
    """Return whether the thing is open, closed or locked. An item with no lid counts as open."""
    if isinstance(thing, Item):
        lid = thing.type.definition.container
        return thing.state or lid.initial_state if lid else "open"
    return _door_states(world, thing.instance).get(thing.id) or thing.lock.initial_state


def _door_states(world: World, instance: int) -> dict[str, LockState]:
    """Return the stored states of the doors of the instance with this number, or the world's."""
    return world.places.instances[instance].doors if instance else world.places.doors


def key_for(world: World, actor: Actor, thing: Openable) -> Item | None:
    """Return the key to the thing that the actor carries, or None.

    A key in an open bag counts. One inside the thing itself does not, or it could be locked in.
    """
    lock = lock_of(thing)
    if lock is None or lock.key is None:
        return None
    carried = items_within(actor, lambda bag: bag is not thing and state_of(world, bag) == "open")
    return next((item for item in carried if item.type.id == lock.key and item is not thing), None)


def can_open(world: World, actor: Actor, thing: Openable) -> bool:
    """Return whether the thing is unlocked, or the actor has its key."""
    return state_of(world, thing) != "locked" or key_for(world, actor, thing) is not None


def _state_before(world: World, actor: Actor, thing: Openable, no_lid_message: str) -> LockState:
    """Return the thing's state, or refuse if the actor cannot act or the thing has no lid."""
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


def open_thing(world: World, actor: Actor, thing: Openable) -> None:
    """Open a door or a container, unlocking it first if the actor has the key."""
    state = _state_before(world, actor, thing, "cannot-open")
    if state == "open":
        raise Refusal("already-open", thing=thing.definite_name)
    if not can_open(world, actor, thing):
        raise Refusal("open-locked", thing=thing.definite_name)
    key = key_for(world, actor, thing) if state == "locked" else None
    _operate(world, actor, thing, "open", "open", key)


def ensure_open(world: World, actor: Actor, thing: Openable) -> None:
    if state_of(world, thing) != "open":
        open_thing(world, actor, thing)


def close(world: World, actor: Actor, thing: Openable) -> None:
    if _state_before(world, actor, thing, "cannot-close") != "open":
        raise Refusal("already-closed", thing=thing.definite_name)
    _operate(world, actor, thing, "close", "closed", None)


def lock(world: World, actor: Actor, thing: Openable) -> None:
    """Lock a door or a container, closing it first if it is open."""
    if _state_before(world, actor, thing, "cannot-lock") == "locked":
        raise Refusal("already-locked", thing=thing.definite_name)
    _operate(world, actor, thing, "lock", "locked", _needed_key(world, actor, thing))


def unlock(world: World, actor: Actor, thing: Openable) -> None:
    if _state_before(world, actor, thing, "cannot-unlock") != "locked":
        raise Refusal("already-unlocked", thing=thing.definite_name)
    _operate(world, actor, thing, "unlock", "closed", _needed_key(world, actor, thing))


def _operate(
    world: World,
    actor: Actor,
    thing: Openable,
    verb: LockAction,
    state: LockState,
    key: Item | None,
) -> None:
    if verb in ("close", "lock") and any(
        one is not actor for one in _fighters_beside(world, thing)
    ):
        raise Refusal("door-needed-in-fight")
    world.emit(LockOperated(actor, thing, verb, key, state_of(world, thing)))
    set_state(world, thing, state, worked_in=actor.room)


def _rooms_beside(world: World, thing: Openable) -> list[tuple[Room, Openable]]:
    """Return each live room that the thing is seen from, with the thing as it appears there."""
    if isinstance(thing, Item):
        return [(thing.holder, thing)] if isinstance(thing.holder, Room) else []
    instance = world.places.instances.get(thing.instance)
    doors = filter(None, (thing, far_side(world.catalog_in(instance), thing)))
    sides = ((world.rooms.get(key_in(instance, door.room)), door) for door in doors)
    return [(room, door) for room, door in sides if room]


def _fighters_beside(world: World, thing: Openable) -> list[Actor]:
    """Return the players who are in a fight on either side of a door."""
    sides = _rooms_beside(world, thing) if isinstance(thing, Door) else []
    return [one for room, _ in sides for one in room.characters.values() if one.combat.target]


def set_state(
    world: World, thing: Openable, state: LockState, worked_in: Room | None = None
) -> None:
    """Set the state of a door or a container, with no need of a key.

    Players beside it are told that it moved, except in `worked_in`, where they saw who moved it.
    """
    before, lock = state_of(world, thing), lock_of(thing)
    if lock is None:
        return
    stored_state = None if state == lock.initial_state else state
    if isinstance(thing, Item):
        thing.state = stored_state
        if is_durable(thing):
            world.ledger.moved_items[thing.id] = thing
    elif stored_state:
        _door_states(world, thing.instance)[thing.id] = stored_state
    else:
        _door_states(world, thing.instance).pop(thing.id, None)
    _schedule_reset(world, thing, lock.resets if stored_state else None)
    if state == before:
        return
    for room, seen in _rooms_beside(world, thing):
        if room is not worked_in and room.characters:
            world.emit(LockStateChanged(next(iter(room.characters.values())), seen, before, state))


def _schedule_reset(world: World, thing: Openable, ticks: int | None) -> None:
    if isinstance(thing, Door):
        subject: Subject = (thing.id, thing.instance) if thing.instance else thing.id
        timer = "door", subject
    elif thing.spawner:
        timer = ("lid", (thing.spawner.id, thing.id))
    else:
        return
    if ticks is None:
        world.timers.cancel(*timer)
    else:
        world.after(ticks, *timer)


def reset_door(world: World, door_id: str, instance: int = 0) -> None:
    """Return a door to its starting state.

    An open door waits while a player is fighting beside it, since they may need to flee.
    """
    door = door_by_id(world.catalog_in(world.places.instances.get(instance)), door_id)
    if door is None:
        del _door_states(world, instance)[door_id]
        return
    door = door._replace(instance=instance)
    if state_of(world, door) == "open" and _fighters_beside(world, door):
        _schedule_reset(world, door, RESET_RETRY)
    else:
        set_state(world, door, door.lock.initial_state)


def reset_lid(world: World, spawner_id: int, item_id: int) -> None:
    """Return a spawned container to its starting state, if it is still where it spawned."""
    spawner = world.places.spawners.get(spawner_id)
    item = spawner.living.get(item_id) if spawner else None
    if isinstance(item, Item):
        reset_container(world, item)


def reset_container(world: World, chest: Item) -> None:
    """Return a container to its starting state, or only close it if that would lock its key in."""
    if lock := lock_of(chest):
        traps_key = lock.initial_state == "locked" and _would_lock_key_in(world, chest)
        set_state(world, chest, "closed" if traps_key else lock.initial_state)


def _would_lock_key_in(world: World, chest: Item) -> bool:
    """Return whether locking the chest would put its key out of reach.

    That is so if a player left the key in it, or in a locked chest nearby whose own key is in it.
    """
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
