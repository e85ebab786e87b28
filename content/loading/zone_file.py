"""Parses and validates one zone's file."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, reduce
from operator import getitem
from typing import Any

from content.catalog.catalog import Catalog, is_in_copy, published_id
from content.loading.document import Document, validate_with_kinds
from content.loading.field_shapes import record_shape
from content.loading.references import ids_in, rewrite
from content.loading.yaml_errors import BYTE_ORDER_MARK, encoding_of
from content.schema.sections import FALLBACK_SECTIONS, ZONE_SECTIONS
from content.schema.values import BASE_ZONE, fold
from content.schema.zone import Spawn, Zone, ZoneHeading

FileVersions = tuple[object, ...]

_SAYS_DRAFT = re.compile(r"""^["']?draft["']?\s*:\s*["']?(?:yes|true|on|y|t|1)\b""", re.I | re.M)


class ZoneFile:
    """One zone's file, validated as far as is possible without looking at other files."""

    def __init__(self, zone: str, file: str, source: bytes) -> None:
        self.id = zone
        self.version = object()
        """A token for this version of the file, which others can keep without keeping the file."""
        self.checked_against: FileVersions | None = None
        """The versions of the other files against which its references last passed the check."""
        self.document = document = Document(file, source, record_shape(Zone))
        self.zone: Zone | None = None
        self.ids: dict[str, Collection[str] | None] = {}
        for section in ZONE_SECTIONS:
            ids = ids_in(document.tree, section)
            self.ids[section] = None if ids is None else dict.fromkeys(ids)
        if document.tree is not None:
            if is_in_copy(zone):
                self._point_to_copy(document.tree)
            self._point_to_base()
            self.zone, errors = validate_with_kinds(Zone, document.tree, zone, document.malformed)
            document.errors += (document.error_at(*error) for error in errors)
            document.tree = {}

    def _point_to_copy(self, tree: Any) -> None:
        """Make a working copy a draft, in which even the zone's full ids mean the copy's own."""
        tree["draft"] = "yes"
        prefix = re.compile(rf"(?<![\w/-]){re.escape(published_id(self.id))}/", re.IGNORECASE)
        for index, mention in enumerate(self.document.mentions):
            if mention.kind in ZONE_SECTIONS and prefix.match(mention.text):
                self.document.mentions[index] = mention._replace(text=prefix.sub("", mention.text))
                with suppress(LookupError, TypeError):
                    rewrite(tree, mention, prefix.sub("", reduce(getitem, mention.location, tree)))

    def _point_to_base(self) -> None:
        """Prefix `base/` to each bare id that the zone does not define and the base may."""
        for mention in self.document.mentions:
            if mention.kind in FALLBACK_SECTIONS and mention.form == "value":
                own = fold(mention.text)
                if "/" not in own and own not in (self.ids[mention.kind] or ()):
                    # A mention under a repeated key is not in the tree, and is an error already.
                    with suppress(LookupError, TypeError):
                        rewrite(self.document.tree, mention, f"{BASE_ZONE}/{own}")

    @cached_property
    def is_draft(self) -> bool:
        """Return whether the zone is a draft, searching the raw text if the file has errors."""
        if self.zone:
            return self.zone.draft
        if is_in_copy(self.id):
            return True
        source = self.document.source
        text = source.decode(encoding_of(source), "replace").removeprefix(BYTE_ORDER_MARK)
        return _SAYS_DRAFT.search(text) is not None

    @cached_property
    def referenced_zones(self) -> list[str]:
        """Return the ids of the zones that this file refers to."""
        named = {one.text.rpartition("/")[0] for one in self.document.mentions if "/" in one.text}
        return sorted({*map(fold, named)})

    @cached_property
    def heading(self) -> ZoneHeading:
        fields = {field: getattr(self.zone, field) for field in ZoneHeading.model_fields}
        return ZoneHeading.model_construct(**fields)

    @cached_property
    def tables(self) -> dict[str, dict[str, Any]]:
        """Return the definitions of each section, by full id."""
        return {section: by_full_id(self.id, self.zone, section) for section in ZONE_SECTIONS}

    @cached_property
    def numbered_spawns(self) -> dict[str, Spawn]:
        """Return the spawns by ids such as `cellar/2`, which is the second in the file."""
        spawns = self.zone.spawns if self.zone else ()
        return {f"{self.id}/{number}": spawn for number, spawn in enumerate(spawns, 1)}

    @cached_property
    def spawns_by_room(self) -> dict[str, tuple[Spawn, ...]]:
        spawns: dict[str, list[Spawn]] = {}
        for spawn in self.numbered_spawns.values():
            spawns.setdefault(spawn.room, []).append(spawn)
        return {room: tuple(found) for room, found in spawns.items()}


def by_full_id(zone: str, home: object, section: str) -> dict[str, Any]:
    """Return one section of a zone or of the base, with its keys made into full ids."""
    return {f"{zone}/{own}": definition for own, definition in getattr(home, section).items()}


def narrowed(catalog: Catalog, files: Collection[ZoneFile]) -> Catalog:
    """Return a catalog with only the definitions, and the rooms' spawns, that these files name."""
    tables: dict[str, Any] = {}
    for section in (*ZONE_SECTIONS, "spawns"):
        whole = getattr(catalog, section)
        own = (
            file.spawns_by_room if section == "spawns" else file.tables[section] for file in files
        )
        tables[section] = {key: whole[key] for table in own for key in table if key in whole}
    return replace(catalog, **tables)
