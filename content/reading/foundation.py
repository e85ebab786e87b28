"""The shipped base, and world.yaml laid over it.

Mappings merge key by key; any other value replaces the base's. The shipped base is sound, so a
fault of the merged whole is reported in world.yaml.
"""

from collections.abc import Iterator
from functools import cache, reduce
from pathlib import Path
from typing import Any

from content.defaults import WEAPON_SLOT
from content.faults import BrokenWorld, Fault
from content.reading.document import Document, Flaw, validate
from content.reading.messages import misworded
from content.reading.normalizer import Location, Mention
from content.reading.references import Directory, ids_in, rewrite
from content.reading.shapes import record_of
from content.schema.base import Base, WorldHeading
from content.schema.sections import ZONE_SECTIONS
from content.schema.values import BASE_ZONE

BASE_FOLDER = Path(__file__).parents[1] / "base"

# The rules and the fight code name these outright.
_RELIED_ON = {"effects": ("floored", "disarmed"), "skills": ("targeting",)}


@cache
def _base_documents() -> list[Document]:
    return [
        Document(
            path.relative_to(BASE_FOLDER.parent).as_posix(), path.read_bytes(), record_of(Base)
        )
        for path in sorted(BASE_FOLDER.rglob("*.yaml"))
    ]


@cache
def _base_tree() -> dict[str, Any]:
    """One section may be spread over several files."""
    return reduce(laid_over, (document.tree or {} for document in _base_documents()))


def _base_fault(location: Location, message: str) -> Fault:
    """In the file that has the most of the location."""
    return max(_base_documents(), key=lambda one: one.depth_of(location)).fault(location, message)


def _repeats(documents: list[Document]) -> Iterator[Fault]:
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
    documents, tree = _base_documents(), _base_tree()
    faults = [fault for document in documents for fault in document.faults]
    if faults := faults or [*_repeats(documents)]:
        raise BrokenWorld(faults)
    directory = Directory(tree)
    base, flaws = _checked_base(tree, directory, set(), {})
    for document in documents:
        flaws += directory.flaws(document.mentions, BASE_ZONE)
    if base is None or flaws:
        raise BrokenWorld(_base_fault(*flaw) for flaw in flaws)
    return base


class Foundation:
    """world.yaml. Its ids are known at once; it is validated once the zones' ids are too."""

    def __init__(self, file: str, source: bytes) -> None:
        load_base()
        self._document = Document(file, source, record_of(WorldHeading, Base))
        tree = self._document.tree
        self.base_tree: Any = None if tree is None else laid_over(_base_tree(), _part(tree, Base))

    def settle(self, directory: Directory) -> tuple[WorldHeading | None, Base | None, list[Fault]]:
        document, tree = self._document, self._document.tree
        if tree is None:
            return None, None, document.faults
        flaws: list[Flaw] = []
        mentions = []
        for mention in document.mentions:
            if (
                mention.kind in ZONE_SECTIONS
                and "/" not in mention.text
                and mention.form == "value"
            ):
                flaws += _spell_out(tree, mention, directory)
            else:
                mentions.append(mention)
        flaws += directory.flaws(mentions, BASE_ZONE)

        heading, found = validate(
            WorldHeading, _part(tree, WorldHeading), BASE_ZONE, document.misshapen
        )
        flaws += found
        base: Base | None = load_base()
        if overrides := _part(tree, Base):
            merged = laid_over(_base_tree(), overrides)
            base, found = _checked_base(merged, directory, document.misshapen, overrides)
            flaws += found
            flaws += _orphaned_by(overrides, directory)
        return heading, base, [*document.faults, *(document.fault(*flaw) for flaw in flaws)]


def _part(tree: dict[str, Any], model: type) -> dict[str, Any]:
    return {key: value for key, value in tree.items() if key in record_of(model).fields}


def laid_over(under: Any, over: Any) -> Any:
    if isinstance(under, dict) and isinstance(over, dict):
        return under | {key: laid_over(under.get(key), value) for key, value in over.items()}
    return over


def _spell_out(tree: Any, mention: Mention, directory: Directory) -> list[Flaw]:
    try:
        full_id = directory.full_id(mention.kind, mention.text)
    except LookupError as error:
        return [(mention.location, str(error))]
    rewrite(tree, mention, full_id or mention.text)
    return []


def _orphaned_by(overrides: dict[str, Any], directory: Directory) -> Iterator[Flaw]:
    """An override removes no id, but it can make a school into another kind of skill."""
    for document in _base_documents():
        for mention in document.mentions:
            if mention.kind == "schools" and any(directory.flaws([mention], BASE_ZONE)):
                spell = (ids_in(overrides, "spells") or {}).get(str(mention.location[1]), {})
                if "school" not in spell:
                    message = f"`{mention.text}` is a school of spells, so it needs `kind: school`"
                    yield ("skills", mention.text, "kind"), message


def _checked_base(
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
