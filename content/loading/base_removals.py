"""Takes out of a base what a world removes with `~`, and all in the base that depended on it.

The cascade follows the references that the schema marks. A reference in a list or a mapping, such
as one item of a kit, goes by itself. A reference in any other field, such as a spell's school,
takes the whole definition with it, and so does one in a model's `essential_fields`. A definition
that world.yaml overrides never goes, since the world still names it.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from content.loading.base_additions import unwanted_additions
from content.loading.base_files import ShippedBase
from content.loading.document import UnlocatedError
from content.loading.field_shapes import ListShape, MappingShape, RecordShape, Shape, record_shape
from content.loading.normalizer import Location, Mention
from content.loading.overlay import has_value, is_overridden, merge_overrides, value_at, without
from content.loading.references import SKILL_KINDS, IdDirectory, deciding_section, named_by
from content.schema.base import Base
from content.schema.sections import singular
from content.schema.values import BASE_ZONE
from content.text.errors import quoted
from content.text.suggestions import Suggester

INDISPENSABLE: dict[Location, str] = {
    ("bodies", "humanoid"): "a creature or a race that names no body has it",
    ("behaviors", "passive"): "a creature that names no behavior has it",
    ("slots", "body"): "armor that names no slot is worn there",
    ("skills", "targeting"): "aiming is built on it",
    ("messages", "verbatim"): "it carries all text that is already in words",
}
"""What the engine itself names, each with the reason why no world can remove it."""

_NEVER_EMPTY = ("races", "callings")


class TrimmedBase:
    """A shipped base, less what one world has removed from it, directly or not."""

    def __init__(
        self, shipped: ShippedBase, written: dict[str, Any], removals: Iterable[Location]
    ) -> None:
        """Work out the cascade. `written` is the tree of world.yaml, without its removals."""
        self._shipped, self._written = shipped, written
        self.errors: list[UnlocatedError] = []
        self.causes: dict[Location, Location] = {}
        """Each location taken out of the base, with the location in world.yaml that caused that."""
        for removal in removals:
            self._remove(removal)
        while more := self._next_to_go():
            self.causes |= more
        tree = self.tree
        self.emptied_sections: set[Location] = {(one,) for one in _NEVER_EMPTY if tree[one] == {}}
        """The sections that must hold something, and hold nothing. `errors` reports them."""
        self.errors += self._missing_essentials() or self._dangling_references()

    @property
    def tree(self) -> dict[str, Any]:
        """Return what is left of the base, with the world's overrides merged in."""
        overrides = {key: value for key, value in self._written.items() if key in Base.model_fields}
        merged: dict[str, Any] = merge_overrides(
            without(self._shipped.tree, self.causes), overrides
        )
        return merged

    def _remove(self, removal: Location) -> None:
        """Note one `~` of world.yaml, or the error that the base has no such thing."""
        tree, location = self._shipped.tree, removal
        if removal[0] == "help":
            section = "help_synonyms" if removal[1] in tree["help_synonyms"] else "help_pages"
            location = (section, removal[1])
        if has_value(tree, location):
            self.causes[location] = removal
            return
        own, holder = str(location[-1]), location[:-1]
        advice = Suggester().advice(own, value_at(tree, holder) if has_value(tree, holder) else ())
        missing = _describe(location) if len(holder) == 1 else quoted(_path(location))
        self.errors.append((removal, f"the base has no {missing} to remove{advice}"))

    def _next_to_go(self) -> dict[Location, Location]:
        """Return what must go because of all that has gone so far, each with its cause."""
        tree = self.tree
        unwanted = unwanted_additions(self._shipped, self._written, tree)
        found = {location: location for location in unwanted if location not in self.causes}
        for mention in self._broken_mentions(tree):
            if dependent := self._dependent(mention):
                found.setdefault(dependent, self._cause_of(mention))
        return found

    def _broken_mentions(self, tree: dict[str, Any]) -> Iterator[Mention]:
        """Yield the base's remaining references to what has gone, or has become something else."""
        directory = IdDirectory(tree)
        changed_sections = {*self._written, *(location[0] for location in self.causes)}
        for mention in self._shipped.mentions:
            if deciding_section(mention) not in changed_sections:
                continue  # The shipped base is valid.
            at = mention.location
            has_gone = any(at[:end] in self.causes for end in range(2, len(at) + 1))
            if has_gone or is_overridden(self._written, at):
                continue
            if named_by(mention) in self.causes or _is_missing(mention, directory):
                yield mention

    def _dependent(self, mention: Mention) -> Location | None:
        """Return what goes with a broken reference, or None if nothing may go."""
        target, additions = named_by(mention), self._shipped.additions
        is_original = mention.location[:2] not in additions
        if is_original and target not in self.causes:
            return None  # The world changed what is named, which is more likely a mistake.
        # What a world has always had must not go because the world owns the id of an addition.
        is_kept = is_original and has_value(self._written, target)
        found = None
        for entry, is_essential in _enclosing_entries(mention.location):
            if has_value(self._written, entry) or (is_kept and entry == mention.location[:2]):
                break
            found = entry
            if not is_essential:
                break
        return found

    def _cause_of(self, mention: Mention) -> Location:
        return self.causes.get(named_by(mention), named_by(mention))

    def _missing_essentials(self) -> list[UnlocatedError]:
        """Return an error for each thing that has gone and that the game cannot do without."""
        errors = []
        for location, reason in INDISPENSABLE.items():
            if cause := self.causes.get(location):
                goes = "" if cause == location else f", which needs the {_describe(cause)}"
                message = f"the game cannot do without the {_describe(location)}{goes}: {reason}"
                errors.append((cause, message))
        for (section,) in sorted(self.emptied_sections):
            last = (section, self._shipped.original_ids[str(section)][-1])
            message = f"this leaves no {singular(str(section))}; keep one, or add one of your own"
            errors.append((self.causes[last], message))
        return errors

    def _dangling_references(self) -> Iterable[UnlocatedError]:
        """Return an error for each change that breaks a part of the base that could not go."""
        tree, errors = self.tree, dict[Location, str]()
        directory = IdDirectory(tree)
        for mention in self._broken_mentions(tree):
            if not _is_missing(mention, directory):
                continue
            message = f"the base's `{_path(mention.location)}` names `{mention.text}`"
            if mention.kind in SKILL_KINDS and has_value(tree, named_by(mention)):
                message += f", which therefore needs `kind: {SKILL_KINDS[mention.kind]}`"
            else:
                message += "; change or remove that too"
            errors.setdefault(self._cause_of(mention), message)
        return errors.items()


def _is_missing(mention: Mention, directory: IdDirectory) -> bool:
    return any(directory.missing_references([mention], BASE_ZONE))


def _enclosing_entries(location: Location) -> list[tuple[Location, bool]]:
    """Return the entries of lists and mappings that hold a location, from the innermost out.

    With each comes whether it is in an essential field of the record around it.
    """
    entries = []
    shape: Shape = record_shape(Base)
    is_essential = False
    for depth, step in enumerate(location, 1):
        if isinstance(shape, RecordShape):
            is_essential, shape = step in shape.essential_fields, shape.fields[str(step)]
        elif isinstance(shape, ListShape | MappingShape):
            entries.append((location[:depth], is_essential))
            shape = shape.element if isinstance(shape, ListShape) else shape.value
    return entries[::-1]


def _describe(location: Location) -> str:
    """Return a definition as an error names it, such as "spell `smite`"."""
    return f"{singular(str(location[0]))} {quoted(str(location[1]))}"


def _path(location: Location) -> str:
    return ".".join(step for step in location if isinstance(step, str))
