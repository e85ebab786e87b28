"""One zone's file, read and validated."""

import re
from collections.abc import Collection
from contextlib import suppress
from functools import cached_property
from typing import Any

from content.loading.document import Document, validate
from content.loading.field_shapes import record_shape
from content.loading.references import ids_in, rewrite
from content.loading.yaml_errors import BYTE_ORDER_MARK, encoding_of
from content.schema.sections import FALLBACK_SECTIONS, ZONE_SECTIONS
from content.schema.values import BASE_ZONE, fold
from content.schema.zone import Spawn, Zone, ZoneHeading

Stamps = tuple[object, ...]

_SAYS_DRAFT = re.compile(r"""^["']?draft["']?\s*:\s*["']?(?:yes|true|on|y|t|1)\b""", re.I | re.M)


class ZoneFile:
    """All that can be told of a zone without looking at any other file."""

    def __init__(self, zone: str, file: str, source: bytes) -> None:
        self.id = zone
        self.stamp = object()
        """Stands for this reading of the file, without keeping it alive."""
        self.sound_among: Stamps | None = None
        """The files among which all its references were last found to hold."""
        self.document = document = Document(file, source, record_shape(Zone))
        self.zone: Zone | None = None
        self.ids: dict[str, Collection[str] | None] = {}
        for section in ZONE_SECTIONS:
            ids = ids_in(document.tree, section)
            self.ids[section] = None if ids is None else dict.fromkeys(ids)
        if document.tree is not None:
            self._point_to_base()
            self.zone, flaws = validate(Zone, document.tree, zone, document.misshapen)
            document.errors += (document.fault(*flaw) for flaw in flaws)
            document.tree = {}

    def _point_to_base(self) -> None:
        for mention in self.document.mentions:
            if mention.kind in FALLBACK_SECTIONS and mention.form == "value":
                own = fold(mention.text)
                if "/" not in own and own not in (self.ids[mention.kind] or ()):
                    # A mention under a repeated key cannot be reached, and is a fault already.
                    with suppress(LookupError, TypeError):
                        rewrite(self.document.tree, mention, f"{BASE_ZONE}/{own}")

    @cached_property
    def is_draft(self) -> bool:
        """A file with faults is taken at its word too, so that it can be set aside."""
        if self.zone:
            return self.zone.draft
        source = self.document.source
        text = source.decode(encoding_of(source), "replace").removeprefix(BYTE_ORDER_MARK)
        return _SAYS_DRAFT.search(text) is not None

    @cached_property
    def neighbors(self) -> list[str]:
        """The zones that it names."""
        named = {text.rpartition("/")[0] for _, text, _, _ in self.document.mentions if "/" in text}
        return sorted({*map(fold, named)})

    @cached_property
    def heading(self) -> ZoneHeading:
        fields = {field: getattr(self.zone, field) for field in ZoneHeading.model_fields}
        return ZoneHeading.model_construct(**fields)

    @cached_property
    def tables(self) -> dict[str, dict[str, Any]]:
        """The definitions of each section, by full id."""
        return {section: by_full_id(self.id, self.zone, section) for section in ZONE_SECTIONS}

    @cached_property
    def numbered_spawns(self) -> dict[str, Spawn]:
        """By ids such as `cellar/2`, for the second in the file."""
        spawns = self.zone.spawns if self.zone else ()
        return {f"{self.id}/{number}": spawn for number, spawn in enumerate(spawns, 1)}

    @cached_property
    def spawns_by_room(self) -> dict[str, tuple[Spawn, ...]]:
        spawns: dict[str, list[Spawn]] = {}
        for spawn in self.zone.spawns if self.zone else ():
            spawns.setdefault(spawn.room, []).append(spawn)
        return {room: tuple(found) for room, found in spawns.items()}


def by_full_id(zone: str, home: object, section: str) -> dict[str, Any]:
    return {f"{zone}/{own}": definition for own, definition in getattr(home, section).items()}
