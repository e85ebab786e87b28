"""Stores each character's lockouts as a world value, since they change while it is offline too."""

from typing import Any

import structlog
from pydantic import TypeAdapter

from world.characters.lockouts import set_lockouts
from world.model.instances import Lockout
from world.model.world import World

log = structlog.get_logger()

PREFIX = "lockouts of "
_LOCKOUTS = TypeAdapter(list[Lockout])


def take_changed_lockouts(world: World) -> dict[str, Any]:
    """Return the world values of the lockouts that have changed, with None for those now gone."""
    values = {
        PREFIX + name: [list(one) for one in world.places.lockouts.get(name, ())] or None
        for name in world.ledger.changed_lockouts
    }
    world.ledger.changed_lockouts.clear()
    return values


def resume_lockouts(world: World, values: dict[str, Any]) -> None:
    """Give a newly started world the lockouts among its stored values."""
    for key in filter(lambda key: key.startswith(PREFIX), values):
        try:
            stored = _LOCKOUTS.validate_python(values[key])
        except ValueError:
            log.warning("damaged row passed over", row=f"world_values {key}")
        else:
            running = [one for one in stored if one.until > world.now]
            set_lockouts(world, key.removeprefix(PREFIX), running)
