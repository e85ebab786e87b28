"""Decides whether a builder is allowed to make a change to the world's files."""

from pathlib import PurePosixPath

from combat.record import Record
from content.catalog.catalog import published_id
from content.loading.draft_exits import mentions_of_other_zones
from content.loading.loader import WorldFiles
from content.loading.world_folder import is_among_copies
from content.loading.zone_file import ZoneFile
from content.schema.sections import singular
from content.schema.values import fold
from content.text.errors import EditRefused
from content.text.phrases import listed

MOST_SPAWNED = 2000
"""The most things that a granted builder's work may spawn, since it runs in the players' game."""
MOST_IDS_NAMED = 5


class Authority(Record, frozen=True):
    """The rights of the builder or admin who asks for a change."""

    zones: tuple[str, ...] | None = None
    """The zones granted to the builder, or None for a builder by role or an admin."""
    is_admin: bool = False


BUILDER = Authority()
"""The rights of someone with the builder role."""


def check_granted(authority: Authority, zone: str) -> None:
    """Raise EditRefused if a granted builder has no grant of this zone."""
    if authority.zones is not None and zone not in authority.zones:
        granted = listed(list(authority.zones))
        text = f"You build only in {granted}. That would change `{zone}`, so it needs an admin."
        raise EditRefused(text, "forbidden")


def check_permitted(before: WorldFiles, after: WorldFiles, authority: Authority) -> None:
    """Raise EditRefused if a granted builder's change touches more than their unpublished work."""
    if authority.zones is None:
        return
    for file in sorted(before.sources.keys() | after.sources.keys()):
        if before.sources.get(file) != after.sources.get(file):
            zone = fold(PurePosixPath(file).stem) if "/" in file else file
            check_granted(authority, zone)
            if not (is_among_copies(file) or zone in before.drafts & after.drafts):
                raise EditRefused(f"`{zone}` is open, so that needs an admin.", "forbidden")


def check_within_limits(before: WorldFiles, after: WorldFiles, authority: Authority) -> None:
    """Raise EditRefused if a granted builder's work newly names other zones, or spawns too much."""
    if authority.zones is None:
        return
    for zone in sorted(after.drafts):
        if (file := after.zones[zone]) is not before.zones.get(zone):
            earlier = [before.zones[one] for one in {zone, published_id(zone)} & {*before.zones}]
            _check_work(earlier, file)


def _check_work(earlier: list[ZoneFile], file: ZoneFile) -> None:
    # An exit or a `send` would carry the builder's own character to any room in the world.
    if added := sorted(_named_outside(file).difference(*map(_named_outside, earlier))):
        named = listed([f"the {kind} `{full_id}`" for kind, full_id in added[:MOST_IDS_NAMED]])
        text = f"That names {named}, outside the zone, so it needs an admin."
        raise EditRefused(text, "forbidden")
    if (total := _things_spawned(file)) > max([MOST_SPAWNED, *map(_things_spawned, earlier)]):
        text = f"The zone would spawn {total:,} things. More than {MOST_SPAWNED:,} needs an admin."
        raise EditRefused(text, "forbidden")


def _named_outside(file: ZoneFile) -> set[tuple[str, str]]:
    return {(singular(one.kind), fold(one.text)) for one in mentions_of_other_zones(file)}


def _things_spawned(file: ZoneFile) -> int:
    return sum(spawn.count * (1 + len(spawn.contents)) for spawn in file.numbered_spawns.values())
