"""Reads world.yaml, which holds the world's settings and its overrides of the shipped base.

Mappings merge key by key, `~` removes an id, and any other value replaces the base's. The shipped
base is valid, so any error in the merged result is reported in world.yaml.
"""

from collections.abc import Iterator
from typing import Any

from content.loading.base_files import load_base, mentions_in, shipped_tree, validate_base
from content.loading.base_removals import REMOVABLE, base_without, removal_errors
from content.loading.document import Document, UnlocatedError, validate
from content.loading.field_shapes import record_shape
from content.loading.normalizer import Mention
from content.loading.overlay import merge_overrides
from content.loading.references import IdDirectory, ids_in, rewrite
from content.schema.base import Base
from content.schema.sections import ZONE_SECTIONS
from content.schema.values import BASE_ZONE, fold
from content.schema.world_heading import CORE, DEFAULT_BASE, BaseName, WorldHeading
from content.text.errors import ContentError


class WorldFile:
    """A parsed world.yaml. It is validated later, once the zones' ids are known."""

    def __init__(self, file: str, source: bytes) -> None:
        self.version = object()
        """A token for this version of the file, which others can keep without keeping the file."""
        self.document = Document(file, source, record_shape(WorldHeading, Base), removes=True)
        tree = self.document.tree
        named = fold(str((tree or {}).get("base")))
        self._base_name: BaseName = CORE if named == CORE else DEFAULT_BASE
        load_base(self._base_name)
        self._shipped = shipped_tree(self._base_name)
        self._removals = [
            (str(at[0]), str(at[1]))
            for at in self.document.removals
            if at[0] in REMOVABLE and len(at) == 2
        ]
        self._under = base_without(self._shipped, self._removals)
        self.base_tree: Any = (
            None if tree is None else merge_overrides(self._under, _fields_of(tree, Base))
        )

    def validate_against(
        self, directory: IdDirectory
    ) -> tuple[WorldHeading | None, Base | None, list[ContentError]]:
        """Validate the file. Return the world's settings, its merged base, and the errors."""
        document, tree = self.document, self.document.tree
        if tree is None:
            return None, None, document.errors
        errors: list[UnlocatedError] = []
        mentions = []
        for mention in document.mentions:
            if (
                mention.kind in ZONE_SECTIONS
                and "/" not in mention.text
                and mention.form == "value"
            ):
                errors += _expand_bare_id(tree, mention, directory)
            else:
                mentions.append(mention)
        errors += directory.missing_references(mentions, BASE_ZONE)

        heading, found = validate(
            WorldHeading, _fields_of(tree, WorldHeading), BASE_ZONE, document.malformed
        )
        errors += found
        base: Base | None = load_base(self._base_name)
        if overrides := _fields_of(tree, Base):
            merged = merge_overrides(self._under, overrides)
            base, found = validate_base(merged, directory, document.malformed, overrides)
            errors += found
            removed = list(removal_errors(self._shipped, self._removals, overrides))
            errors += removed or _lost_schools(self._under, overrides, directory)
        return heading, base, [*document.errors, *(document.error_at(*error) for error in errors)]


def _fields_of(tree: dict[str, Any], model: type) -> dict[str, Any]:
    return {key: value for key, value in tree.items() if key in record_shape(model).fields}


def _expand_bare_id(tree: Any, mention: Mention, directory: IdDirectory) -> list[UnlocatedError]:
    """Replace a bare id in the tree with its full id, or return the error that prevents that."""
    try:
        full_id = directory.full_id(mention.kind, mention.text)
    except LookupError as error:
        return [(mention.location, str(error))]
    rewrite(tree, mention, full_id or mention.text)
    return []


def _lost_schools(
    under: dict[str, Any], overrides: dict[str, Any], directory: IdDirectory
) -> Iterator[UnlocatedError]:
    """Yield an error if an override makes a base spell's school another kind of skill."""
    for mention in mentions_in(under):
        if mention.kind == "schools" and any(directory.missing_references([mention], BASE_ZONE)):
            spell = (ids_in(overrides, "spells") or {}).get(str(mention.location[1]), {})
            if "school" not in spell and mention.location[1] in under["spells"]:
                message = f"`{mention.text}` is a school of spells, so it needs `kind: school`"
                yield ("skills", mention.text, "kind"), message
