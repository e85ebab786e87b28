"""world.yaml: the world's settings, and what it lays over the shipped base.

Mappings merge key by key, `~` removes an id, and any other value replaces the base's. The shipped
base is sound, so a fault of the merged whole is reported in world.yaml.
"""

from collections.abc import Iterator
from typing import Any

from content.loading.base_files import base_documents, checked_base, load_base, merge_overrides
from content.loading.base_removals import base_without, removal_flaws, removals_in
from content.loading.document import Document, Flaw, validate
from content.loading.field_shapes import record_shape
from content.loading.normalizer import Mention
from content.loading.references import Directory, ids_in, rewrite
from content.schema.base import Base
from content.schema.sections import ZONE_SECTIONS
from content.schema.values import BASE_ZONE
from content.schema.world_heading import WorldHeading
from content.text.errors import ContentError


class WorldFile:
    """Its ids are known at once; it is validated once the zones' ids are too."""

    def __init__(self, file: str, source: bytes) -> None:
        load_base()
        self.stamp = object()
        """Stands for this reading of the file, without keeping it alive."""
        self.document = Document(file, source, record_shape(WorldHeading, Base))
        tree = self.document.tree
        self._removals = [] if tree is None else removals_in(self.document.text)
        for section, own in self._removals:
            if isinstance(definitions := (tree or {}).get(section), dict):
                definitions.pop(own, None)
        self._under = base_without(self._removals)
        self.base_tree: Any = (
            None if tree is None else merge_overrides(self._under, _part(tree, Base))
        )

    def settle(
        self, directory: Directory
    ) -> tuple[WorldHeading | None, Base | None, list[ContentError]]:
        document, tree = self.document, self.document.tree
        if tree is None:
            return None, None, document.errors
        flaws: list[Flaw] = []
        mentions = []
        for mention in document.mentions:
            if (
                mention.kind in ZONE_SECTIONS
                and "/" not in mention.text
                and mention.form == "value"
            ):
                flaws += _spell_out(tree, mention, directory)
            else:
                mentions.append(mention)
        flaws += directory.flaws(mentions, BASE_ZONE)

        heading, found = validate(
            WorldHeading, _part(tree, WorldHeading), BASE_ZONE, document.misshapen
        )
        flaws += found
        base: Base | None = load_base()
        if overrides := _part(tree, Base):
            merged = merge_overrides(self._under, overrides)
            base, found = checked_base(merged, directory, document.misshapen, overrides)
            flaws += found
            removed = list(removal_flaws(self._removals, overrides))
            flaws += removed or _orphaned_by(self._under, overrides, directory)
        return heading, base, [*document.errors, *(document.fault(*flaw) for flaw in flaws)]


def _part(tree: dict[str, Any], model: type) -> dict[str, Any]:
    return {key: value for key, value in tree.items() if key in record_shape(model).fields}


def _spell_out(tree: Any, mention: Mention, directory: Directory) -> list[Flaw]:
    try:
        full_id = directory.full_id(mention.kind, mention.text)
    except LookupError as error:
        return [(mention.location, str(error))]
    rewrite(tree, mention, full_id or mention.text)
    return []


def _orphaned_by(
    under: dict[str, Any], overrides: dict[str, Any], directory: Directory
) -> Iterator[Flaw]:
    """An override can make a school into another kind of skill."""
    for document in base_documents():
        for mention in document.mentions:
            if mention.kind == "schools" and any(directory.flaws([mention], BASE_ZONE)):
                spell = (ids_in(overrides, "spells") or {}).get(str(mention.location[1]), {})
                if "school" not in spell and mention.location[1] in under["spells"]:
                    message = f"`{mention.text}` is a school of spells, so it needs `kind: school`"
                    yield ("skills", mention.text, "kind"), message
