"""Loads the shipped bases from content/base, and validates one that a world has overridden."""

import re
from collections.abc import Iterator, Mapping
from functools import cache, reduce
from pathlib import Path
from typing import Any

from content.catalog.defaults import WEAPON_SLOT
from content.loading.document import Document, UnlocatedError, validate
from content.loading.field_shapes import record_shape
from content.loading.normalizer import Location, Mention, Normalizer
from content.loading.overlay import merge_in_order, merge_overrides, without
from content.loading.references import IdDirectory, ids_in
from content.schema.base import Base
from content.schema.values import BASE_ZONE
from content.schema.world_heading import CORE, DEFAULT_BASE, BaseName
from content.text.errors import BrokenWorld, ContentError
from content.text.phrases import check_phrase
from content.text.suggestions import closest_match, suggestion_clause

BASE_FOLDER = Path(__file__).parents[1] / "base"

_FOLDERS = {"core": ("core", "messages"), "fantasy": ("fantasy",)}
"""The folders of each base's own files. Every other base is laid on `core`."""

# The rules and the fight code refer to these ids directly, so every base needs them.
_REQUIRED_IDS = {"effects": ("floored", "disarmed"), "skills": ("targeting",)}


@cache
def base_documents(name: BaseName) -> list[Document]:
    """Return the parsed files of a shipped base, without those of the base that it is laid on."""
    return [
        Document(
            path.relative_to(BASE_FOLDER.parent).as_posix(),
            path.read_bytes(),
            record_shape(Base),
            removes=True,
        )
        for folder in _FOLDERS[name]
        for path in sorted((BASE_FOLDER / folder).rglob("*.yaml"))
    ]


@cache
def shipped_tree(name: BaseName = DEFAULT_BASE) -> dict[str, Any]:
    """Return a shipped base's files merged into one tree. A section may span several files."""
    documents = base_documents(name)
    errors = [error for document in documents for error in document.errors]
    if errors := errors or [*_duplicates(documents)]:
        raise BrokenWorld(errors)
    own: dict[str, Any] = reduce(merge_overrides, (one.tree or {} for one in documents))
    if name == CORE:
        return own
    removals = [location for document in documents for location in document.removals]
    return merge_in_order(without(shipped_tree(CORE), removals), own)


def mentions_in(tree: dict[str, Any]) -> list[Mention]:
    """Return every place where a base's tree refers to an id."""
    normalizer = Normalizer()
    normalizer.normalize(tree, record_shape(Base))
    return normalizer.mentions


def _base_error(name: BaseName, location: Location, message: str) -> ContentError:
    """Return an error placed in whichever base file contains the most of the location."""
    documents = [*base_documents(name), *base_documents(CORE)]
    return max(documents, key=lambda one: one.depth_of(location)).error_at(location, message)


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


def load_base(name: BaseName = DEFAULT_BASE) -> Base:
    """Return a shipped base, as it is when a world overrides nothing."""
    return _validated_base(name)


@cache
def _validated_base(name: BaseName) -> Base:
    tree = shipped_tree(name)
    directory = IdDirectory(tree)
    base, unlocated = validate_base(tree, directory, set(), {})
    unlocated += directory.missing_references(mentions_in(tree), BASE_ZONE)
    if base is None or unlocated:
        raise BrokenWorld(_base_error(name, *error) for error in unlocated)
    return base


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
