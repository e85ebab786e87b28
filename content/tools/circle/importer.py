"""Runs a whole import: reads the source, converts it, and writes the new world.

Everything is converted before anything is written, and a failed write removes what it wrote.
"""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from content.loading.loader import load_base
from content.loading.world_folder import is_missing_or_empty
from content.schema.world_heading import DEFAULT_BASE, BaseName
from content.tools.circle.creatures import (
    attacks_on_sight,
    convert_mob,
    shop_stock,
    standing_position,
)
from content.tools.circle.doors import Doors
from content.tools.circle.entrances import choose_start, find_entrances
from content.tools.circle.folder_reader import Step, Track, read_source
from content.tools.circle.id_index import Entry, IdIndex
from content.tools.circle.items import convert_object
from content.tools.circle.report import ImportReport
from content.tools.circle.resets import ResetResults
from content.tools.circle.rooms import convert_room
from content.tools.circle.scanner import ImportFailed
from content.tools.circle.scripts import convert_scripts
from content.tools.circle.source_records import CircleWorld, CircleZone
from content.tools.circle.spawns import convert_loot, convert_spawns, obtainable
from content.tools.circle.zone_writer import Fields, written, zone_file

SUMMARY_FILE = "import-summary.txt"


def _untracked(steps: list[Step], description: str) -> Iterable[Step]:
    return steps


def import_circle(
    source: Path,
    destination: Path,
    track: Track[Any] = _untracked,
    base_name: BaseName = DEFAULT_BASE,
) -> ImportReport:
    """Import a CircleMUD folder as a new world and return the report, or raise ImportFailed.

    `track` is given each stage's steps and name, and yields the steps while it shows progress.
    """
    report = ImportReport()
    try:
        if not is_missing_or_empty(destination):
            raise ImportFailed(f"{destination} already exists. Name a new folder.")
        files = _convert(read_source(source, report, track), report, track, base_name)
        _write(destination, {SUMMARY_FILE: report.summary(in_full=True) + "\n", **files})
    except OSError as error:
        raise ImportFailed(f"{error.filename or destination}: {error.strerror}") from error
    return report


def _heading(entry: Entry, zone: CircleZone | None, entrance: str | None) -> Fields:
    builders = entry.cleaner.line(zone.builders) if zone else ""
    levels = None
    if zone and zone.levels and max(0, zone.levels[0]) <= zone.levels[1] != 0:
        low, high = (entry.cleaner.level(max(1, level)) for level in zone.levels)
        levels = f"{low}-{high}"
    return {
        "name": entry.name,
        "credits": None if builders.lower().rstrip(".") in ("none", "<none!>") else builders,
        "levels": levels,
        "entrance": entrance,
    }


def _convert(
    source: CircleWorld, report: ImportReport, track: Track[Any], base_name: BaseName
) -> dict[str, str]:
    """Return the text of each file. world.yaml is last, so a partial import is not a world."""
    base, id_index, resets = (
        load_base(base_name),
        IdIndex(source, report),
        ResetResults(source, report),
    )
    stock, standing = shop_stock(source, report), standing_position(source)
    spawns, loot = convert_spawns(resets, id_index, stock), convert_loot(resets, id_index)
    doors = Doors(source, id_index, resets, obtainable(resets, stock))
    start = choose_start(source, id_index)
    dangerous = {
        one.room
        for one in resets.placed
        if one.kind == "creature" and attacks_on_sight(source.mobs[one.load.vnum], standing)
    }
    entrances = find_entrances(source, id_index, doors, start, dangerous)
    sections: defaultdict[str, dict[str, dict[str, Fields]]]
    sections = defaultdict(lambda: {"rooms": {}, "creatures": {}, "items": {}})
    for vnum, entry in track(list(id_index.rooms.items()), "Converting rooms"):
        room = source.rooms[vnum]
        fields = convert_room(room, id_index, doors, vnum in entrances.waypoints)
        fields["reactions"] = convert_scripts(room.scripts, "room", entry, source)
        sections[entry.zone]["rooms"][entry.id] = fields
    for vnum, entry in track(list(id_index.creatures.items()), "Converting mobs"):
        mob = source.mobs[vnum]
        fields = convert_mob(mob, id_index, stock.get(vnum), standing, base) | {
            "loot": loot.get(vnum)
        }
        fields["reactions"] = convert_scripts(mob.scripts, "mob", entry, source, mob.sex)
        sections[entry.zone]["creatures"][entry.id] = fields
    for vnum, entry in track(list(id_index.items.items()), "Converting objects"):
        thing = source.objects[vnum]
        fields = convert_object(thing, id_index, base)
        fields["reactions"] = convert_scripts(thing.scripts, "object", entry, source)
        sections[entry.zone]["items"][entry.id] = fields
    files = {}
    for vnum, entry in track(list(id_index.zones.items()), "Writing zones"):
        way_in = entrances.by_zone.get(entry.id)
        entrance = None if way_in is None else id_index.rooms[way_in].id
        heading = _heading(entry, source.zones.get(vnum), entrance)
        text = zone_file(heading, sections[entry.id], spawns.get(entry.id, []))
        files[f"zones/{entry.id}.yaml"] = text
    report.start = id_index.rooms[start].id_in_zone(None)
    report.imported = {
        "zones": len(id_index.zones),
        "rooms": len(id_index.rooms),
        "rooms that can be reached, locks aside": len(entrances.reached),
        "sides of doors": doors.sides_converted,
        "creatures": len(id_index.creatures),
        "items": len(id_index.items),
        "spawns": sum(map(len, spawns.values())),
        "shops": len(stock),
    }
    named_base = None if base_name == DEFAULT_BASE else base_name
    world: dict[str, object] = {"name": "Imported World", "base": named_base, "start": report.start}
    return files | {"world.yaml": written(world)}


def _write(destination: Path, files: dict[str, str]) -> None:
    zones = destination / "zones"
    with ExitStack() as undo:
        for folder in (*reversed(zones.parents), zones):
            if not folder.is_dir():
                folder.mkdir()
                undo.callback(folder.rmdir)
        for name, text in files.items():
            path = destination / name
            with path.open("x", encoding="utf-8", newline="\n") as file:
                undo.callback(path.unlink)
                file.write(text)
        undo.pop_all()
