"""Reloading without stalling play.

A worker process calls `find_changes`, which does all the reading and comparing. The server feeds
the result to a `CatalogSwap`, which builds the next Catalog in steps of a few milliseconds and
leaves the running one untouched. Whatever did not change stays the same object.
"""

import gc
import pickle
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import filterfalse
from pathlib import Path
from typing import Any, NamedTuple

from content.catalog.catalog import Catalog, zone_of
from content.editing.draft_review import review_wanted
from content.editing.permissions import BUILDER, Authority, check_permitted
from content.loading.file_cache import PackedSources, worker_files
from content.loading.garbage_collector import collector_paused
from content.loading.loader import EMPTY_DRAFT, WorldFiles
from content.schema.base import Base
from content.schema.sections import ZONE_SECTIONS
from content.schema.world_heading import WorldHeading
from content.text.errors import BrokenWorld, ContentError
from content.text.phrases import counted

KINDS = ("zones", *ZONE_SECTIONS, "spawns")
"""The Catalog's tables. Spawns go by the room that they fill."""

DEFINITIONS_PER_CHUNK = 50
MOST_CHUNKS_COLLECTED = 60
MOST_IDS_NAMED = 5
MOST_FAULTS_SENT = 200
MOST_FAULTS_OF_DRAFTS = 10


class Difference(NamedTuple):
    kind: str
    verb: str
    """Added, changed or removed."""
    total: int
    examples: tuple[str, ...]

    def __str__(self) -> str:
        things = counted(self.total, self.kind.removesuffix("s"))
        if self.kind == "spawns":
            things = f"the spawns of {counted(self.total, 'room')}"
        more = ", ..." if self.total > len(self.examples) else ""
        return f"{self.verb.capitalize()} {things}: {', '.join(self.examples)}{more}"


@dataclass(frozen=True)
class CatalogChanges:
    errors: Sequence[ContentError] = ()
    """The first few of `fault_count`. If there are any, there is nothing to apply."""
    error_count: int = 0
    differences: Sequence[Difference] = ()
    withdrawn: Sequence[tuple[str, str]] = ()
    """The kind and id of each item, quest and room that is removed, or is shut away in a draft."""
    warnings: Sequence[str] = ()
    """Those that an edit has caused, or why a reload has passed over a draft."""
    review: tuple[str, ...] = ()
    """What an admin must read first. If there is any, there is nothing to apply yet."""
    wholes: dict[str, bytes] = field(default_factory=dict, repr=False)
    """The pickled `heading` and `base`, where they changed."""
    chunks: Sequence[bytes] = field(default=(), repr=False)
    sources: dict[str, bytes | None] = field(default_factory=dict, repr=False)
    """The files that changed, packed; None for one that is gone."""
    basis: dict[str, bytes] = field(default_factory=dict, repr=False)

    def lines(self, most_faults: int = MOST_FAULTS_SENT) -> list[str]:
        """What to tell the builder."""
        if shown := self.errors[:most_faults]:
            unshown = self.error_count - len(shown)
            rest = f"...and {unshown:,} more; `losttrail check` lists them all."
            return [*map(str, shown), *([rest] if unshown else [])]
        wholes = {"heading": "Changed the world's settings.", "base": "Changed the base."}
        told = [*(wholes[name] for name in self.wholes), *map(str, self.differences)]
        return told or ["Nothing has changed."]


def find_changes(
    folder: Path, running: PackedSources, authority: Authority = BUILDER
) -> CatalogChanges:
    """For a worker process: how the folder differs from what the server runs."""
    with collector_paused():
        before = worker_files.running(running)
        try:
            after, notes = files_to_reload(folder, before, authority)
        except BrokenWorld as broken:
            return CatalogChanges(broken.errors[:MOST_FAULTS_SENT], len(broken.errors))
        return replace(permitted_changes(before, after, authority), warnings=notes)


def files_to_reload(
    folder: Path, running: WorldFiles, authority: Authority
) -> tuple[WorldFiles, list[str]]:
    """The folder, but for what is not this builder's to reload and for drafts with faults.

    Raises BrokenWorld. The lines say what was passed over.
    """
    files, notes = worker_files.in_folder(folder), list[str]()
    if authority.zones is not None:
        notes += (
            f"{zone} is open, so it is not yours to reload."
            for zone in sorted((authority.zones & running.zones.keys()) - running.drafts)
        )
        drafts = authority.zones & running.drafts
        own = (file.document for zone, file in files.zones.items() if zone in drafts)
        files = worker_files.of_sources(running.sources | {one.file: one.source for one in own})
    if not authority.is_admin and (opened := (running.drafts - files.drafts) & {*files.zones}):
        notes += (
            f"{zone} stays as it was: only an admin opens a draft." for zone in sorted(opened)
        )
        held = {files.zones[zone].document.file: running.zones[zone].document for zone in opened}
        files = worker_files.of_sources(files.sources | {key: held[key].source for key in held})
    files, faults = files.without_broken_drafts(running)
    notes += map(str, faults[:MOST_FAULTS_OF_DRAFTS])
    for file in dict.fromkeys(fault.file for fault in faults):
        outcome = "is empty for now" if files.sources[file] == EMPTY_DRAFT else "stays as it was"
        notes.append(f"The draft {file} has errors, and {outcome}.")
    return files, notes


def permitted_changes(
    before: WorldFiles, after: WorldFiles, authority: Authority
) -> CatalogChanges:
    """Raises EditRefused."""
    if review := review_wanted(before, after, authority):
        return CatalogChanges(review=review)
    check_permitted(before, after, authority)
    return compare(before.catalog, after.catalog)


def _basis(packed: PackedSources) -> dict[str, bytes]:
    """Tells one state of the files from another: a zlib stream ends with its text's checksum."""
    return {file: source[-8:] for file, source in packed.items()}


def _changed(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    """The new values, with None for those that are gone."""
    return {
        key: value
        for key, value in new.items()
        if (was := old.get(key)) is not value and not _same(was, value)
    } | dict.fromkeys(filterfalse(new.__contains__, old))


def _same(old: Any, new: Any) -> bool:
    # Lessons, races and callings are offered in their order, which `==` on dicts overlooks.
    return bool(old == new) and _offered(old) == _offered(new)


def _offered(part: object) -> list[str]:
    if isinstance(part, Base):
        return [*part.races, *part.callings]
    return [*part.lessons] if isinstance(part, WorldHeading) else []


def _withdrawn(before: Catalog, after: Catalog) -> list[tuple[str, str]]:
    closed = after.drafts - before.drafts
    found = []
    for kind in ("item", "quest", "room"):
        old, new = getattr(before, f"{kind}s"), getattr(after, f"{kind}s")
        gone = old.keys() - new.keys()
        if closed:
            gone |= {key for key in old if zone_of(key) in closed}
        found += [(kind, key) for key in sorted(gone)]
    return found


def compare(before: Catalog, after: Catalog) -> CatalogChanges:
    differences, chunks = [], []
    for kind in KINDS:
        old = getattr(before, kind)
        changed = list(_changed(old, getattr(after, kind)).items())
        by_verb: dict[str, list[str]] = {"added": [], "changed": [], "removed": []}
        for key, value in changed:
            by_verb["removed" if value is None else "changed" if key in old else "added"] += [key]
        differences += [
            Difference(kind, verb, len(ids), tuple(ids[:MOST_IDS_NAMED]))
            for verb, ids in by_verb.items()
            if ids
        ]
        for start in range(0, len(changed), DEFINITIONS_PER_CHUNK):
            chunk = kind, changed[start : start + DEFINITIONS_PER_CHUNK]
            chunks.append(zlib.compress(pickle.dumps(chunk), 1))
    return CatalogChanges(
        differences=differences,
        withdrawn=_withdrawn(before, after),
        wholes={
            name: pickle.dumps(getattr(after, name))
            for name in ("heading", "base")
            if not _same(getattr(before, name), getattr(after, name))
        },
        chunks=chunks,
        sources=_changed(before.packed_sources, after.packed_sources),
        basis=_basis(before.packed_sources),
    )


class CatalogSwap:
    """In the server: run `build`, swap `catalog` in, then run `release`, pausing at each step."""

    def __init__(self, running: Catalog, changes: CatalogChanges) -> None:
        if changes.errors or changes.basis != _basis(running.packed_sources):
            raise ValueError("these changes were not found for this catalog")
        self.catalog = running
        """The next catalog, once `build` has ended."""
        self.changed: dict[str, list[str]] = {kind: [] for kind in KINDS}
        """The ids that were added or changed."""
        self.removed: dict[str, list[str]] = {kind: [] for kind in KINDS}
        self._changes = changes
        self._retired: list[Any] = []

    def build(self) -> Iterator[None]:
        parts: dict[str, Any] = {}
        for name, pickled in self._changes.wholes.items():
            parts[name] = pickle.loads(pickled)
            yield
        for chunk in self._changes.chunks:
            kind, changed = pickle.loads(zlib.decompress(chunk))
            if kind not in parts:
                parts[kind] = getattr(self.catalog, kind).copy()
                yield
            table = parts[kind]
            for key, value in changed:
                self._retired.append(table.get(key))
                if value is None:
                    del table[key]
                    self.removed[kind].append(key)
                else:
                    table[key] = value
                    self.changed[kind].append(key)
            if len(self._changes.chunks) > MOST_CHUNKS_COLLECTED:
                # A full collection would walk all the new definitions in one long pause.
                # They hold no cycles, so they are still freed when they are replaced.
                gc.freeze()
            yield
        sources = self.catalog.packed_sources | self._changes.sources
        kept = {file: source for file, source in sources.items() if source is not None}
        self.catalog = replace(self.catalog, **parts, packed_sources=kept)

    def release(self) -> Iterator[None]:
        """Frees the old definitions little by little; all at once they could stall a tick."""
        while self._retired:
            del self._retired[-10 * DEFINITIONS_PER_CHUNK :]
            yield
