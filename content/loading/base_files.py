"""Loads the shipped base from content/base, and validates a base that a world has overridden."""

import re
from collections.abc import Iterator, Mapping
from functools import cache, reduce
from pathlib import Path
from typing import Any

from content.catalog.defaults import WEAPON_SLOT
from content.loading.document import Document, UnlocatedError, validate
from content.loading.field_shapes import record_shape
from content.loading.normalizer import Location
from content.loading.references import IdDirectory, ids_in
from content.schema.base import Base
from content.schema.values import BASE_ZONE
from content.text.errors import BrokenWorld, ContentError
from content.text.phrases import check_phrase
from content.text.suggestions import closest_match, suggestion_clause

BASE_FOLDER = Path(__file__).parents[1] / "base"

# The rules and the fight code refer to these ids directly, so every base needs them.
_REQUIRED_IDS = {"effects": ("floored", "disarmed"), "skills": ("targeting",)}


@cache
def base_documents() -> list[Document]:
    """Return the parsed files of the shipped base."""
    return [
        Document(
            path.relative_to(BASE_FOLDER.parent).as_posix(), path.read_bytes(), record_shape(Base)
        )
        for path in sorted(BASE_FOLDER.rglob("*.yaml"))
    ]


@cache
def shipped_tree() -> dict[str, Any]:
    """Return the shipped base's files merged into one tree. A section may span several files."""
    return reduce(merge_overrides, (document.tree or {} for document in base_documents()))


def _base_error(location: Location, message: str) -> ContentError:
    """Return an error placed in whichever base file contains the most of the location."""
    return max(base_documents(), key=lambda one: one.depth_of(location)).error_at(location, message)


def _duplicates(documents: list[Document]) -> Iterator[ContentError]:
    """Yield an error for each value that more than one base file defines."""
    files: dict[Location, str] = {}
    for document in documents:
        for location in _leaves(document.tree or {}, ()):
            if (first := files.setdefault(location, document.file)) != document.file:
                yield document.error_at(location, f"`{location[-1]}` is already in {first}")


def _leaves(tree: dict[str, Any], location: Location) -> Iterator[Location]:
    for key, value in tree.items():
        inner = (*location, key)
        yield from _leaves(value, inner) if isinstance(value, dict) else [inner]


@cache
def load_base() -> Base:
    """Return the shipped base, as it is when a world overrides nothing."""
    documents, tree = base_documents(), shipped_tree()
    errors = [error for document in documents for error in document.errors]
    if errors := errors or [*_duplicates(documents)]:
        raise BrokenWorld(errors)
    directory = IdDirectory(tree)
    base, unlocated = validate_base(tree, directory, set(), {})
    for document in documents:
        unlocated += directory.missing_references(document.mentions, BASE_ZONE)
    if base is None or unlocated:
        raise BrokenWorld(_base_error(*error) for error in unlocated)
    return base


def merge_overrides(under: Any, over: Any) -> Any:
    """Return `under` with `over` merged in: mappings key by key, other values replaced."""
    if isinstance(under, dict) and isinstance(over, dict):
        return under | {key: merge_overrides(under.get(key), value) for key, value in over.items()}
    return over


def validate_base(
    tree: dict[str, Any], directory: IdDirectory, reported: set[Location], overrides: dict[str, Any]
) -> tuple[Base | None, list[UnlocatedError]]:
    """Validate a base's merged tree. Return the model, if it could be made, and the errors."""
    base, unlocated = validate(Base, tree, BASE_ZONE, reported)
    for section, needed in _REQUIRED_IDS.items():
        if (ids := ids_in(tree, section)) is not None:
            unlocated += (((section,), f"`{section}` needs `{n}`") for n in needed if n not in ids)
    if (style_skills := directory.skills_of_kind("style")) is not None:
        for style in ids_in(tree, "styles") or ():
            if style not in style_skills:
                section = "skills" if style in tree["skills"] else "styles"
                message = f"the style `{style}` needs a skill of the same id, with `kind: style`"
                unlocated.append(((section, style), message))
    if WEAPON_SLOT in (ids_in(tree, "slots") or ()):
        unlocated.append((("slots", WEAPON_SLOT), f"the slot id `{WEAPON_SLOT}` is reserved"))
    if base:
        unlocated += _overspent(base, overrides)
    if base and "messages" in overrides:
        unlocated += _message_errors(base.messages, load_base().messages)
    return base, unlocated


def _overspent(base: Base, overrides: dict[str, Any]) -> Iterator[UnlocatedError]:
    """Yield an error for each calling whose statistics cost more points than a character has."""
    budget = base.growth.statistic_points
    for name, calling in base.callings.items():
        spent = base.growth.points_spent(calling.statistics)
        if spent > budget:
            changed = not overrides or "statistics" in overrides.get("callings", {}).get(name, {})
            location = ("callings", name, "statistics") if changed else ("growth",)
            yield location, f"the calling `{name}` spends {spent} statistic points, of {budget}"


def _message_errors(
    messages: Mapping[str, str], shipped: Mapping[str, str]
) -> Iterator[UnlocatedError]:
    """Yield an error for each override with an unknown id or a field that is not filled."""
    for name, phrase in messages.items():
        if name not in shipped:
            advice = suggestion_clause(closest_match(name, shipped))
            yield ("messages", name), f"there is no message `{name}`{advice}"
        elif phrase != shipped[name]:
            fields = re.findall(r"\{(?!actor\}|target\})(\w+)(?:\.verbatim)?\}", shipped[name])
            try:
                check_phrase(phrase, tuple(dict.fromkeys(fields)))
            except ValueError as error:
                yield ("messages", name), str(error)
