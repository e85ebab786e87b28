"""Checks the invariants of instances, between any two actions."""

from tests.world.items.invariants import all_items
from world.model.entities import Creature, Room
from world.rules.item_holders import outermost_holder


def check_instances(play, timers):
    world, places = play.world, play.world.places
    for key, room in world.rooms.items():
        assert key == room.key and bool(room.instance) == (room.id in world.catalog.private_places)
        assert not room.instance or places.instances[room.instance.number] is room.instance
    if not world.catalog.private_places:
        return
    assert len(places.instances) <= world.tables.instances.most
    for instance in places.instances.values():
        _check_instance(world, instance, timers)
    for name, instances in places.instances_of.items():
        assert all(name in one.visits and one.number in places.instances for one in instances)
        own = [one.place for one in instances if one.has_member(name)]
        assert len(own) == len(set(own))
    for actor in world.actors.values():
        if isinstance(actor, Creature):
            assert not actor.spawner or actor.spawner.room.instance is actor.room.instance
    for item in all_items(play):
        if item.stays_inside:
            holder = outermost_holder(item)
            assert isinstance(holder, Room) or world.is_present(holder)
            assert (holder if isinstance(holder, Room) else holder.room).instance


def _check_instance(world, instance, timers):
    rooms = [room for room in world.rooms.values() if room.instance is instance]
    inside = [one for room in rooms for one in room.witnesses.values()]
    assert instance.room_keys == [room.key for room in rooms]
    assert sorted(instance.inside) == sorted(one.name for one in inside)
    assert bool(timers["instance", instance.number]) == (not inside)
    for one in inside:
        assert one.instance_visit is instance.visits[one.name]
        assert instance.has_member(one.name) or timers["evict", one.id]
    for door_id in instance.doors:
        assert world.timers.due_at("door", (door_id, instance.number))
