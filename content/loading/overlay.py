"""Lays one tree of base data over another, and finds and deletes values by their locations."""

from collections.abc import Iterable
from functools import reduce
from operator import getitem
from typing import Any

from content.loading.normalizer import Location


def merge_overrides(under: Any, over: Any) -> Any:
    """Return `under` with `over` merged in: mappings key by key, other values replaced."""
    if isinstance(under, dict) and isinstance(over, dict):
        return under | {key: merge_overrides(under.get(key), value) for key, value in over.items()}
    return over


def merge_in_order(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    """Merge one shipped base over another, letting it say where its new ids go.

    A new id goes before the next id of its section that `under` has too, or else at the end.
    """
    merged: dict[str, Any] = merge_overrides(under, over)
    for section, definitions in over.items():
        if isinstance(definitions, dict) and section in under:
            order = list(under[section])
            place = len(order)
            for own in reversed(definitions):
                if own in under[section]:
                    place = order.index(own)
                else:
                    order.insert(place, own)
            merged[section] = {own: merged[section][own] for own in order}
    return merged


def has_value(tree: Any, location: Location) -> bool:
    """Return whether the tree holds a value under these keys."""
    for key in location:
        if not isinstance(tree, dict) or key not in tree:
            return False
        tree = tree[key]
    return True


def value_at(tree: Any, location: Location) -> Any:
    return reduce(getitem, location, tree)


def is_overridden(overrides: Any, location: Location) -> bool:
    """Return whether the overrides state the value at a location, or replace a list around it."""
    for step in location:
        if not isinstance(overrides, dict):
            return True
        if step not in overrides:
            return False
        overrides = overrides[step]
    return True


def without(tree: Any, locations: Iterable[Location]) -> Any:
    """Return a tree without the values at these locations. It shares the parts that are kept."""
    inside: dict[str | int, list[Location]] = {}
    for first, *rest in locations:
        inside.setdefault(first, []).append(tuple(rest))
    if not inside or not isinstance(tree, dict | list):
        return tree
    entries = tree.items() if isinstance(tree, dict) else enumerate(tree)
    kept = {
        key: without(value, inside.get(key, ()))
        for key, value in entries
        if () not in inside.get(key, ())
    }
    return kept if isinstance(tree, dict) else list(kept.values())
