"""Writes strings, lists and dicts as YAML in a builder's style. Text reads back unchanged."""

import json
import re
import sys
import textwrap
from typing import Any

import yaml

from content.loading.yaml_reader import EMPTY_WORDS

LINE_WIDTH = 100

_PLAIN = re.compile(r"[+-]?\w[\w '()/%.+!;,~-]*(?<! )")


def inline(value: Any, in_brackets: bool = False) -> str:
    """Return a value as YAML on one line, in quotes only if it needs them."""
    if value is None:
        return "~"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        pairs = (f"{inline(key, True)}: {inline(inner, True)}" for key, inner in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list):
        return f"[{', '.join(inline(entry, True) for entry in value)}]"
    text = str(value)
    if _PLAIN.fullmatch(text) and text not in EMPTY_WORDS and not (in_brackets and "," in text):
        return text
    if text.replace("\n", "").isprintable():
        return json.dumps(text, ensure_ascii=False)
    return yaml.dump(text, default_style='"', allow_unicode=True, width=sys.maxsize).strip()


def entry(key: str | int, value: Any, column: int, step: int, levels: int = 0) -> str:
    """Return YAML for a mapping's pair, or a list's entry for a numeric key, without indent."""
    if isinstance(key, str):
        return f"{inline(key)}:{after_colon(value, column, step, levels)}"
    short = f"- {inline(value)}"
    if column + len(short) <= LINE_WIDTH or not isinstance(value, dict):
        return short
    pairs = (entry(*pair, column + 2, step) for pair in value.items())
    return "- " + f"\n{' ' * (column + 2)}".join(pairs)


def entries_of(value: dict[str, Any] | list[Any]) -> list[tuple[Any, Any]]:
    return list(value.items() if isinstance(value, dict) else enumerate(value))


def after_colon(value: Any, column: int, step: int, levels: int = 0) -> str:
    """Return the YAML that follows `key:` for a key in this column.

    The outermost `levels` of the value get a line for each entry even if they would fit on one.
    """
    column += step
    margin = "\n" + " " * column
    if isinstance(value, str) and "\n" in value and _fits_a_block(value):
        return " |-" + "".join(margin + line if line else "\n" for line in value.split("\n"))
    short = f" {inline(value)}"
    room = LINE_WIDTH - len("description:") - (column - step)
    is_spread = levels > 0 and isinstance(value, dict | list)
    if not value or (len(short) < room and not is_spread):
        return short
    if isinstance(value, dict | list):
        lines = (entry(*pair, column, step, levels - 1) for pair in entries_of(value))
        return "".join(margin + line for line in lines)
    if isinstance(value, str) and value.isprintable() and value == " ".join(value.split()):
        return " >-" + "".join(margin + line for line in wrapped(value, LINE_WIDTH - column))
    return short


def wrapped(text: str, width: int) -> list[str]:
    return textwrap.wrap(text, max(width, 20), break_long_words=False, break_on_hyphens=False)


def _fits_a_block(text: str) -> bool:
    return text == text.strip() and text.replace("\n", "").isprintable()
