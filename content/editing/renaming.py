"""Works out the new text of every file that a rename changes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from content.catalog.catalog import is_in_copy, published_id, zone_of
from content.editing.file_buffer import FileBuffer
from content.editing.yaml_renamer import NewSpelling, SharedAnchor, YamlRenamer
from content.loading.document import Document
from content.loading.loader import WorldFiles
from content.loading.yaml_reader import EMPTY_WORDS
from content.schema.sections import FALLBACK_SECTIONS, singular
from content.schema.values import BASE_ZONE, fold
from content.text.errors import EditRefused, quoted

_PLAIN_ID = re.compile(r"\w[\w-]*")
_COMMENT = "# Players' stored items and progress depend on this list. Keep it."


@dataclass
class FileRenamer:
    """Renames one definition within its zone. `old` and `new` are ids without the zone."""

    files: WorldFiles
    section: str
    zone: str
    old: str
    new: str

    def edited(self) -> dict[str, bytes]:
        """Return the new content of each file that changes, or raise EditRefused."""
        self._check()
        return dict(self._edited_files())

    def _check(self) -> None:
        table, kind = getattr(self.files.catalog, self.section), singular(self.section)
        if self.zone == BASE_ZONE:
            raise EditRefused(f"That {kind} is the base's. Copy it into a zone under a new id.")
        if f"{self.zone}/{self.old}" not in table:
            raise EditRefused(f"There is no {kind} {quoted(f'{self.zone}/{self.old}')}.")
        if not _PLAIN_ID.fullmatch(self.new) or self.new in EMPTY_WORDS:
            raise EditRefused(f"{quoted(self.new)} will not do; use letters, digits and hyphens.")
        # Some bare ids mean the base's, so the zone's would take over its references.
        for home in (self.zone, BASE_ZONE) if self.section in FALLBACK_SECTIONS else (self.zone,):
            if f"{home}/{self.new}" in table:
                raise EditRefused(f"The {kind} `{home}/{self.new}` already exists.")

    def _edited_files(self) -> Iterator[tuple[str, bytes]]:
        home = self.files.zones[self.zone].document
        yield home.file, self._with_record(home, self._renamed(home, self._in_own_zone))
        others: list[tuple[Document, NewSpelling]] = [
            (file.document, self._in_other_zone)
            for file in self.files.zones.values()
            if file.id != self.zone and self.zone in file.referenced_zones
        ]
        if self.files.world_file and not is_in_copy(self.zone):
            others.append((self.files.world_file.document, self._in_world_file))
        for document, spelling in others:
            mentions = (one for one in document.mentions if one.kind == self.section)
            if any(spelling(fold(one.text), one.form == "word") for one in mentions):
                yield document.file, self._renamed(document, spelling)

    def _renamed(self, document: Document, spelling: NewSpelling) -> bytes:
        is_home = document is self.files.zones[self.zone].document
        defined = (self.old, self.new) if is_home else None
        try:
            renamer = YamlRenamer(document.text, self.section, spelling, defined)
            return document.encoded(renamer.renamed(document.shape))
        except SharedAnchor as shared:
            raise EditRefused(
                f"{document.file}:{shared.line}: this anchor stands for `{self.old}` and for "
                "something else too. Write one of them out, `reload`, and try again."
            ) from None

    def _with_record(self, document: Document, source: bytes) -> bytes:
        """Add the rename to the zone's `renamed`, with a comment above the list when it is new."""
        buffer = FileBuffer(document.file, source)
        count = len(buffer.get(("renamed",)) or ())
        record = {"kind": singular(self.section), "from": self.old, "to": self.new}
        buffer.put(("renamed", count), record)
        if count:
            return buffer.document.source
        heading = re.compile(r"^(?=renamed:.*?(\r?\n))", re.MULTILINE)
        return document.encoded(heading.sub(rf"{_COMMENT}\1", buffer.document.text, count=1))

    def _in_other_zone(self, written: str, is_word: bool) -> str | None:
        zone, _, own = map(fold, written.rpartition("/"))
        home = published_id(self.zone)
        return f"{home}/{self.new}" if (zone, own) == (home, self.old) else None

    def _in_own_zone(self, written: str, is_word: bool) -> str | None:
        return self.new if written == self.old else self._in_other_zone(written, is_word)

    def _in_world_file(self, written: str, is_word: bool) -> str | None:
        """Respell an id in world.yaml, where a bare one must be in just one open zone."""
        catalog = self.files.catalog
        if is_word or written not in (self.old, self.new) or catalog.is_draft(self.zone):
            return self._in_other_zone(written, is_word)
        meant = self._open_ids(written)
        if not meant or zone_of(meant[-1]) == BASE_ZONE:
            return None
        if written == self.new:
            return meant[0]
        return f"{self.zone}/{self.new}" if self._open_ids(self.new) else self.new

    def _open_ids(self, bare: str) -> list[str]:
        catalog = self.files.catalog
        found = catalog.ids_matching(self.section, bare)
        return [full_id for full_id in found if not catalog.is_draft(full_id)]
