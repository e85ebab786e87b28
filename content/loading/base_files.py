"""The shipped base, read from its files, and the rules that any base must meet."""

import re
from collections.abc import Iterator, Mapping
from functools import cache, reduce
from pathlib import Path
from typing import Any

from content.catalog.defaults import WEAPON_SLOT
from content.loading.document import Document, Flaw, validate
from content.loading.field_shapes import record_shape
from content.loading.normalizer import Location
from content.loading.references import Directory, ids_in
from content.schema.base import Base
from content.schema.values import BASE_ZONE
from content.text.errors import BrokenWorld, ContentError
from content.text.phrases import check_phrase
from content.text.suggestions import closest_match, suggestion_clause

BASE_FOLDER = Path(__file__).parents[1] / "base"

# The rules and the fight code name these outright.
_RELIED_ON = {"effects": ("floored", "disarmed"), "skills": ("targeting",)}


@cache
def base_documents() -> list[Document]:
    return [
        Document(
            path.relative_to(BASE_FOLDER.parent).as_posix(), path.read_bytes(), record_shape(Base)
        )
        for path in sorted(BASE_FOLDER.rglob("*.yaml"))
    ]


@cache
def shipped_tree() -> dict[str, Any]:
    """One section may be spread over several files."""
    return reduce(merge_overrides, (document.tree or {} for document in base_documents()))


def _base_fault(location: Location, message: str) -> ContentError:
    """In the file that has the most of the location."""
    return max(base_documents(), key=lambda one: one.depth_of(location)).fault(location, message)


def _repeats(documents: list[Document]) -> Iterator[ContentError]:
    files: dict[Location, str] = {}
    for document in documents:
        for location in _leaves(document.tree or {}, ()):
            if (first := files.setdefault(location, document.file)) != document.file:
                yield document.fault(location, f"`{location[-1]}` is already in {first}")


def _leaves(tree: dict[str, Any], location: Location) -> Iterator[Location]:
    for key, value in tree.items():
        inner = (*location, key)
        yield from _leaves(value, inner) if isinstance(value, dict) else [inner]


@cache
def load_base() -> Base:
    """The shipped base, as it is when a world overrides nothing."""
    documents, tree = base_documents(), shipped_tree()
    faults = [fault for document in documents for fault in document.errors]
    if faults := faults or [*_repeats(documents)]:
        raise BrokenWorld(faults)
    directory = Directory(tree)
    base, flaws = checked_base(tree, directory, set(), {})
    for document in documents:
        flaws += directory.flaws(document.mentions, BASE_ZONE)
    if base is None or flaws:
        raise BrokenWorld(_base_fault(*flaw) for flaw in flaws)
    return base


def merge_overrides(under: Any, over: Any) -> Any:
    if isinstance(under, dict) and isinstance(over, dict):
        return under | {key: merge_overrides(under.get(key), value) for key, value in over.items()}
    return over


def checked_base(
    tree: dict[str, Any], directory: Directory, reported: set[Location], overrides: dict[str, Any]
) -> tuple[Base | None, list[Flaw]]:
    base, flaws = validate(Base, tree, BASE_ZONE, reported)
    for section, needed in _RELIED_ON.items():
        if (ids := ids_in(tree, section)) is not None:
            flaws += (((section,), f"`{section}` needs `{n}`") for n in needed if n not in ids)
    if (style_skills := directory.skills_of_kind("style")) is not None:
        for style in ids_in(tree, "styles") or ():
            if style not in style_skills:
                section = "skills" if style in tree["skills"] else "styles"
                message = f"the style `{style}` needs a skill of the same id, with `kind: style`"
                flaws.append(((section, style), message))
    if WEAPON_SLOT in (ids_in(tree, "slots") or ()):
        flaws.append((("slots", WEAPON_SLOT), f"the slot id `{WEAPON_SLOT}` is reserved"))
    if base:
        flaws += _overspent(base, overrides)
    if base and "messages" in overrides:
        flaws += misworded(base.messages, load_base().messages)
    return base, flaws


def _overspent(base: Base, overrides: dict[str, Any]) -> Iterator[Flaw]:
    budget = base.growth.statistic_points
    for name, calling in base.callings.items():
        spent = base.growth.points_spent(calling.statistics)
        if spent > budget:
            changed = not overrides or "statistics" in overrides.get("callings", {}).get(name, {})
            location = ("callings", name, "statistics") if changed else ("growth",)
            yield location, f"the calling `{name}` spends {spent} statistic points, of {budget}"


def misworded(messages: Mapping[str, str], shipped: Mapping[str, str]) -> Iterator[Flaw]:
    """An override can use only the fields that the game fills in for the shipped message."""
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
