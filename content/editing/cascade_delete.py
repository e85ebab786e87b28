"""Finds what must be removed along with a definition, so that nothing still refers to it."""

from collections import Counter
from collections.abc import Iterator

from content.editing.operations import Delete, Kind, Operation, Unset
from content.loading.loader import WorldFiles
from content.loading.normalizer import Location
from content.loading.zone_file import ZoneFile
from content.schema.sections import ZONE_SECTIONS, singular
from content.schema.values import fold
from content.text.errors import EditRefused

_NEEDED_BY_A_QUEST = ("giver", "receiver", "goals", "requires")


def cascade_delete(files: WorldFiles, kind: Kind, full_id: str) -> Iterator[Operation]:
    """Yield the operations that remove every reference to a definition."""
    section, (zone, _, own) = f"{kind}s", full_id.partition("/")
    for file in files.zones.values():
        if file.id != zone and zone not in file.referenced_zones:
            continue
        names = (full_id, own) if file.id == zone else (full_id,)
        found = [
            _with_owner(file, mention.location)
            for mention in file.document.mentions
            if mention.kind == section and fold(mention.text) in names
            if not (file.id == zone and mention.location[:2] == (section, own))
        ]
        removed = _with_emptied_entries(file, {_dependent_part(file, at, full_id) for at in found})
        outermost = [at for at in removed if not any(at[:n] in removed for n in range(len(at)))]
        # Remove from the end, so that the earlier list positions stay valid.
        yield from (_removal(file.id, at) for at in sorted(outermost, reverse=True))


def _with_owner(file: ZoneFile, at: Location) -> Location:
    """Put the zone before the location of its own field, as if it were any other definition."""
    return at if at[0] == "spawns" or at[0] in ZONE_SECTIONS else ("zones", file.id, *at)


def _dependent_part(file: ZoneFile, at: Location, full_id: str) -> Location:
    """Return the smallest part of the file that makes no sense without the id at this location."""
    match at:
        case ("spawns", _, "creature" | "item" | "room"):
            return at[:2]
        case (_, _, "exits", _, "to") | (_, _, "variants", *_):
            return at[:4]
        case (_, _, "reactions", _, "do", _, action, *_) if action != "take":
            return at[:6]
        case (_, _, "reactions", *_):
            # Without its condition or its price, the rest would happen more freely.
            return at[:4]
        case ("quests", _, "goals", _, "room"):
            return at
        case ("quests", quest, field, *_) if field in _NEEDED_BY_A_QUEST:
            raise EditRefused(
                f"The quest `{file.id}/{quest}` has `{full_id}` in its `{field}`. "
                "Change or erase the quest first."
            )
        case ("expeditions", expedition, field, *_):
            raise EditRefused(
                f"The expedition `{file.id}/{expedition}` has `{full_id}` in its `{field}`. "
                "Change or erase the expedition first."
            )
    return at


def _with_emptied_entries(file: ZoneFile, removed: set[Location]) -> set[Location]:
    """Add each loot line that loses its last item, and each reaction that loses its last step."""
    emptied = set()
    for holder, count in Counter(at[:-1] for at in removed if isinstance(at[-1], int)).items():
        if holder[-1] in ("item", "do"):
            section, own, field, index = holder[:4]
            owner: object = file.heading
            if section == "spawns":
                owner = file.numbered_spawns[f"{file.id}/{int(own) + 1}"]
            elif section != "zones":
                owner = file.tables[str(section)][f"{file.id}/{own}"]
            if count == len(getattr(getattr(owner, str(field))[index], str(holder[-1]))):
                emptied.add(holder[:4])
    return removed | emptied


def _removal(zone: str, at: Location) -> Operation:
    section, *steps = (step if isinstance(step, str) else str(step + 1) for step in at)
    full_id = zone if section == "zones" else f"{zone}/{steps[0]}"
    path = ".".join(steps[1:])
    return Unset(singular(section), full_id, path) if path else Delete("spawn", full_id)
