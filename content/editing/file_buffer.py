"""A zone file being edited in memory, and helpers to read and change the values in its tree."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from content.editing.yaml_splicer import Splicer
from content.loading.document import Document
from content.loading.field_shapes import ListShape, MappingShape, RecordShape, Shape, record_shape
from content.loading.normalizer import Location, Normalizer, label
from content.schema.values import as_list, field_name, parse_id
from content.schema.zone import Zone
from content.text.errors import EditRefused, Fault, quoted
from content.text.suggestions import Suggester

_PLAIN_GROUPS = (("weapon",), ("armor",), ("lycadican",))
_ANCHOR = re.compile(r"[\s\[,]&[\w-]")


def checked_id(text: str) -> str:
    """Return the text as a normalized id, or raise EditRefused if it is not one."""
    try:
        return parse_id(text)
    except ValueError as error:
        raise EditRefused(f"{error}.") from None


def _inside(shape: Shape, step: str | int) -> Shape:
    match shape:
        case RecordShape(fields):
            return fields[str(step)]
        case MappingShape(inner) | ListShape(inner):
            return inner
    raise LookupError(f"a single value holds no {step}")


def shape_at(location: Location) -> Shape:
    """Return the shape that the schema gives to a location in a zone file."""
    shape: Shape = record_shape(Zone)
    for step in location:
        shape = _inside(shape, step)
    return shape


def resolve_path(location: Location, path: str) -> Location:
    """Return the location that a dotted path such as `loot.2.chance` leads to from another."""
    for word in path.split("."):
        shape = shape_at(location)
        step: str | int
        if isinstance(shape, RecordShape):
            step = field_name(word)
            if step not in shape.fields:
                advice = Suggester().advice(step, shape.fields)
                raise EditRefused(
                    f"There is no field {quoted(word)}{advice or '.'}", "unknown-field"
                )
        elif isinstance(shape, MappingShape):
            step = shape.key(word)
        elif isinstance(shape, ListShape) and word.isdecimal() and len(word) < 9 and int(word):
            step = int(word) - 1
        elif isinstance(shape, ListShape):
            raise EditRefused(f"{label(location)} is a list; its entries are numbered from 1.")
        else:
            raise EditRefused(f"{label(location)} is one value, with no {quoted(word)} in it.")
        location = (*location, step)
    return location


def value_at(tree: Any, location: Location) -> Any:
    """Return the value at a location in a tree, or None if nothing is there."""
    for step in location:
        try:
            tree = tree[step]
        except (LookupError, TypeError):
            return None
    return tree


def with_value(tree: Any, location: Location, value: Any) -> Any:
    """Return a copy of a tree with a new value at a location. None removes what is there."""
    if not location:
        return value
    step = location[0]
    inner = with_value(value_at(tree, (step,)), location[1:], value)
    if isinstance(step, int):
        entries = tree if isinstance(tree, list) else []
        if step > len(entries):
            raise EditRefused(f"The next entry of that list is number {len(entries) + 1}.")
        return [*entries[:step], *([] if inner is None else [inner]), *entries[step + 1 :]]
    pairs = (tree if isinstance(tree, dict) else {}) | {step: inner}
    return {key: kept for key, kept in pairs.items() if kept is not None}


def in_short_form(tree: Any, shape: Shape) -> Any:
    """Return a normalized tree as a builder would write it, such as one value for a list of one."""
    match shape:
        case ListShape(element, lenient):
            entries = [in_short_form(entry, element) for entry in tree]
            is_lone = lenient and len(entries) == 1 and isinstance(entries[0], str)
            return entries[0] if is_lone and as_list(entries[0]) == entries else entries
        case RecordShape(fields, main_field) if list(tree) == [main_field]:
            # Only a single value may stand for the whole record.
            main = in_short_form(tree[main_field], fields[str(main_field)])
            return main if isinstance(main, str) else {main_field: main}
        case RecordShape() | MappingShape():
            return {key: in_short_form(inner, _inside(shape, key)) for key, inner in tree.items()}
    return tree


class FileBuffer:
    """A zone file in memory. Each change alters only the text of the value concerned."""

    def __init__(self, file: str, source: bytes) -> None:
        self.document = Document(file, source, record_shape(Zone))

    def get(self, location: Location) -> Any:
        return value_at(self.document.tree, location)

    def put(self, location: Location, value: Any) -> None:
        """Set the value at a location, or raise EditRefused."""
        normalizer = Normalizer()
        normalized = normalizer.normalize(value, shape_at(location), location)
        if normalizer.line_errors:
            raise EditRefused(Fault(message) for _, message in normalizer.line_errors)
        if normalized != self.get(location):
            tree = self.document.tree
            candidates = Splicer(self.document.text).texts_with(
                location, with_value(tree, location, value)
            )
            self.accept(candidates, location, with_value(tree, location, normalized))

    def remove(self, location: Location) -> None:
        """Remove the value at a location, and its parent too if that is left with no meaning."""
        parent = location[:-1]
        is_last = len(parent) > 2 and len(self.get(parent)) == 1
        # An empty `shop`, `potion` or item's `armor` has a meaning, but these groups do not.
        is_meaningless = location[0] == "creatures" and parent[2:] in _PLAIN_GROUPS
        if is_last and (is_meaningless or not isinstance(shape_at(parent), RecordShape)):
            return self.remove(parent)
        expected = with_value(self.document.tree, location, None)
        splicer = Splicer(self.document.text)

        def candidates() -> Iterable[str]:
            yield from splicer.texts_without(location)
            # A value that comes from an alias or `<<` can only be removed by overriding it.
            if len(location) > 2:
                if isinstance(location[-1], str):
                    blanked = {**value_at(expected, parent), location[-1]: None}
                    yield from splicer.texts_with(location, with_value(expected, parent, blanked))
                yield from splicer.texts_with(parent, expected)

        return self.accept(candidates(), location, expected)

    def accept(self, candidates: Iterable[str], location: Location, expected: Any) -> None:
        """Adopt the first candidate text that parses to the expected tree, or raise EditRefused."""
        file = self.document.file
        # A change under an anchor also changes its aliases, so compare only the edited definition.
        compared = location[:2] if _ANCHOR.search(self.document.text) else ()
        for text in candidates:
            with suppress(UnicodeEncodeError):
                candidate = Document(file, self.document.encoded(text), record_shape(Zone))
                if not candidate.errors and _same(candidate.tree, expected, compared):
                    self.document = candidate
                    return
        line = self.document.error_at(location, "").line
        raise EditRefused(
            f"{file}:{line}: this cannot be changed from here without upsetting the file's layout "
            "or its anchors. Edit the file, then `reload`."
        )


def _same(tree: Any, expected: Any, location: Location) -> bool:
    def without_empty_sections(whole: Any) -> Any:
        return {section: value for section, value in whole.items() if value}

    return bool(
        value_at(without_empty_sections(tree), location)
        == value_at(without_empty_sections(expected), location)
    )
