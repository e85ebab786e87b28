"""Warns of containers, gear and room lines that cannot work as written."""

from collections.abc import Iterator

from content.catalog.catalog import Catalog
from content.catalog.defaults import item_type, keywords_of
from content.checks import ContentWarning, check_each, definition_warning
from content.schema.creatures import CreatureDef
from content.schema.items import ItemDef
from content.schema.zone import Spawn
from content.text.grammar import singulars


@check_each("spawns")
def contents_that_do_not_fit(
    catalog: Catalog, spawn_id: str, spawn: Spawn
) -> Iterator[ContentWarning]:
    """A spawn's `contents` or `coins` in an item that is no container, contents that may weigh more
    than it holds, or the container's own key among them."""
    if not (spawn.item and (spawn.contents or spawn.coins)):
        return
    category, container = "contents that do not fit", catalog.items[spawn.item].container
    if container is None:
        message = f"`{spawn.item}` has things in it but is no container; give it `container:`"
        yield definition_warning(category, message, "spawns", spawn_id)
        return
    pounds = sum(
        max(
            (item_type(one, catalog.items[one], catalog.base).pounds for one in line.item),
            default=0,
        )
        for line in spawn.contents
    )
    if pounds > container.holds:
        message = (
            f"the contents may weigh {pounds:f} lb, and `{spawn.item}` holds {container.holds}"
        )
        yield definition_warning(category, message, "spawns", spawn_id, "contents")
    inside = {one for line in spawn.contents for one in line.item}
    if container.initial_state == "locked" and container.key in inside:
        message = f"the key `{container.key}` is locked inside the container that it opens"
        yield definition_warning("keys that are locked in", message, "spawns", spawn_id, "contents")


@check_each("spawns")
def fixed_contents(catalog: Catalog, spawn_id: str, spawn: Spawn) -> Iterator[ContentWarning]:
    """A `fixed` item among a spawn's `contents`, which no one can take out."""
    for one in dict.fromkeys(one for line in spawn.contents for one in line.item):
        if catalog.items[one].fixed:
            message = f"`{one}` is fixed, so no one can take it out"
            yield definition_warning(
                "contents that cannot be taken", message, "spawns", spawn_id, "contents"
            )


@check_each("items")
def unused_statistics(catalog: Catalog, item_id: str, item: ItemDef) -> Iterator[ContentWarning]:
    """`statistics` on an item that can be neither worn nor wielded."""
    if item.statistics and not (item.weapon or item.armor):
        message = "`statistics` count only while worn; add, say, `armor: {slot: ring}`"
        yield definition_warning(
            "statistics that never count", message, "items", item_id, "statistics"
        )


@check_each("creatures")
def creature_lines(
    catalog: Catalog, creature_id: str, creature: CreatureDef
) -> Iterator[ContentWarning]:
    """A creature's `room_line` that has no word by which players can refer to the creature."""
    return _nameless_line("creatures", creature_id, creature)


@check_each("items")
def item_lines(catalog: Catalog, item_id: str, item: ItemDef) -> Iterator[ContentWarning]:
    """An item's `room_line` that has no word by which players can refer to the item."""
    return _nameless_line("items", item_id, item)


def _nameless_line(
    section: str, full_id: str, thing: CreatureDef | ItemDef
) -> Iterator[ContentWarning]:
    if thing.room_line:
        keywords = set(keywords_of(thing.name, thing.keywords)) - {"a", "an", "the", "of"}
        words = keywords_of(thing.room_line)
        if not any(keywords.intersection((word, *singulars(word))) for word in words):
            message = "no word of `room_line` names it, so add one of them to `keywords`"
            yield definition_warning(
                "room lines that hide a name", message, section, full_id, "room_line"
            )
