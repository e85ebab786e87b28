"""Items that a reaction or a quest takes from a player, or makes for one."""

from collections import Counter
from collections.abc import Mapping

from world.entities import Character, Item
from world.items.holders import everything_in
from world.items.placement import destroy_item, make_item, move_item
from world.state import World
from world.stories.facts import Received, Surrendered

STORY = "story"
"""The cause under which these items, and a quest's coins, are counted."""


def carried(player: Character, type_id: str) -> list[Item]:
    """Those in bags too. What is worn comes last, so that a spare one is taken first."""
    found = (item for item in everything_in(player) if item.type.id == type_id)
    return sorted(found, key=lambda item: item.slot is not None)


def carries_all(player: Character, wanted: Mapping[str, int]) -> bool:
    held = Counter(item.type.id for item in everything_in(player)) if wanted else Counter()
    return all(held[type_id] >= count for type_id, count in wanted.items())


def surrender(world: World, player: Character, item: Item) -> None:
    for inner in list(item.items.values()):
        move_item(world, inner, player)
    destroy_item(world, item, STORY)


def take(world: World, player: Character, type_id: str, count: int = 1) -> None:
    items = carried(player, type_id)[:count]
    if items:
        world.emit(Surrendered(player, items[0], len(items)))
    for item in items:
        surrender(world, player, item)


def bestow(world: World, player: Character, type_id: str) -> None:
    world.emit(Received(player, make_item(world, type_id, player, STORY)))
