"""Warns of mistakes in creatures and in where they spawn."""

from collections.abc import Iterator

from content.catalog.catalog import Catalog
from content.catalog.defaults import CreatureType, creature_type
from content.catalog.story_references import story_references
from content.checks import ContentWarning, check_catalog, check_each, definition_warning
from content.schema.creatures import CreatureDef
from content.schema.zone import Spawn


@check_catalog
def unspawned_creatures(catalog: Catalog) -> Iterator[ContentWarning]:
    """A creature that never spawns and is never summoned."""
    references = story_references(catalog)
    spawned = catalog.spawned_creatures | {
        one.target for one in references if one.action == "summon"
    }
    for creature_id in catalog.creatures:
        if creature_id not in spawned:
            message = f"the creature `{creature_id}` never spawns; add it to `spawns`"
            yield definition_warning(
                "creatures that never spawn", message, "creatures", creature_id
            )


@check_each("creatures")
def unknown_spells(
    catalog: Catalog, creature_id: str, creature: CreatureDef
) -> Iterator[ContentWarning]:
    """A tactic that casts a spell which the creature lacks."""
    for tactic in creature.tactics:
        if tactic.action == "cast" and tactic.argument not in creature.spells:
            category = "tactics that cast an unknown spell"
            message = f"a tactic casts `{tactic.argument}`, which is not among its `spells`"
            yield definition_warning(category, message, "creatures", creature_id, "tactics")


@check_each("spawns")
def misplaced_creatures(catalog: Catalog, spawn_id: str, spawn: Spawn) -> Iterator[ContentWarning]:
    """An aggressive creature in a safe room, or one that gives rewards in an arena."""
    room = catalog.rooms[spawn.room]
    if not (spawn.creature and (room.safe or room.arena)):
        return
    kind = creature_type(spawn.creature, catalog.creatures[spawn.creature], catalog.base)
    if room.safe and kind.attacks:
        message = f"`{kind.id}` is aggressive, but no one can fight in the safe room `{spawn.room}`"
        yield definition_warning("aggressive creatures in safe rooms", message, "spawns", spawn_id)
    elif not room.safe and _is_rewarding(kind, spawn):
        message = (
            f"`{kind.id}` gives rewards at no risk, since no one dies in the arena "
            f"`{spawn.room}`; move it, or give it no experience, coins or loot"
        )
        yield definition_warning("creatures in arenas", message, "spawns", spawn_id)


def _is_rewarding(kind: CreatureType, spawn: Spawn) -> bool:
    rewards = (
        kind.experience,
        kind.coins.high,
        kind.definition.loot,
        kind.definition.rewards,
        spawn.gear,
    )
    return any(rewards) and not kind.protected
