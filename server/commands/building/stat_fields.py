"""Lists a definition's fields for `stat` from its schema, so that a new one needs no code here."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from pydantic import TypeAdapter

from content.editing.yaml_writer import inline
from content.loading.field_shapes import ListShape, ScalarShape, record_shape
from server.commands.building.stat_rows import Rows

_SHOWN_OTHERWISE = ("name", "exits", "waiting", "goals", "reactions")
_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def with_schema_fields(definition: object, worked_out: Rows) -> Rows:
    """Return a row for each field that has a value, and then the other rows that are given.

    A given row takes the place of the field of the same name. Prose is left to `show`.
    """
    given, shapes = dict(worked_out), record_shape(type(definition)).fields
    # Inner records list only what they state, but the definition's own defaults are shown.
    dump = partial(
        _adapter(type(definition)).dump_python, mode="json", by_alias=True, warnings=False
    )
    values, stated = dump(definition), dump(definition, exclude_defaults=True)
    rows: Rows = []
    for name, value in values.items():
        shape = shapes.get(name)
        inner = shape.element if isinstance(shape, ListShape) else shape
        is_prose = isinstance(inner, ScalarShape) and inner.is_prose
        if name in given:
            rows.append((name, given[name]))
        elif not (is_prose or name in _SHOWN_OTHERWISE):
            shown = stated.get(name, None if isinstance(value, dict) else value)
            if shown or name in stated:
                rows.append((name, _plain(shown)))
    return [*rows, *(row for row in worked_out if row[0] not in values)]


def _plain(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(_plain, value))
    return value if isinstance(value, str) else inline(value)
