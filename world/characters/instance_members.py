"""Who belongs to which instance. Membership outlasts a logout, and ends on leaving the group."""

from content.text.messages import Message
from world.characters.lockouts import clear_lockouts
from world.model.entities import Character
from world.model.facts import Notice
from world.model.instances import Instance, InstanceVisit
from world.model.world import World
from world.rules.unit_messages import ticks_amount


def visit_to(world: World, name: str, instance: Instance) -> InstanceVisit:
    """Return a character's ties to an instance, creating them if it has none."""
    if name not in instance.visits:
        instance.visits[name] = InstanceVisit(instance)
        world.places.instances_of.setdefault(name, []).append(instance)
    return instance.visits[name]


def memberships(world: World, name: str) -> list[Instance]:
    return [one for one in world.places.instances_of.get(name, ()) if one.has_member(name)]


def add_member(world: World, name: str, instance: Instance) -> None:
    """Make a character a member of an instance, and of no other copy of the same place."""
    for other in memberships(world, name):
        if not other.place.rooms.isdisjoint(instance.place.rooms):
            other.visits[name].is_member = False
    visit_to(world, name, instance).is_member = True


def divide_instances(world: World, leaver: Character, group: list[Character]) -> None:
    """Decide who keeps each instance that a character shared with the group that it has left.

    The group does, unless only the leaver is inside. Whoever loses one while inside is shown out
    after a while, so that being put out of a group costs no one a fight or its loot.
    """
    for instance in memberships(world, leaver.name):
        staying = [one for one in group if instance.has_member(one.name)]
        if not staying:
            continue
        is_theirs = leaver.room.instance is not instance or any(
            one.room.instance is instance for one in staying
        )
        for loser in [leaver] if is_theirs else staying:
            instance.visits[loser.name].is_member = False
            if loser.room.instance is instance:
                grace = world.tables.instances.time_to_leave
                world.after(grace, "evict", loser.id)
                warning = Message("instance-must-leave", time=ticks_amount(grace))
                world.emit(Notice(loser, warning, "notice"))


def share_instance(world: World, group: list[Character]) -> None:
    """Let those of a group who are inside one of its members' instances stay there."""
    for one in group:
        instance = one.room.instance
        if instance and any(instance.has_member(other.name) for other in group):
            add_member(world, one.name, instance)


def remove_visits(world: World, name: str, instances: list[Instance]) -> None:
    """Forget a character's ties to these instances."""
    kept = [one for one in world.places.instances_of.pop(name, ()) if one not in instances]
    if kept:
        world.places.instances_of[name] = kept
    for instance in instances:
        del instance.visits[name]


def forget_character(world: World, name: str) -> None:
    """Forget a deleted character's instances and lockouts, since another may take its name."""
    remove_visits(world, name, world.places.instances_of.get(name, []))
    clear_lockouts(world, name)
