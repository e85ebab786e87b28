"""Lockouts, which keep a new instance from bringing back a boss or its loot before its time.

Whoever shares in a kill gets a lockout, which lasts for the spawn's `respawn` and is stored. An
instance spawns nothing that one of its members is locked out of. If the spawn is a prize, the
character also cannot enter an instance that holds it already, such as one that a friend began.
"""

from content.text.phrases import definite
from world.model.entities import Creature, Item, Spawner
from world.model.instances import Instance, Lockout
from world.model.world import World

CONTENTS = " contents"
"""Ends a lockout's `spawn` if it is for what a chest holds, and not for the chest."""


def is_prize(world: World, spawner: Spawner) -> bool:
    """Return whether a spawn is a boss, or slower to return than an empty instance is to end."""
    spawn, instance = spawner.definition, spawner.room.instance
    if instance is None or instance.definitions:
        return False
    is_boss = bool(spawn.creature and world.creature_type(spawn.creature).boss)
    return is_boss or spawn.respawn > world.tables.instances.lasts_empty


def _lockout(world: World, spawner: Spawner, of_contents: bool) -> Lockout:
    """Return the lockout that a spawner would give now."""
    spawn, to_stored = spawner.definition, world.catalog.to_stored
    if spawn.creature:
        kind = to_stored("creatures", spawn.creature)
        name = world.creature_type(spawn.creature).names.name
    else:
        kind = to_stored("items", spawn.item or "")
        name = definite(world.item_type(spawn.item or "").definition.name)
    alike = [
        other
        for other in spawner.room.spawners
        if (other.definition.creature, other.definition.item) == (spawn.creature, spawn.item)
    ]
    key = f"{kind} {alike.index(spawner)}{CONTENTS if of_contents else ''}"
    room_id = to_stored("rooms", spawner.room.id)
    return Lockout(room_id, key, name, world.now + spawn.respawn, is_prize(world, spawner))


def _is_alike(one: Lockout, other: Lockout) -> bool:
    return (one.room, one.spawn) == (other.room, other.spawn)


def lockouts_of(world: World, name: str) -> list[Lockout]:
    """Return a character's lockouts that have not ended, the first to end first."""
    return [one for one in world.places.lockouts.get(name, ()) if one.until > world.now]


def _lockouts_like(world: World, name: str, lockout: Lockout) -> list[Lockout]:
    return [one for one in lockouts_of(world, name) if _is_alike(one, lockout)]


def set_lockouts(world: World, name: str, lockouts: list[Lockout]) -> None:
    """Replace a character's lockouts, and set the timer that forgets them."""
    world.ledger.changed_lockouts.add(name)
    if lockouts:
        world.places.lockouts[name] = tuple(sorted(lockouts, key=lambda one: one.until))
        world.after(max(one.until for one in lockouts) - world.now, "lockouts", name)
    else:
        world.places.lockouts.pop(name, None)
        world.timers.cancel("lockouts", name)


def clear_lockouts(world: World, name: str) -> None:
    set_lockouts(world, name, [])


def lock_out(
    world: World, spawner: Spawner, gone: Creature | Item | None = None, of_contents: bool = False
) -> None:
    """Give a lockout to all who may have had a hand in a spawn's going, logged in or not.

    For a creature, they are those who have been inside since it was last unhurt and at peace. So
    leaving the last blow to another character gains nothing.
    """
    instance = spawner.room.instance
    if instance is None or instance.definitions:
        return
    since = gone.encounter.fought_since if isinstance(gone, Creature) else None
    new = _lockout(world, spawner, of_contents)
    for name, visit in instance.visits.items():
        if visit.is_inside or since is None or visit.left_at >= since:
            others = [one for one in lockouts_of(world, name) if not _is_alike(one, new)]
            alike = [*_lockouts_like(world, name, new), new]
            set_lockouts(world, name, others + alike[-spawner.definition.count :])


def _stock(world: World, spawner: Spawner, of_contents: bool) -> int:
    """Count the spawner's live creatures or items, or else its chests that await no refill."""
    if not of_contents:
        return len(spawner.living)
    due = (world.timers.due_at("refill", (spawner.id, chest)) for chest in spawner.living)
    return sum(tick is None for tick in due)


def _exceeded(
    world: World, name: str, spawner: Spawner, of_contents: bool, stock: int
) -> Lockout | None:
    """Return the lockout that must end before a character may find so many of a spawn, or None."""
    held = _lockouts_like(world, name, _lockout(world, spawner, of_contents))
    excess = min(len(held), stock + len(held) - spawner.definition.count)
    return held[excess - 1] if excess > 0 else None


def is_locked_out(world: World, name: str, spawner: Spawner) -> bool:
    """Return whether a character has already had all that a spawner in an instance may give."""
    return bool(spawner.room.instance and _exceeded(world, name, spawner, False, 1))


def ticks_held_back(world: World, spawner: Spawner, of_contents: bool = False) -> int:
    """Return how long the members' lockouts put off one more spawn, or the filling of one chest."""
    instance = spawner.room.instance
    if instance is None or instance.definitions:
        return 0
    locked = [name for name in instance.members if name in world.places.lockouts]
    # A chest that is about to be filled has no timer, so it is counted already.
    stock = _stock(world, spawner, of_contents) + (0 if of_contents else 1)
    found = (_exceeded(world, name, spawner, of_contents, stock) for name in locked)
    return max((one.until - world.now for one in found if one), default=0)


def _prizes_in(world: World, instance: Instance) -> list[tuple[Spawner, bool]]:
    """Return the instance's spawners of prizes, with a chest's again for its contents."""
    found = []
    for key in instance.room_keys:
        for spawner in world.rooms[key].spawners:
            if is_prize(world, spawner):
                found.append((spawner, False))
                if spawner.definition.contents or spawner.definition.coins:
                    found.append((spawner, True))
    return found


def barring_lockout(world: World, name: str, instance: Instance) -> Lockout | None:
    """Return a lockout of this character for something that the instance holds, or will hold."""
    lockouts = [one for one in lockouts_of(world, name) if one.bars_entry]
    if instance.definitions or not lockouts:
        return None
    for spawner, of_contents in _prizes_in(world, instance):
        stock = _stock(world, spawner, of_contents)
        if lockout := _exceeded(world, name, spawner, of_contents, stock):
            return lockout
    live = {world.rooms[key].id for key in instance.room_keys}
    for lockout in lockouts:
        room_id = world.catalog.from_stored("rooms", lockout.room)
        is_unopened = room_id in instance.place.rooms and room_id not in live
        if is_unopened and not any(_lockouts_like(world, one, lockout) for one in instance.members):
            return lockout
    return None


def unfinished_prize(world: World, name: str, instance: Instance) -> Creature | None:
    """Return a prize creature whose fight the character was there for, and which is not over."""
    left_at = instance.visits[name].left_at
    for spawner, _ in _prizes_in(world, instance):
        for one in spawner.living.values():
            if isinstance(one, Creature) and (since := one.encounter.fought_since) is not None:
                is_unfinished = one.combat.target or one.health < one.stats.max_health
                if is_unfinished and since <= left_at:
                    return one
    return None


def lacks_what_they_are_due(world: World, names: list[str], instance: Instance) -> bool:
    """Return whether the instance awaits a boss that a new one would have for these characters."""
    return any(
        spawner.definition.creature
        and not spawner.living
        and not any(_lockouts_like(world, name, _lockout(world, spawner, False)) for name in names)
        for spawner, _ in _prizes_in(world, instance)
    )
