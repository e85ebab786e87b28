"""Compares two versions of a zone field by field, and merges a working copy into its zone."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any

from combat.record import Record
from content.editing.file_buffer import FileBuffer, in_short_form, shape_at, value_at
from content.editing.yaml_writer import inline
from content.loading.document import definition_at, dotted
from content.loading.normalizer import Location
from content.schema.values import fold

FieldDifference = tuple[Location, Any, Any]
"""A location in a zone's tree, with the values of two versions there. None is for no value."""


class Change(Record, frozen=True):
    """A definition or a field that differs between two versions of a zone."""

    kind: str
    id: str
    path: str
    """The field's dotted path, or nothing if the whole definition is added or removed."""
    before: str | None
    """The value as one line of YAML, or None if there is none. The same goes for `after`."""
    after: str | None


def changes_between(zone: str, before: Any, after: Any) -> list[Change]:
    """Return every difference between two trees of a zone, with lists compared entry by entry."""
    fields = _differences(before, after)
    return [_change(zone, *one) for field in fields for one in _by_entry(*field)]


def merge(zone: str, current: FileBuffer, original: Any, copy: Any) -> list[Change]:
    """Make in the zone's current file each change that leads from the original tree to the copy's.

    Return the conflicts, which are left unmade: the places that both sides have changed, each in
    its own way. Their `before` is the zone's value, and their `after` is the copy's.
    """
    in_zone, conflicts = current.document.tree, list[FieldDifference]()
    for at, was, wanted in _differences(original, copy):
        now = value_at(in_zone, at)
        if at == ("renamed",):
            conflicts += _merge_renames(current, was or [], wanted or [])
        elif len(at) == 1 and isinstance(was or wanted, list):
            conflicts += _merge_entries(current, at, was or [], wanted or [])
        elif len(at) > 2 and value_at(in_zone, at[:2]) is None:
            conflicts.append((at[:2], None, value_at(copy, at[:2])))
        elif now != was:
            conflicts += _differences(now, wanted, at)
        elif wanted is not None:
            current.put(at, in_short_form(wanted, shape_at(at)))
        elif current.get(at) is not None:
            current.remove(at)
    return list(dict.fromkeys(_change(zone, *conflict) for conflict in conflicts))


def _merge_entries(
    current: FileBuffer, at: Location, was: list[Any], wanted: list[Any]
) -> list[FieldDifference]:
    """Merge one of the zone's own lists, such as `spawns`, to which both sides may have added."""
    now = current.get(at) or []
    # Both sides' runs are placed by the original's numbering.
    in_zone = list(_changed_runs(was, now))
    only_in_copy = [run for run in _changed_runs(was, wanted) if run not in in_zone]
    if any(a < end and start < b for a, b, _ in only_in_copy for start, end, _ in in_zone):
        return list(_differences(now, wanted, at))
    merged = list(was)
    for start, end, entries in sorted([*in_zone, *only_in_copy], key=lambda run: run[:2])[::-1]:
        merged[start:end] = entries
    # Entries are changed one at a time, so that the layout of the others stays.
    for number, entry in enumerate(merged):
        current.put((*at, number), in_short_form(entry, shape_at((*at, number))))
    for number in reversed(range(len(merged), len(now))):
        current.remove((*at, number))
    return []


def _merge_renames(current: FileBuffer, was: list[Any], wanted: list[Any]) -> list[FieldDifference]:
    """Add the copy's renames to the zone's, except those of a definition that both have renamed.

    A second record for one definition would cut it off from what players have stored of it.
    """
    now = current.get(("renamed",)) or []
    in_zone = {first: rename["to"] for first, rename in _renames_added(was, now)}
    in_copy = {}
    for first, rename in _renames_added(was, wanted):
        if first in in_zone:
            in_copy[first] = rename["to"]
        else:
            current.put(("renamed", len(current.get(("renamed",)) or ())), rename)
    return [
        (("renamed", len(was), "to"), in_zone[first], last)
        for first, last in in_copy.items()
        if fold(last) != fold(in_zone[first])
    ]


def _renames_added(before: list[Any], after: list[Any]) -> Iterator[tuple[tuple[str, str], Any]]:
    """Yield each new rename, with the kind and the id that its definition had before them all."""
    first_ids: dict[tuple[str, str], tuple[str, str]] = {}
    for _, _, renames in _changed_runs(before, after):
        for rename in renames:
            old, new = ((fold(rename["kind"]), fold(rename[end])) for end in ("from", "to"))
            first_ids[new] = first_ids.pop(old, old)
            yield first_ids[new], rename


def _changed_runs(before: list[Any], after: list[Any]) -> Iterator[tuple[int, int, list[Any]]]:
    """Yield the start and end of each run of entries that is replaced, and what replaces it."""
    matcher = SequenceMatcher(None, [*map(inline, before)], [*map(inline, after)], autojunk=False)
    for tag, start, end, new_start, new_end in matcher.get_opcodes():
        if tag != "equal":
            yield start, end, after[new_start:new_end]


def _differences(before: Any, after: Any, at: Location = ()) -> Iterator[FieldDifference]:
    """Yield each place where two trees differ. A list counts as one value."""
    is_group = isinstance(before, dict) and isinstance(after, dict)
    # Both sides may give a room its first exit, or a zone its first quest.
    is_collection = len(at) == 1 or at[2:] == ("exits",)
    if before == after:
        return
    if is_group or (is_collection and isinstance(before or after, dict)):
        before, after = before or {}, after or {}
        for key in before | after:
            yield from _differences(before.get(key), after.get(key), (*at, key))
    else:
        yield at, before, after


def _by_entry(at: Location, before: Any, after: Any) -> Iterator[FieldDifference]:
    """Split a difference between lists of records into the differences between their entries."""
    entries = before or after
    if not (isinstance(entries, list) and isinstance(entries[0], dict)):
        yield at, before, after
        return
    shift = 0
    for start, end, new in _changed_runs(before or [], after or []):
        old = (before or [])[start:end]
        for place in range(max(len(old), len(new))):
            was, now = value_at(old, (place,)), value_at(new, (place,))
            number = start + place + (0 if now is None else shift)
            yield (*at, number), was, now
        shift += len(new) - len(old)


def _change(zone: str, at: Location, before: Any, after: Any) -> Change:
    def written(value: Any) -> str | None:
        return None if value is None else inline(in_short_form(value, shape_at(at)))

    return Change(*definition_at(zone, dotted(at)), written(before), written(after))
