"""Advances a world's time by running its timers. The caller decides when: no real clock is read."""

from collections.abc import Callable

from world.characters.link_dead import release_if_safe
from world.characters.lockouts import clear_lockouts
from world.fight_state.effects import expire_effects
from world.fight_state.encounters import run_clock
from world.fighting.actions import auto_assist
from world.fighting.creature_behavior import look_for_fight, wander
from world.fighting.health import regeneration_tick
from world.fighting.turns import flee_by_tactic, take_turn_if_ready, windup_due
from world.items.locks import reset_door, reset_lid
from world.items.loot import refill_container
from world.items.placement import decay
from world.model.entities import Actor
from world.model.world import World
from world.places.instance_ending import end_instance, evict
from world.places.route_walking import continue_route
from world.places.spawns import respawn
from world.plugins.stored import run_plugin_timer
from world.rules.fight_meters import reset_fight_meters
from world.stories.meter_drains import meter_pulse
from world.stories.periodic import run_periodic, run_zone_periodic, show_ambient_line
from world.stories.reactions import resume
from world.stories.resets import check_idle

# Handlers of timers whose subject is an actor. The timer is dropped if the actor has gone.
_ACTOR_TIMERS: dict[str, Callable[[World, Actor], None]] = {
    "turn": take_turn_if_ready,
    "windup": windup_due,
    "clock": run_clock,
    "react": flee_by_tactic,
    "assist": auto_assist,
    "pulse": regeneration_tick,
    "breather": reset_fight_meters,
    "notice": look_for_fight,
    "wander": wander,
    "journey": continue_route,
    "ambient": show_ambient_line,
    "linkless": release_if_safe,
    "evict": evict,
}
# Handlers that take the timer's subject, or both halves of a subject that is a pair.
_OTHER_TIMERS: dict[str, Callable[..., None]] = {
    "effect": expire_effects,
    "meter": meter_pulse,
    "respawn": respawn,
    "decay": decay,
    "refill": refill_container,
    "door": reset_door,
    "lid": reset_lid,
    "instance": end_instance,
    "lockouts": clear_lockouts,
    "reaction": resume,
    "every": run_periodic,
    "zone every": run_zone_periodic,
    "reset": check_idle,
    "plugin": run_plugin_timer,
}


def run_next(world: World, by: int) -> bool:
    """Run the first timer that is due by a tick, moving time on to it. Return whether one ran.

    A timer whose handler raises is used up all the same.
    """
    timer = world.timers.take_next(by)
    if timer is None:
        return False
    tick, kind, subject = timer
    if tick > world.tick:
        world.tick = tick
    handler = _ACTOR_TIMERS.get(kind)
    if handler is None:
        _OTHER_TIMERS[kind](world, *(subject if isinstance(subject, tuple) else (subject,)))
    elif actor := world.actors.get(subject):  # type: ignore[arg-type]
        handler(world, actor)
    world.events.publish()
    return True


def advance(world: World, ticks: int = 1) -> None:
    """Let this many ticks pass, running every timer that falls due in them."""
    world.publish()
    end = world.tick + ticks
    while run_next(world, end):
        pass
    world.tick = end
