"""Time. The world has no clock of its own: whoever runs it steps its ticks."""

from collections.abc import Callable

from world.creatures.behavior import notice, wander
from world.creatures.spawns import respawn
from world.entities import Actor
from world.fighting.effects import expire_effects
from world.fighting.health import pulse
from world.fighting.turns import react, turn_due
from world.items.placement import decay
from world.state import World
from world.timers import Timer

_ACTOR_TIMERS: dict[Timer, Callable[[World, Actor], None]] = {
    "turn": turn_due,
    "react": react,
    "pulse": pulse,
    "effect": expire_effects,
    "notice": notice,
    "wander": wander,
}
_OTHER_TIMERS: dict[Timer, Callable[[World, int], None]] = {"respawn": respawn, "decay": decay}


def run_next(world: World) -> bool:
    """Run one timer that is due, if there is one. A timer that raises is spent all the same."""
    entry = world.schedule.pop_due(world.tick)
    if entry is None:
        return False
    _, _, timer, subject = entry
    if actor := world.actors.get(subject):
        _ACTOR_TIMERS[timer](world, actor)
    elif timer in _OTHER_TIMERS:
        _OTHER_TIMERS[timer](world, subject)
    return True


def advance(world: World, ticks: int = 1) -> None:
    """Pass time, skipping the ticks on which nothing is due."""
    end = world.tick + ticks
    while (due := world.schedule.next_tick()) is not None and due <= end:
        world.tick = max(world.tick, due)
        run_next(world)
    world.tick = end
