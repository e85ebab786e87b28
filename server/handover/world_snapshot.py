"""Takes a snapshot of a live world, and restores it under a catalog that may have changed.

The snapshot includes the definitions that its live things were made from. So the world is restored
exactly as it was, and then updated to the new catalog by the same steps as in a reload.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from combat.dice import Dice, DiceState
from content.catalog.catalog import Catalog
from content.schema.zone import ZoneHeading
from server.handover.unpacking import UnreadableSnapshot
from world.model.empty_mapping import EMPTY
from world.model.entities import Creature
from world.model.events import PendingFacts
from world.model.timers import Timer
from world.model.world import World
from world.runtime.reloading import apply_catalog

_CATALOG_FIELDS = {
    "catalog",
    "base",
    "tables",
    "_creature_types",
    "_item_types",
    "_instance_catalogs",
}
_PROCESS_FIELDS = {"events", "emit", "publish", "plugin_host"}
NOT_IN_SNAPSHOT = _CATALOG_FIELDS | _PROCESS_FIELDS
"""The fields of `World` that the new process makes for itself. A snapshot has all the others."""


@dataclass(frozen=True)
class WorldSnapshot:
    """A world's state, and the headings of its zones, which say what its ids mean."""

    attributes: dict[str, Any]
    dice: DiceState
    timers: list[Timer]
    zones: dict[str, ZoneHeading]


@dataclass(frozen=True)
class RestoredWorld:
    """A world rebuilt from a snapshot, and the facts that updating it to the catalog emitted."""

    world: World
    facts: PendingFacts


def external_refs(catalog: Catalog) -> dict[str, object]:
    """Return, by name, the shared objects that each process has of its own and never packs.

    The rules of a plugin that has gone are read as ours, until the catalog gives each room its own.
    """
    systems = catalog.base.rule_systems
    return defaultdict(lambda: systems["losttrail"], {"empty mapping": EMPTY, **systems})


def snapshot_world(world: World) -> WorldSnapshot:
    """Deliver the world's pending facts, and return its state, ready to pack."""
    world.publish()
    return WorldSnapshot(
        _attributes(world, NOT_IN_SNAPSHOT | {"dice", "timers"}),
        world.dice.state,
        list(world.timers),
        world.catalog.zones,
    )


def _attributes(world: World, except_for: set[str]) -> dict[str, Any]:
    return {
        each.name: getattr(world, each.name)
        for each in fields(world)
        if each.name not in except_for
    }


def set_attributes(subject: object, attributes: Mapping[str, Any]) -> None:
    """Set an object's attributes from a snapshot. Any that the snapshot lacks keeps its value."""
    for name, value in attributes.items():
        if not hasattr(subject, name):
            raise UnreadableSnapshot(f"{type(subject).__name__}.{name} has changed")
        setattr(subject, name, value)


def restore_world(snapshot: WorldSnapshot, catalog: Catalog) -> RestoredWorld:
    """Rebuild a world from a snapshot. It is a new `World`, so a failure harms nothing."""
    world = World(catalog, Dice())
    set_attributes(world, snapshot.attributes)
    world.dice.state = snapshot.dice
    for timer in snapshot.timers:
        world.timers.set(*timer)
    world.use_catalog(_catalog_at_snapshot(world, snapshot, catalog))
    with world.events.collect() as facts:
        for _ in apply_catalog(world, catalog):
            pass
    return RestoredWorld(world, facts)


def install_world(world: World, restored: RestoredWorld) -> None:
    """Move a restored world's state into the `World` that the rest of the game already holds."""
    set_attributes(world, _attributes(restored.world, _PROCESS_FIELDS))
    world.events.add_pending(restored.facts)


def _catalog_at_snapshot(world: World, snapshot: WorldSnapshot, catalog: Catalog) -> Catalog:
    """Return the catalog with the definitions that the snapshot's live things were made from.

    Its base is a copy, so that a reload from this catalog treats everything as changed.
    """
    kinds = [actor.type for actor in world.actors.values() if isinstance(actor, Creature)]
    rooms = (one for one in world.rooms.values() if not (one.instance and one.instance.definitions))
    return replace(
        catalog,
        base=catalog.base.model_copy(),
        zones=snapshot.zones,
        rooms=catalog.rooms | {room.id: room.definition for room in rooms},
        creatures=catalog.creatures | {kind.id: kind.definition for kind in kinds},
    )
