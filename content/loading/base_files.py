"""Loads the shipped bases, `core` and `fantasy`, and their house rules, from content/base."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, reduce
from pathlib import Path
from typing import Any, get_args

from content.loading.base_validation import validate_base
from content.loading.document import Document
from content.loading.field_shapes import record_shape
from content.loading.normalizer import Location, Mention, Normalizer
from content.loading.overlay import merge_in_order, merge_overrides, without
from content.loading.references import IdDirectory, ids_in
from content.loading.yaml_reader import read_tree
from content.registry import BUILT_IN, Registry
from content.schema.base import Base
from content.schema.sections import BASE_SECTIONS
from content.schema.values import BASE_ZONE
from content.schema.world_heading import (
    CORE,
    DEFAULT_BASE,
    DEFAULT_HOUSE_RULES,
    BaseName,
    HouseRule,
)
from content.text.errors import BrokenWorld, ContentError

BASE_FOLDER = Path(__file__).parents[1] / "base"
ORIGINAL_IDS_FILE = BASE_FOLDER / "original_ids.yaml"
HOUSE_RULES_FOLDER = BASE_FOLDER / "house_rules"

_FOLDERS = {"core": ("core", "messages"), "fantasy": ("fantasy",)}
"""The folders of each base's own files. Every other base is laid on `core`."""


@dataclass(frozen=True, eq=False)
class ShippedBase:
    """A base as it is shipped, before a world has changed anything in it."""

    documents: Sequence[Document]
    """The base's own files. A section may span several."""
    under: "ShippedBase | None"
    """The base that this one is laid on."""
    original_ids: Mapping[str, Sequence[str]]
    """The ids that each section had when it was first released."""
    registry: Registry = BUILT_IN

    @cached_property
    def tree(self) -> dict[str, Any]:
        """Return the base's files merged into one tree, over that of the base under it."""
        errors = [error for document in self.documents for error in document.errors]
        if errors := errors or [*_duplicates(self.documents)]:
            raise BrokenWorld(errors)
        own: dict[str, Any] = reduce(
            merge_overrides, (one.tree or {} for one in self.documents), {}
        )
        if self.under is None:
            return own
        removals = [location for document in self.documents for location in document.removals]
        return merge_in_order(without(self.under.tree, removals), own)

    @cached_property
    def mentions(self) -> list[Mention]:
        """Return every place where the base refers to an id."""
        normalizer = Normalizer()
        normalizer.normalize(self.tree, record_shape(Base))
        return normalizer.mentions

    @cached_property
    def additions(self) -> set[Location]:
        """Return the section and id of each definition that a world may be older than."""
        return {
            (section, own)
            for section in BASE_SECTIONS
            for own in self.tree.get(section, ())
            if own not in self.original_ids.get(section, ())
        }

    @cached_property
    def model(self) -> Base:
        """Return the validated base, or raise BrokenWorld."""
        base, errors = validate_base(self.tree, set(), overrides={}, shipped_messages={})
        errors += IdDirectory(self.tree).missing_references(self.mentions, BASE_ZONE)
        if base is None or errors:
            raise BrokenWorld(self._error_at(*error) for error in errors)
        return base.with_registry(self.registry)

    def _error_at(self, location: Location, message: str) -> ContentError:
        """Return an error placed in whichever file contains the most of the location."""
        documents = [*self.documents, *(self.under.documents if self.under else ())]
        return max(documents, key=lambda one: one.depth_of(location)).error_at(location, message)


@cache
def shipped_base(name: BaseName) -> ShippedBase:
    """Return the shipped base of this name, reading its files on first use."""
    documents = [
        _read_document(path)
        for folder in _FOLDERS[name]
        for path in sorted((BASE_FOLDER / folder).rglob("*.yaml"))
    ]
    original_ids = read_tree(ORIGINAL_IDS_FILE.name, ORIGINAL_IDS_FILE.read_bytes())[name]
    return ShippedBase(documents, None if name == CORE else shipped_base(CORE), original_ids)


def with_house_rules(
    base: ShippedBase, name: BaseName, named_rules: Collection[str] | None = None
) -> ShippedBase:
    """Return the base of this name with the house rules that a world names, or else the defaults.

    Unknown rules are passed over.
    """
    is_named = named_rules is not None
    for rule in get_args(HouseRule):
        if rule in (DEFAULT_HOUSE_RULES if named_rules is None else named_rules):
            # `poise.yaml` is for every base, and `poise.fantasy.yaml` adds to it for that one.
            for file in (f"{rule}.yaml", f"{rule}.{name}.yaml"):
                base = _with_file(base, HOUSE_RULES_FOLDER / file, is_named)
    return base


@cache
def _with_file(base: ShippedBase, path: Path, is_named: bool) -> ShippedBase:
    """Lay a house rule's file on a base.

    A world that names the rule knows the ids that it adds. Any other world may be older than they
    are, so they are additions, which give way to its own. No world is older than a meter.
    """
    if not path.exists():
        return base
    document = _read_document(path)
    known_ids = dict(base.original_ids) | {
        section: [*base.original_ids.get(section, ()), *(document.tree or {}).get(section, ())]
        for section in (BASE_SECTIONS if is_named else ["meters"])
    }
    return ShippedBase([document], base, known_ids)


@cache
def with_plugins(base: ShippedBase, registry: Registry) -> ShippedBase:
    """Lay the plugins' YAML on a base. Raise BrokenWorld if it is wrong, or two state one value."""
    if registry is BUILT_IN:
        return base
    documents = [base_document(*file) for file in registry.base_files]
    known_ids = {
        section: [
            *base.original_ids.get(section, ()),
            *(own for one in documents for own in ids_in(one.tree, section) or ()),
        ]
        for section in BASE_SECTIONS
    }
    laid = ShippedBase(documents, base, known_ids, registry)
    _ = laid.model
    return laid


def _read_document(path: Path) -> Document:
    return base_document(path.relative_to(BASE_FOLDER.parent).as_posix(), path.read_bytes())


def default_base(name: BaseName) -> ShippedBase:
    """Return the shipped base of this name, with the default house rules laid on it."""
    return with_house_rules(shipped_base(name), name)


def load_base(name: BaseName = DEFAULT_BASE) -> Base:
    """Return a shipped base, as it is when a world overrides nothing."""
    return default_base(name).model


def base_document(file: str, source: bytes) -> Document:
    return Document(file, source, record_shape(Base), removes=True)


def _duplicates(documents: Sequence[Document]) -> Iterator[ContentError]:
    """Yield an error for each value that more than one of a base's files defines."""
    files: dict[Location, str] = {}
    for document in documents:
        for location in _leaves(document.tree or {}, ()):
            if (first := files.setdefault(location, document.file)) != document.file:
                yield document.error_at(location, f"`{location[-1]}` is already in {first}")


def _leaves(tree: dict[str, Any], location: Location) -> Iterator[Location]:
    for key, value in tree.items():
        inner = (*location, key)
        yield from _leaves(value, inner) if isinstance(value, dict) else [inner]
