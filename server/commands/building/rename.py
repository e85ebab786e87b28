"""The `rename` command, which changes a definition's id everywhere."""

from content.catalog.catalog import zone_of
from content.editing.operations import Rename
from server.building.service import BuildService
from server.commands.building.definition_lookup import (
    ALL_KINDS,
    find_definition,
    likely_kinds,
    new_id,
    split_leading_kind,
)
from server.commands.building.edit import check_editable, edit
from server.commands.framework.registry import command
from server.game.player import Player
from world.model.refusal import Refusal


@command("Building", role="builder", in_full=True, audited=False)
async def rename(player: Player, text: str, build_service: BuildService) -> None:
    """Give a room, a creature, an item, a move, a quest or a flag a new id in its zone. Every file
    that names it is changed, and players keep what they hold of it. `undo` takes it back. To change
    the name that players read, use `set wolf name`.

        rename wolf grey-wolf
        rename here great-hall
        rename quest den/cull wolf-cull
    """
    check_editable(build_service)
    kinds, rest = split_leading_kind(text, ALL_KINDS) if text.count(" ") > 1 else (ALL_KINDS, text)
    words = [word for index, word in enumerate(rest.split()) if (index, word) != (1, "to")]
    if len(words) != 2:
        raise Refusal("rename-usage")
    old, new = words
    found = find_definition(player, old, kinds if len(kinds) == 1 else likely_kinds(player, old))
    if found.kind == "zone":
        raise Refusal("rename-zone")
    zone = zone_of(found.id)
    new = new_id(player, new if "/" in new else f"{zone}/{new}", found.kind)
    if zone_of(new) != zone:
        raise Refusal("rename-across-zones", zone=zone)
    await edit(player, build_service, Rename(found.kind, found.id, new.partition("/")[2]))
