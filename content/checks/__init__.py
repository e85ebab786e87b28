"""The checks that produce `losttrail check`'s warnings, and the decorators that register them.

Every module in this package is imported automatically. A check's docstring is printed in the field
reference's list of warnings, so it describes the mistake that the check finds.
"""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from combat.record import Record
from content.catalog.catalog import Catalog
from content.loading.normalizer import Location
from content.schema.values import BASE_ZONE


class ContentWarning(Record, frozen=True):
    """A likely mistake in a world that loads, before its line has been looked up."""

    category: str
    """The kind of mistake, in the plural, such as `one-way exits`. Long reports group by it."""
    message: str
    zone: str
    """The zone whose file has the mistake; `base` stands for world.yaml."""
    location: Location
    line: int = 0
    """The line number, from a check of the raw text; 0 when `location` gives the place."""


def definition_warning(
    category: str, message: str, section: str, full_id: str, *inner: str | int
) -> ContentWarning:
    """Return a warning about a definition, or about the field that the `inner` keys lead to."""
    zone, _, own = full_id.partition("/")
    if section == "zones":
        return ContentWarning(category, message, zone, inner)
    key = int(own) - 1 if section == "spawns" else own
    return ContentWarning(category, message, zone, (section, key, *inner))


def world_warning(category: str, message: str, *location: str | int) -> ContentWarning:
    """Return a warning about something in world.yaml."""
    return ContentWarning(category, message, BASE_ZONE, location)


WorldCheck = Callable[[Catalog], Iterable[ContentWarning]]
DefinitionCheck = Callable[[Catalog, str, Any], Iterable[ContentWarning]]
SourceCheck = Callable[[str], Iterable[tuple[int, str]]]
Check = TypeVar("Check", bound=DefinitionCheck)

WORLD_CHECKS: list[WorldCheck] = []
DEFINITION_CHECKS: list[tuple[str, DefinitionCheck]] = []
SOURCE_CHECKS: list[tuple[str, SourceCheck]] = []


def check_each(section: str) -> Callable[[Check], Check]:
    """Register a check that is called with the catalog and each id and definition of a section.

    The check may look at the base, the definition's zone, and the zones that its file refers to.
    Its warnings are cached until one of those changes.
    """

    def register(check: Check) -> Check:
        DEFINITION_CHECKS.append((section, check))
        return check

    return register


def check_source(category: str) -> Callable[[SourceCheck], SourceCheck]:
    """Register a check that takes each file's text and yields line numbers and messages."""

    def register(check: SourceCheck) -> SourceCheck:
        SOURCE_CHECKS.append((category, check))
        return check

    return register


def check_catalog(check: WorldCheck) -> WorldCheck:
    """Register a check of the whole catalog. It runs after every edit, so it must be quick."""
    WORLD_CHECKS.append(check)
    return check
