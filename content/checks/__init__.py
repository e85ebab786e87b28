"""What `losttrail check` warns of in a world that loads. Every module here is found by itself.

A check's docstring is its line in the field reference.
"""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

from content.catalog.catalog import Catalog
from content.loading.normalizer import Location
from content.schema.values import BASE_ZONE


class ContentWarning(NamedTuple):
    category: str
    """Its kind, in the plural, such as `one-way exits`."""
    message: str
    zone: str
    """Whose file it is in; the base's is world.yaml."""
    location: Location
    line: int = 0
    """Where a check of the text has found it, in place of a location."""


def definition_warning(
    slip: str, message: str, section: str, full_id: str, *inner: str | int
) -> ContentWarning:
    """About a definition, or about the field of it to which the `inner` keys lead."""
    zone, _, own = full_id.partition("/")
    key = int(own) - 1 if section == "spawns" else own
    return ContentWarning(slip, message, zone, (section, key, *inner))


def world_warning(slip: str, message: str, *location: str | int) -> ContentWarning:
    """About something in world.yaml."""
    return ContentWarning(slip, message, BASE_ZONE, location)


WorldCheck = Callable[[Catalog], Iterable[ContentWarning]]
DefinitionCheck = Callable[[Catalog, str, Any], Iterable[ContentWarning]]
SourceCheck = Callable[[str], Iterable[tuple[int, str]]]
Check = TypeVar("Check", bound=DefinitionCheck)

WORLD_CHECKS: list[WorldCheck] = []
DEFINITION_CHECKS: list[tuple[str, DefinitionCheck]] = []
SOURCE_CHECKS: list[tuple[str, SourceCheck]] = []


def check_each(section: str) -> Callable[[Check], Check]:
    """Registers a check that is given the catalog, a full id and its definition.

    It may look at the base, at the definition's zone, and at the zones that its file names. What
    it finds is kept until one of those changes.
    """

    def register(check: Check) -> Check:
        DEFINITION_CHECKS.append((section, check))
        return check

    return register


def check_source(slip: str) -> Callable[[SourceCheck], SourceCheck]:
    """Registers a check that is given each file's text, and yields lines with their messages."""

    def register(check: SourceCheck) -> SourceCheck:
        SOURCE_CHECKS.append((slip, check))
        return check

    return register


def check_catalog(check: WorldCheck) -> WorldCheck:
    """Registers a check of the whole catalog. It runs at every edit, so it must be quick."""
    WORLD_CHECKS.append(check)
    return check
