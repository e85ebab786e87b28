"""Warns of text that YAML, or the wrapping of prose, does not keep as it was written."""

import re
from collections.abc import Iterator

import yaml

from content.catalog.catalog import Catalog
from content.checks import ContentWarning, check_catalog, check_source, world_warning
from content.loading.yaml_errors import QUOTE_IT
from content.text.errors import quoted

_MAY_BE_CUT = re.compile(r"\S #(?: ?\d|[^\s#])")
_NUMBERED = re.compile(r" # ?\d")
_TAGGED = re.compile(r" #[^\s#]")
_DRAWING = re.compile(r"[-=+|*#_/\\~\u2500-\u259f]{5}")


def _plain_values(text: str) -> Iterator[yaml.ScalarEvent]:
    events = yaml.parse(text, yaml.CBaseLoader)
    return (one for one in events if isinstance(one, yaml.ScalarEvent) and not one.style)


@check_source("texts cut short")
def cut_by_a_comment(text: str) -> Iterator[tuple[int, str]]:
    """Text that a `#` cuts short, as in `description: Bay #9 is empty.`"""
    if not _MAY_BE_CUT.search(text):
        return
    lines = text.splitlines()
    for event in _plain_values(text):
        if (end := event.end_mark) is None or end.line >= len(lines):
            continue
        kept, lost = event.value, lines[end.line][end.column :]
        is_prose = " " in kept or kept != kept.lower()
        is_cut = _NUMBERED.match(lost) or (is_prose and _TAGGED.match(lost))
        if is_cut and not kept[:1].isdecimal():
            yield (
                end.line + 1,
                f"YAML takes {quoted(lost.strip())} as a comment; if it is text, {QUOTE_IT}",
            )


@check_source("texts cut short")
def taken_as_an_anchor(text: str) -> Iterator[tuple[int, str]]:
    """Text whose first word is lost because it starts with `&`."""
    if not re.search(r"[:-] +&", text):
        return
    aliased = set(re.findall(r"\*([\w-]+)", text))
    for event in _plain_values(text):
        if event.anchor and event.anchor not in aliased and event.start_mark:
            message = f"YAML takes `&{event.anchor}` as an anchor; if it is text, {QUOTE_IT}"
            yield event.start_mark.line + 1, message


@check_catalog
def drawn_greeting(catalog: Catalog) -> Iterator[ContentWarning]:
    """A drawing in the `greeting`, whose lines are joined."""
    if len(_DRAWING.findall(catalog.heading.greeting)) > 1:
        message = "the lines of a `greeting` are joined; a `banner` is shown exactly as written"
        yield world_warning("drawings in prose", message, "greeting")
