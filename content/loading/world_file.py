"""Reads world.yaml, which holds the world's settings and its overrides of a shipped base.

Mappings merge key by key, `~` removes an entry, and any other value replaces the base's. The
shipped base is valid, so any error in the merged result is reported in world.yaml.
"""

from collections.abc import Collection, Iterator
from typing import Any

from content.loading.base_files import ShippedBase, shipped_base, with_house_rules, with_plugins
from content.loading.base_removals import TrimmedBase
from content.loading.base_validation import validate_base
from content.loading.document import Document, UnlocatedError, validate
from content.loading.field_shapes import record_shape
from content.loading.normalizer import Location, Mention
from content.loading.overlay import has_value, value_at
from content.loading.plugin_loader import MissingPlugin, load_registry
from content.loading.references import IdDirectory, rewrite
from content.registry import BUILT_IN, Registry, activate, active_registry
from content.schema.base import Base
from content.schema.sections import ZONE_SECTIONS
from content.schema.values import BASE_ZONE, fold
from content.schema.world_heading import CORE, DEFAULT_BASE, WorldHeading
from content.text.errors import BrokenWorld, ContentError
from content.text.terms import COMMANDS


class WorldFile:
    """A parsed world.yaml. It is validated later, once the zones' ids are known."""

    def __init__(self, file: str, source: bytes, running: "WorldFile | None" = None) -> None:
        """Parse the file, and load its plugins. A later version of a `running` one loads none."""
        self.version = object()
        """A token for this version of the file, which others can keep without keeping the file."""
        self.document = _parse(file, source)
        self.plugin_names = _plugins_named_in(self.document.tree or {})
        self.plugin_errors: list[ContentError] = []
        """Why the plugins cannot be used. Other errors are then likely to follow from these."""
        self.registry = self._load_plugins(running)
        if self.registry is not active_registry():
            activate(self.registry)
            self.document = _parse(file, source)  # The base's items may have plugins' fields.
        tree = self.document.tree or {}
        self._shipped = _base_named_in(tree)
        try:
            self._shipped = with_plugins(self._shipped, self.registry)
        except BrokenWorld as broken:
            self.plugin_errors += broken.errors
        removals = []
        for removal in self.document.removals:
            if _names_derived_help(removal, self._shipped.model):
                tree["help"] = {**(tree.get("help") or {}), removal[1]: ""}
            else:
                removals.append(removal)
        self._trimmed = TrimmedBase(self._shipped, tree, removals)
        self.base_tree: Any = None if self.document.tree is None else self._trimmed.tree
        self.untouched_additions = {
            one for one in self._shipped.additions if not has_value(tree, one)
        }
        """The base's additions that this file does not name, and so may not know of."""

    def _load_plugins(self, running: "WorldFile | None") -> Registry:
        if running:
            self.plugin_errors += running.plugin_errors
            if self.document.tree is not None and self.plugin_names != running.plugin_names:
                message = "a change to `plugins` takes effect with `restart`, and in no other way"
                self.plugin_errors.append(self.document.error_at(("plugins",), message))
            return running.registry
        try:
            return load_registry(self.plugin_names)
        except MissingPlugin as missing:
            self.plugin_errors.append(self.document.error_at(("plugins",), str(missing)))
        except BrokenWorld as broken:
            self.plugin_errors += broken.errors
        return BUILT_IN

    def id_directory(self, drafts: Collection[str]) -> IdDirectory:
        """Return a directory of the ids in this world's base, for the zones' to be added to."""
        return IdDirectory(self.base_tree, drafts, self._trimmed.causes, self.untouched_additions)

    def replaced_additions(self) -> Iterator[tuple[Location, list[str]]]:
        """Yield each addition that this file replaces with what looks like an override of it.

        With each come the fields that the base's definition has and the world's lacks.
        """
        for addition in sorted(self._shipped.additions - self.untouched_additions):
            ours, theirs = (
                value_at(one, addition) for one in (self._shipped.tree, self.document.tree)
            )
            is_replaced = addition in self._trimmed.causes and isinstance(theirs, dict)
            if is_replaced and theirs.keys() < ours.keys():
                yield addition, [field for field in ours if field not in theirs]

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
        base, found_in_base = self._validate_base(_fields_of(tree, Base))
        errors += (*found, *found_in_base)
        return heading, base, [*document.errors, *(document.error_at(*error) for error in errors)]

    def _validate_base(self, overrides: dict[str, Any]) -> tuple[Base | None, list[UnlocatedError]]:
        """Return the base as this world has it, and the errors in the world's changes to it."""
        trimmed, shipped = self._trimmed, self._shipped.model
        if not (overrides or trimmed.causes):
            return shipped, trimmed.errors
        reported = self.document.malformed | trimmed.emptied_sections
        base, errors = validate_base(
            trimmed.tree, reported, overrides, self._shipped.tree["messages"]
        )
        if base and len(base.messages) < len(shipped.messages):
            # The game still asks for a removed message, which then says nothing.
            silenced = dict.fromkeys(shipped.messages, "") | base.messages
            base = base.model_copy(update={"messages": silenced})
        return base and base.with_registry(self.registry), [*trimmed.errors, *errors]


def _parse(file: str, source: bytes) -> Document:
    return Document(file, source, record_shape(WorldHeading, Base), removes=True)


def _plugins_named_in(tree: dict[str, Any]) -> tuple[str, ...]:
    written = tree.get("plugins")
    names = written if isinstance(written, list) else ()
    return tuple(dict.fromkeys(fold(name) for name in names if isinstance(name, str)))


def _base_named_in(tree: dict[str, Any]) -> ShippedBase:
    """Return the base that a world.yaml asks for. Validation reports any mistake in the names."""
    name = CORE if fold(str(tree.get("base"))) == CORE else DEFAULT_BASE
    written = tree.get("house_rules")
    if written is None:
        return with_house_rules(shipped_base(name), name)
    rules = written if isinstance(written, list | tuple) else [written]
    return with_house_rules(shipped_base(name), name, {fold(str(rule)) for rule in rules})


def _names_derived_help(removal: Location, base: Base) -> bool:
    """Return whether a `~` names the help of a command, or a page that is generated from data.

    The base holds no such page to take out, so an empty page of the world's own hides it.
    """
    sections = base.races, base.callings, base.skills, base.spells, base.maneuvers, base.socials
    topics = (COMMANDS, ("races", "callings"), *sections)
    return removal[0] == "help" and any(removal[-1] in each for each in topics)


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
