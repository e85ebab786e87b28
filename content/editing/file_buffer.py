"""A zone file while it is being edited in memory: its text, and the tree that the text means."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from content.editing.yaml_splicer import Splicer
from content.loading.document import Document
from content.loading.field_shapes import ListShape, MappingShape, RecordShape, Shape, record_shape
from content.loading.normalizer import Location, Normalizer, label
from content.loading.yaml_errors import BYTE_ORDER_MARK, encoding_of
from content.schema.values import as_list, field_name, parse_id
from content.schema.zone import Zone
from content.text.errors import EditRefused, quoted
from content.text.suggestions import Suggester

_PLAIN_GROUPS = (("weapon",), ("armor",), ("lycadican",))
_ANCHOR = re.compile(r"[\s\[,]&[\w-]")


def checked_id(text: str) -> str:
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
    shape: Shape = record_shape(Zone)
    for step in location:
        shape = _inside(shape, step)
    return shape


def resolve_path(location: Location, path: str) -> Location:
    """Where a dotted path such as `weapon.damage` or `loot.2.chance` leads from a location."""
    for word in path.split("."):
        shape = shape_at(location)
        step: str | int
        if isinstance(shape, RecordShape):
            step = field_name(word)
            if step not in shape.fields:
                advice = Suggester().advice(step, shape.fields)
                raise EditRefused(f"There is no field {quoted(word)}{advice or '.'}")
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
    """None if nothing is there."""
    for step in location:
        try:
            tree = tree[step]
        except (LookupError, TypeError):
            return None
    return tree


def with_value(tree: Any, location: Location, value: Any) -> Any:
    """A copy with the value at the location; None removes what is there."""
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


def plainly(tree: Any, shape: Shape) -> Any:
    """A normalized tree as a builder would write it: a lone value in place of a list of one."""
    match shape:
        case ListShape(element, lenient):
            entries = [plainly(entry, element) for entry in tree]
            is_lone = lenient and len(entries) == 1 and isinstance(entries[0], str)
            return entries[0] if is_lone and as_list(entries[0]) == entries else entries
        case RecordShape(fields, main_field) if list(tree) == [main_field]:
            return plainly(tree[main_field], fields[str(main_field)])
        case RecordShape() | MappingShape():
            return {key: plainly(inner, _inside(shape, key)) for key, inner in tree.items()}
    return tree


class FileBuffer:
    def __init__(self, file: str, source: bytes) -> None:
        self.document = Document(file, source, record_shape(Zone))

    def get(self, location: Location) -> Any:
        return value_at(self.document.tree, location)

    def put(self, location: Location, value: Any) -> None:
        normalizer = Normalizer()
        meant = normalizer.normalize(value, shape_at(location), location)
        if normalizer.complaints:
            raise EditRefused("\n".join(message for _, message in normalizer.complaints))
        if meant != self.get(location):
            tree = self.document.tree
            offers = Splicer(self.document.text).putting(
                location, with_value(tree, location, value)
            )
            self._accept(offers, location, with_value(tree, location, meant))

    def remove(self, location: Location) -> None:
        parent = location[:-1]
        is_last = len(parent) > 2 and len(self.get(parent)) == 1
        # An empty `shop`, `potion` or item's `armor` still says something; these say nothing.
        is_idle = location[0] == "creatures" and parent[2:] in _PLAIN_GROUPS
        if is_last and (is_idle or not isinstance(shape_at(parent), RecordShape)):
            return self.remove(parent)
        wanted = with_value(self.document.tree, location, None)
        splicer = Splicer(self.document.text)

        def offers() -> Iterable[str]:
            yield from splicer.removing(location)
            # What comes through an alias or `<<` goes only when something is written over it.
            if len(location) > 2:
                if isinstance(location[-1], str):
                    blanked = {**value_at(wanted, parent), location[-1]: None}
                    yield from splicer.putting(location, with_value(wanted, parent, blanked))
                yield from splicer.putting(parent, wanted)

        return self._accept(offers(), location, wanted)

    def _accept(self, offers: Iterable[str], location: Location, wanted: Any) -> None:
        file, source = self.document.file, self.document.source
        encoding = encoding_of(source)
        mark = BYTE_ORDER_MARK if source.startswith(BYTE_ORDER_MARK.encode(encoding)) else ""
        # A change under an anchor rightly reaches its aliases, so then only its own place counts.
        compared = location[:2] if _ANCHOR.search(self.document.text) else ()
        for text in offers:
            with suppress(UnicodeEncodeError):
                offer = Document(file, (mark + text).encode(encoding), record_shape(Zone))
                if not offer.errors and _same(offer.tree, wanted, compared):
                    self.document = offer
                    return
        line = self.document.fault(location, "").line
        raise EditRefused(
            f"{file}:{line}: this cannot be changed from here without upsetting the file's layout "
            "or its anchors. Edit the file, then `reload`."
        )


def _same(tree: Any, wanted: Any, location: Location) -> bool:
    def without_empty_sections(whole: Any) -> Any:
        return {section: value for section, value in whole.items() if value}

    return bool(
        value_at(without_empty_sections(tree), location)
        == value_at(without_empty_sections(wanted), location)
    )
