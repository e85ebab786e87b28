"""Describes what publishing a working copy or a draft would do, for the admin who decides."""

from collections.abc import Iterator, Sequence

from combat.record import Record
from content.catalog.catalog import Catalog, zone_of
from content.catalog.defaults import creature_type, item_type
from content.checks import ContentWarning, definition_warning
from content.checks.checker import CheckReport, check_files, new_warnings
from content.editing.file_buffer import FileBuffer
from content.editing.merging import Change, changes_between
from content.editing.working_copies import ReviewNote
from content.loading.document import definition_at, dotted
from content.loading.draft_exits import mentions_of_other_zones, zone_named
from content.loading.interrupted_edit import digest
from content.loading.loader import WorldFiles
from content.loading.zone_file import ZoneFile
from content.schema.sections import ZONE_SECTIONS, singular
from content.schema.values import fold
from content.schema.zone import Spawn
from content.text.errors import Fault

_SOURCES_OF_ITEMS = {"loot", "give", "reward", "rewards", "sells", "spawns"}


class Reward(Record, frozen=True):
    """An amount that players can gain, and that publishing would add or change."""

    title: str
    id: str
    before: int
    after: int


class Reference(Record, frozen=True):
    """A field that names a definition in another zone."""

    kind: str
    id: str
    path: str
    named_kind: str
    named_id: str


class Review(Record, frozen=True):
    """All that publishing a zone's work would do. Its ids are those of the published zone."""

    zone: str
    revision: str
    """Changes whenever the work or the open zone does. Publishing needs the current one."""
    is_draft: bool
    changes: Sequence[Change]
    errors: Sequence[Fault] = ()
    """Why the world would not load. With any, the fields from `warnings` on are left empty."""
    conflicts: Sequence[Change] = ()
    """What the open zone (`before`) and the copy (`after`) have both changed, differently."""
    changed_meanwhile: Sequence[Change] = ()
    """What has changed in the open zone since it was copied. Publishing keeps it."""
    note: ReviewNote | None = None
    warnings: Sequence[Fault] = ()
    rewards: Sequence[Reward] = ()
    """Largest first under each title."""
    references: Sequence[Reference] = ()
    """The new ways in which the zone names others, and in which others lead into it."""
    creatures: Sequence[str] = ()
    """The creatures whose fights may have changed."""


def review_of(running: WorldFiles, published: WorldFiles, zone: str) -> Review:
    """Compare a zone as players have it with the zone in the files that publishing would leave."""
    after = published.zones[zone]
    before = None if zone in running.drafts else running.zones[zone]
    revision = digest(running.zones[zone].document.source + after.document.source)[:16]
    changes = changes_between(zone, _tree(before), _tree(after))
    review = Review(zone, revision, before is None, changes)
    if errors := check_files(published).errors:
        return review._replace(errors=published.faults(errors))
    warnings = [*new_warnings(running, published).raw_warnings, *_undescribed(after, changes)]
    if before is None:
        warnings += (one for one in check_files(published).raw_warnings if one.zone == zone)
    report = CheckReport(published, raw_warnings=list(dict.fromkeys(warnings)))
    paid = _amounts(running.catalog, before) if before else {}
    rewards = [
        Reward(title, key, earlier, amount)
        for title, amounts in _amounts(published.catalog, after).items()
        for key, amount in sorted(amounts.items(), key=lambda entry: -entry[1])
        if amount != (earlier := paid.get(title, {}).get(key, 0))
    ]
    known = set(_references(running, before)) if before else set()
    return review._replace(
        warnings=published.faults(report.warnings),
        rewards=rewards,
        references=[one for one in _references(published, after) if one not in known],
        creatures=_changed_creatures(before, after),
    )


def _tree(file: ZoneFile | None) -> object:
    return FileBuffer(file.document.file, file.document.source).document.tree if file else {}


def _undescribed(file: ZoneFile, changes: Sequence[Change]) -> Iterator[ContentWarning]:
    changed = {change.id for change in changes if change.kind == "room"}
    for room_id, room in file.tables["rooms"].items():
        if room_id in changed and not room.description:
            message = f"the room `{room_id}` has no description"
            yield definition_warning("rooms with no description", message, "rooms", room_id)


def _amounts(catalog: Catalog, file: ZoneFile) -> dict[str, dict[str, int]]:
    """Return what each of a zone's definitions pays or is worth, under the review's titles."""
    base, tables = catalog.base, file.tables
    creatures = [creature_type(*entry, base) for entry in tables["creatures"].items()]
    rewards = {quest_id: quest.reward for quest_id, quest in tables["quests"].items()}
    sources: dict[str, str] = {}
    for mention in file.document.mentions:
        if mention.kind == "items" and _SOURCES_OF_ITEMS.intersection(mention.location):
            item = f"{zone_named(mention, file.id)}/{fold(mention.text.rpartition('/')[2])}"
            kind, owner, _ = definition_at(file.id, dotted(mention.location))
            sources[f"{item} from {'a spawn' if kind == 'spawn' else owner}"] = item
    items = {item: item for item in tables["items"] if item not in sources.values()} | sources
    return {
        "Experience for a kill": {kind.id: kind.experience for kind in creatures},
        "Coins for a kill": {kind.id: kind.coins.high for kind in creatures},
        "Experience for a quest": {key: one.experience for key, one in rewards.items()},
        "Coins for a quest": {key: one.coins for key, one in rewards.items()},
        "Coins in a container": {
            f"{spawn.item} in {spawn.room}": _most_coins(spawn)
            for spawn in sorted(file.numbered_spawns.values(), key=_most_coins)
            if spawn.coins
        },
        "Value of an item": {
            label: item_type(item, catalog.items[item], base).value
            for label, item in items.items()
            if item in catalog.items
        },
    }


def _most_coins(spawn: Spawn) -> int:
    return spawn.coins.high if spawn.coins else 0


def _references(files: WorldFiles, file: ZoneFile) -> Iterator[Reference]:
    """Yield the zone's references to other zones, and then the open zones' references to it."""
    naming = (one for one in files.zones.values() if file.id in one.referenced_zones)
    for source in (file, *(one for one in naming if one is not file and not one.is_draft)):
        for mention in mentions_of_other_zones(source):
            if source is file or zone_of(fold(mention.text)) == file.id:
                field = definition_at(source.id, dotted(mention.location))
                yield Reference(*field, singular(mention.kind), fold(mention.text))


def _changed_creatures(before: ZoneFile | None, after: ZoneFile) -> list[str]:
    """Return the creatures that are changed, or whose moves, company or rule system is."""
    creatures = after.tables["creatures"]
    if before is None or before.heading.rules != after.heading.rules:
        return list(creatures)
    changed = {
        key
        for section in ZONE_SECTIONS
        for key, definition in after.tables[section].items()
        if section != "rooms" and definition != before.tables[section].get(key)
    }
    for room, spawns in after.spawns_by_room.items():
        if spawns != before.spawns_by_room.get(room):
            changed.update(spawn.creature for spawn in spawns if spawn.creature)
    return [
        key
        for key, creature in creatures.items()
        if key in changed
        or any(move in changed or f"{after.id}/{move}" in changed for move in creature.all_moves)
    ]
