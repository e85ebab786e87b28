"""The `ids` command, which lists and searches the ids of definitions."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from content.catalog.catalog import Catalog, zone_of
from content.editing.operations import Kind
from content.schema.values import fold
from server.building.service import paced
from server.commands.building.definition_lookup import ALL_KINDS, room_here, table_of
from server.commands.framework.arguments import first_word
from server.commands.framework.registry import command
from server.game.player import Player
from world.model.refusal import Refusal

MOST_IDS_LISTED = 60

Trait = Callable[[Any], object]
"""A function that returns what to list for a definition, or a false value to leave it out."""


def _name(definition: Any) -> str:
    return getattr(definition, "name", None) or " "


def _keys(definition: Any) -> str:
    locks = definition.doors.values() if hasattr(definition, "doors") else [definition.container]
    return ", ".join(lock.key for lock in locks if lock and lock.key)


_TRAITS: dict[str, tuple[Sequence[Kind], Trait]] = {
    **{kind: ((kind,), _name) for kind in ALL_KINDS},
    "door": (("room",), lambda it: ", ".join(f"{a}: {b.door}" for a, b in it.doors.items())),
    "key": (("room", "item"), _keys),
    "waypoint": (("room",), lambda room: room.waypoint and room.name),
    "container": (("item",), lambda item: item.container and item.name),
    "talk": (("creature",), lambda creature: ", ".join(creature.talk)),
    "reaction": (
        ("creature", "item", "room", "zone"),
        lambda owner: "; ".join(reaction.signature for reaction in owner.reactions),
    ),
    "draft": (("zone",), lambda zone: zone.draft and _name(zone)),
}


@command("Building", role="builder", audited=False)
async def ids(player: Player, text: str) -> None:
    """List this zone's ids, or search the ids and names of the whole world. A first word may ask
    for one kind, or for what has doors, keys, waypoints, containers, talk or reactions.

        ids
        ids quests
        ids doors
        ids zones
        ids drafts
        ids wolf
        ids items base/
    """
    word, rest = first_word(text)
    chosen = _TRAITS.get(word.removesuffix("s"))
    kinds, trait = chosen or (ALL_KINDS, _name)
    words = fold(rest if chosen else text).split()
    zone = None if words or kinds == ("zone",) else zone_of(room_here(player))
    found = await paced(_search(player.world.catalog, kinds, trait, words, zone))
    if not found:
        raise Refusal("ids-no-match" if zone is None else "ids-none-in-zone")
    player.table(("Id", "Kind", "Level", "Name"), found[:MOST_IDS_LISTED])
    if len(found) > MOST_IDS_LISTED:
        player.tell("ids-more", count=f"{len(found) - MOST_IDS_LISTED:,}")


def _search(
    catalog: Catalog, kinds: Sequence[Kind], trait: Trait, words: list[str], zone: str | None
) -> Iterator[tuple[object, ...] | None]:
    for kind in kinds:
        for full_id, definition in table_of(catalog, kind).items():
            name = zone in (None, zone_of(full_id)) and trait(definition)
            fits = name and all(word in f"{full_id} {fold(str(name))}" for word in words)
            yield (full_id, kind, getattr(definition, "level", ""), name) if fits else None
