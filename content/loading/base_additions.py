"""Decides which of a base's additions a world does not get, so that no addition can break it.

An addition is a definition that is not in content/base/original_ids.yaml. A world may have been
written before it existed, so wherever the two disagree, the addition gives way.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from content.loading.base_files import ShippedBase
from content.loading.document import validate
from content.loading.normalizer import Location
from content.loading.overlay import has_value, value_at
from content.loading.references import ids_in
from content.schema.base import Base
from content.schema.characters import Calling, Growth
from content.schema.sections import BASE_SECTIONS
from content.schema.values import BASE_ZONE

_TYPED_WORDS: dict[str, Location] = {
    "socials": (),
    "help_pages": (),
    "help_synonyms": (),
    "moves": ("maneuver",),
}
"""The sections whose ids players type, each with the part of a definition that claims the word."""


def unwanted_additions(
    shipped: ShippedBase, written: dict[str, Any], merged: dict[str, Any]
) -> Iterator[Location]:
    """Yield the additions, or the parts of them, that must give way to a world.

    `written` is the tree of world.yaml, and `merged` is the base as that world has it so far.
    """
    own_ids = {
        own for section in (*BASE_SECTIONS, "help") for own in ids_in(written, section) or ()
    }
    for addition in shipped.additions:
        section, own = map(str, addition)
        if has_value(written, addition):
            if _is_whole_definition(section, own, value_at(written, addition)):
                yield addition
        elif _has_lost_originals(shipped, merged, section) or _overspends(merged, addition):
            yield addition
        elif own in own_ids and section in _TYPED_WORDS:
            yield (*addition, *_TYPED_WORDS[section])


def _is_whole_definition(section: str, own: str, stated: Any) -> bool:
    """Return whether what a world states under an id is valid without the base's fields."""
    if section == "moves" and isinstance(stated, dict) and "when" in stated:
        return False  # Moves gained `when` with those that have it, so this world knows of them.
    try:
        _section_type(section).validate_python({own: stated}, context={"zone": BASE_ZONE})
    except ValidationError:
        return False
    return True


@cache
def _section_type(section: str) -> TypeAdapter[Any]:
    return TypeAdapter(Base.model_fields[section].rebuild_annotation())


def _has_lost_originals(shipped: ShippedBase, merged: dict[str, Any], section: str) -> bool:
    """Return whether a world has removed all that a section first had, and so wants none of it."""
    originals, left = shipped.original_ids.get(section), ids_in(merged, section)
    return bool(originals) and left is not None and left.keys().isdisjoint(originals or ())


def _overspends(merged: dict[str, Any], addition: Location) -> bool:
    """Return whether the addition is a calling whose statistics cost more than the world allows."""
    if addition[0] != "callings" or not has_value(merged, addition):
        return False
    calling, _ = validate(Calling, value_at(merged, addition), BASE_ZONE)
    growth, _ = validate(Growth, merged["growth"], BASE_ZONE)
    if calling is None or growth is None:
        return False
    return growth.points_spent(calling.statistics) > growth.statistic_points
