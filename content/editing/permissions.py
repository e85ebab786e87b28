"""Decides whether a builder is allowed to make a change to the world's files."""

from combat.record import Record
from content.loading.draft_exits import ids_of_other_zones
from content.loading.loader import WorldFiles
from content.loading.zone_file import ZoneFile
from content.text.errors import EditRefused
from content.text.phrases import listed

MOST_SPAWNED = 2000
"""The most things that a granted builder's draft may spawn, since it runs in the players' game."""
MOST_IDS_NAMED = 5


class Authority(Record, frozen=True):
    """The rights of the builder or admin who asks for a change."""

    zones: frozenset[str] | None = None
    """The zones granted to the builder, or None for a builder by role or an admin."""
    is_admin: bool = False
    confirmed_review: tuple[str, ...] | None = ()
    """The draft review that the admin has said yes to, or None to skip the review."""


BUILDER = Authority()
"""The rights of someone with the builder role."""


def check_permitted(before: WorldFiles, after: WorldFiles, authority: Authority) -> None:
    """Raise EditRefused if a granted builder's change touches anything but their own drafts."""
    if authority.zones is None:
        return
    zones_by_file = {file: zone for one in (before, after) for zone, file in one.layout.zone_files}
    for file in sorted(before.sources.keys() | after.sources.keys()):
        if before.sources.get(file) == after.sources.get(file):
            continue
        zone = zones_by_file.get(file)
        if zone is None or zone not in authority.zones & before.drafts or zone not in after.drafts:
            raise EditRefused(f"That would change `{zone or file}`, so it needs an admin.")
        _check_draft(before.zones[zone], after.zones[zone])


def _check_draft(before: ZoneFile, after: ZoneFile) -> None:
    # An exit or a `send` would carry the builder's own character to any room in the world.
    if added := sorted(ids_of_other_zones(after) - ids_of_other_zones(before)):
        named = listed([f"the {kind} `{full_id}`" for kind, full_id in added[:MOST_IDS_NAMED]])
        raise EditRefused(f"That names {named}, outside the zone, so it needs an admin.")
    if (total := _things_spawned(after)) > max(MOST_SPAWNED, _things_spawned(before)):
        raise EditRefused(
            f"The zone would spawn {total:,} things. More than {MOST_SPAWNED:,} needs an admin."
        )


def _things_spawned(file: ZoneFile) -> int:
    return sum(spawn.count * (1 + len(spawn.contents)) for spawn in file.numbered_spawns.values())
