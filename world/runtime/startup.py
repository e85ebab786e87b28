"""Creates a world that is ready to play."""

from collections.abc import Callable
from functools import partial

from combat.dice import Dice
from content.catalog.catalog import Catalog
from world.expeditions.runs import on_movement
from world.model.events import raise_fault
from world.model.facts.places import Arrived, Left
from world.model.world import World
from world.plugins.stored import schedule_on_arrival
from world.stories.listener import HANDLERS, on_fact


def start_world(
    catalog: Catalog,
    dice: Dice,
    last_id: int = 0,
    on_fault: Callable[[Exception], None] = raise_fault,
) -> World:
    """Create a world, and subscribe the listeners of its stories, expeditions and plugins."""
    world = World(catalog, dice, last_id, on_fault)
    _ = catalog.private_places  # Found now, so that the first player to move does not wait for it.
    world.events.listen(HANDLERS, partial(on_fact, world))
    world.events.listen([Arrived], partial(on_movement, world))
    world.events.listen([Left], partial(on_movement, world))
    for kind, listener in catalog.base.registry.listeners:
        world.events.listen([kind], partial(listener, world))
    if catalog.base.registry.timers:
        world.events.listen([Arrived], partial(schedule_on_arrival, world))
    return world
