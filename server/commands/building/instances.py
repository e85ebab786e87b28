"""The `instances` command, with which staff list and enter the copies of private places."""

from content.catalog.catalog import zone_of
from content.text.messages import Message
from server.commands.building.spawn import go_to
from server.commands.framework.registry import command
from server.game.player import Player
from server.game.word_matching import whole_number
from server.game.zone_access import builds_in
from world.model.instances import Instance
from world.model.refusal import Refusal
from world.model.world import World
from world.rules.unit_messages import ticks_amount

MOST_LISTED = 50


@command("Building", role="builder", in_full=True, works_unseen=True)
def instances(player: Player, text: str) -> None:
    """List the copies of private places that are open, or go into one by its number.

    instances
    instances bob
    instances cellar
    instances 12
    """
    world = player.world
    if (number := whole_number(text.removeprefix("#"))) is not None:
        if (chosen := world.places.instances.get(number)) is None:
            raise Refusal("instances-no-such")
        go_to(player, _main_room(world, chosen), chosen)
        return
    found = [
        instance
        for instance in world.places.instances.values()
        if builds_in(player, zone := zone_of(_main_room(world, instance)))
        if text.lower() in ("", zone) or text.capitalize() in instance.visits
    ]
    if not found:
        raise Refusal("instances-none")
    headings = (
        Message("instances-heading-number"),
        Message("instances-heading-place"),
        Message("instances-heading-inside"),
        Message("instances-heading-away"),
    )
    player.table(headings, [_row(player, instance) for instance in found[:MOST_LISTED]])
    if len(found) > MOST_LISTED:
        player.tell("instances-more", count=f"{len(found) - MOST_LISTED:,}")


def _main_room(world: World, instance: Instance) -> str:
    """Return the id of a room of the instance: one with a player in it, or else its first."""
    rooms = [world.rooms[key] for key in instance.room_keys]
    rooms.sort(key=lambda room: not room.characters)
    return rooms[0].id if rooms else min(instance.place.rooms)


def _row(player: Player, instance: Instance) -> tuple[object, ...]:
    world = player.world
    rooms = (world.rooms[key] for key in instance.room_keys)
    inside = ", ".join(one.name for room in rooms for one in room.characters.values())
    if ends_at := world.timers.due_at("instance", instance.number):
        inside = player.message_text("instances-ends-in", time=ticks_amount(ends_at - world.tick))
    away = ", ".join(name for name in instance.members if not instance.visits[name].is_inside)
    return instance.number, _main_room(world, instance), inside, away
