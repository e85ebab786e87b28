"""Writes an imported zone as YAML, with a blank line between definitions and no empty fields."""

from collections.abc import Sequence
from typing import Any

from content.editing.yaml_writer import entry

Fields = dict[str, object]

_STEP = 2


class KeptWhenEmpty(dict[str, object]):
    """A mapping that is written even when it is empty, such as a `shop` that sells nothing."""


def _stated(value: Any) -> Any:
    if isinstance(value, dict):
        pairs = (
            (key, inner)
            for key, inner in value.items()
            if inner or isinstance(inner, KeptWhenEmpty)
        )
        return {key: _stated(inner) for key, inner in pairs}
    return [*map(_stated, value)] if isinstance(value, list) else value


def written(fields: Fields) -> str:
    """Return fields as top-level YAML, leaving out the empty ones."""
    return "".join(f"{entry(key, value, 0, _STEP)}\n" for key, value in _stated(fields).items())


def zone_file(
    heading: Fields, sections: dict[str, dict[str, Fields]], spawns: Sequence[Fields]
) -> str:
    """Return the YAML text of a whole zone."""

    def line(key: str | int, fields: Fields) -> str:
        return f"{' ' * _STEP}{entry(key, _stated(fields), _STEP, _STEP, levels=1)}\n"

    bodies = {
        title: "\n".join(line(*pair) for pair in records.items())
        for title, records in sections.items()
    }
    bodies["spawns"] = "".join(line(*pair) for pair in enumerate(spawns))
    parts = (f"{title}:\n{body}" for title, body in bodies.items() if body)
    return "\n".join([written(heading), *parts])
