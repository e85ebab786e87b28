"""Writes the summary that an admin must read before a draft is opened to players."""

import hashlib
from collections.abc import Iterator, Mapping

from content.catalog.defaults import creature_type, item_type
from content.checks.checker import CheckReport, check_files
from content.editing.permissions import Authority
from content.loading.draft_exits import ids_of_other_zones
from content.loading.loader import WorldFiles
from content.text.errors import EditRefused
from content.text.phrases import counted, listed

LARGEST_SHOWN = 3
REVISION_DIGITS = 16


def pending_review(before: WorldFiles, after: WorldFiles, authority: Authority) -> tuple[str, ...]:
    """Return the review of the drafts that a change opens, or nothing if it is confirmed already.

    Raise EditRefused if anyone but an admin would open a draft.
    """
    opened = sorted((before.drafts - after.drafts) & after.zones.keys())
    if opened and not authority.is_admin:
        raise EditRefused(f"Only an admin opens a draft, with `publish {opened[0]}`.")
    review = tuple(line for zone in opened for line in _review(after, zone))
    return () if authority.confirmed_review in (None, review) else review


def _review(files: WorldFiles, zone: str) -> Iterator[str]:
    file = files.zones[zone]
    levels = f"levels {file.heading.levels}" if file.heading.levels else "no stated levels"
    counts = [
        counted(len(file.tables[f"{kind}s"]), kind)
        for kind in ("room", "creature", "item", "quest")
    ]
    # The revision changes with any edit, so the admin confirms one exact text.
    revision = hashlib.sha256(file.document.source).hexdigest()[:REVISION_DIGITS]
    yield f"{zone} (revision {revision}) has {listed([levels, *counts])}."
    if outside := sorted(ids_of_other_zones(file)):
        named = [f"the {kind} {full_id}" for kind, full_id in outside]
        yield f"Outside itself it names {listed(named)}."
    for title, amounts in _rewards(files, zone).items():
        largest = sorted(amounts, key=lambda full_id: -amounts[full_id])[:LARGEST_SHOWN]
        if shown := [f"{full_id} {amounts[full_id]:,}" for full_id in largest if amounts[full_id]]:
            yield f"{title}: {', '.join(shown)}."
    warnings = [one for one in check_files(files).raw_warnings if one.zone == zone]
    yield from CheckReport(files, raw_warnings=warnings).warning_lines()


def _rewards(files: WorldFiles, zone: str) -> dict[str, Mapping[str, int]]:
    """Return what each of a zone's definitions pays or is worth, under the review's headings."""
    tables, base = files.zones[zone].tables, files.catalog.base
    creatures = [creature_type(*entry, base) for entry in tables["creatures"].items()]
    items = [item_type(*entry, base) for entry in tables["items"].items()]
    rewards = {quest_id: quest.reward for quest_id, quest in tables["quests"].items()}
    return {
        "Most experience for a kill": {kind.id: kind.experience for kind in creatures},
        "Most coins for a kill": {kind.id: kind.coins.high for kind in creatures},
        "Most experience for a quest": {key: one.experience for key, one in rewards.items()},
        "Most coins for a quest": {key: one.coins for key, one in rewards.items()},
        "Most coins in a container": {
            f"spawn {key}": spawn.coins.high
            for key, spawn in files.zones[zone].numbered_spawns.items()
            if spawn.coins
        },
        "Most valuable items": {kind.id: kind.value for kind in items},
    }
