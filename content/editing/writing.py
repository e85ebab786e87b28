"""Text, lists and dicts as the YAML that a builder would write. Text always reads back as typed."""

import re
import sys
import textwrap
from typing import Any

import yaml

from content.reading.reader import EMPTY_WORDS

LINE_WIDTH = 100

_PLAIN = re.compile(r"[+-]?\w[\w '()/%.+!;,-]*(?<! )")


def inline(value: Any, in_brackets: bool = False) -> str:
    if value is None:
        return "~"
    if isinstance(value, dict):
        pairs = (f"{inline(key, True)}: {inline(inner, True)}" for key, inner in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list):
        return f"[{', '.join(inline(entry, True) for entry in value)}]"
    if _PLAIN.fullmatch(value) and value not in EMPTY_WORDS and not (in_brackets and "," in value):
        return str(value)
    return yaml.dump(str(value), default_style='"', allow_unicode=True, width=sys.maxsize).strip()


def after_colon(value: Any, column: int, step: int, levels: int = 0) -> str:
    """What follows `key:` for a key in this column. The first `levels` always get lines."""
    margin = "\n" + " " * (column + step)
    short = f" {inline(value)}"
    if not value or (levels <= 0 and column + len(short) < LINE_WIDTH - len("description:")):
        return short
    if isinstance(value, dict):
        return "".join(
            f"{margin}{inline(key)}:{after_colon(inner, column + step, step, levels - 1)}"
            for key, inner in value.items()
        )
    if isinstance(value, list):
        return "".join(f"{margin}- {inline(entry)}" for entry in value)
    if value.isprintable() and value == " ".join(value.split()):
        width = max(LINE_WIDTH - column - step, 20)
        lines = textwrap.wrap(value, width, break_long_words=False, break_on_hyphens=False)
        return " >-" + "".join(margin + line for line in lines)
    return short
