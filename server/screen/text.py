"""Wraps and colours text, lays out tables, and formats times.

A line has a single tone, and text has no markup that a player could inject.
"""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import lru_cache
from typing import Literal

import wcwidth

from combat.record import Record
from content.schema.durations import in_one_unit
from content.text.phrases import capitalised, counted
from server.screen.wrapping import indent_of, wrapped
from server.wire import Client

Tone = Literal[
    "plain",
    "good",
    "danger",
    "notice",
    "fight",
    "title",
    "exits",
    "quiet",
    "speech",
    "being",
    "thing",
]
"""The kind of news that a line carries, which decides its colour."""

NARROWEST_WRAPPED_COLUMN = 30
RESET = "\x1b[0m"
FIXED_FONT, USUAL_FONT = "\x1b[11m", "\x1b[10m"
COLOURS: dict[Tone, str] = {
    "good": "\x1b[32m",
    "danger": "\x1b[1;31m",
    "notice": "\x1b[1;33m",
    "fight": "\x1b[33m",
    "title": "\x1b[1;36m",
    "exits": "\x1b[36m",
    # Faint follows the theme's own text colour. Dark grey is the background of some themes.
    "quiet": "\x1b[2m",
    "speech": "\x1b[1;35m",
    "being": "\x1b[33m",
    "thing": "\x1b[32m",
}
_BARE = "", "\r\n"
_LINE_ENDS = {tone: (colour, f"{RESET}\r\n") for tone, colour in COLOURS.items()} | {"plain": _BARE}
"""The codes that go before and after a line of each tone."""


class Display(Record, frozen=True, cache_hash=True):
    """How text must be formatted for one client: its width, and the features that it has."""

    width: int = 80
    colour: bool = True
    screen_reader: bool = False
    links: bool = False
    reflows: bool = False
    """Whether the client wraps prose itself, so that `width` applies only to tables and maps."""


@lru_cache(maxsize=1024)  # Players who share a Display also share the text cached for it.
def display_of(client: Client) -> Display:
    """Return the Display that suits what a client has reported about itself."""
    links, reflows = "links" in client.modules, "reflow" in client.modules
    return Display(client.width, client.colour, client.screen_reader, links, reflows)


def coloured(text: str, tone: Tone, display: Display) -> str:
    """Colour text without wrapping it. Each line sets its own colour, since clients gag by line."""
    start, end = _LINE_ENDS[tone] if display.colour else _BARE
    return start + text.replace("\r\n", end + start) + end


def styled(text: str, tone: Tone, display: Display, hang: int = 0) -> str:
    """Wrap text between words and colour it. `hang` is the indent of the continuation lines."""
    width = display.width
    if len(text) <= width and "\n" not in text and text.isascii():
        if tone == "plain" or not display.colour:
            return text + "\r\n"
        start, end = _LINE_ENDS[tone]
        return f"{start}{text}{end}"
    if display.reflows:
        return coloured(text.replace("\n", "\r\n"), tone, display)
    lines = text.split("\n")
    if max(map(len, lines)) > width or not text.isascii():
        for place, line in enumerate(lines):
            if len(line) > width or not line.isascii():
                lines[place] = wrapped(line, width, hang)
    return coloured("\r\n".join(lines), tone, display)


def table(headings: Sequence[str], rows: Sequence[Sequence[object]], display: Display) -> str:
    """Lay rows out in columns, of which the last may wrap.

    A screen reader, or a screen too narrow for the columns, gets a sentence for each row instead.
    """
    cells = [list(headings), *([str(cell) for cell in row] for row in rows)]
    widths = [max(_width(row[column]) for row in cells) for column in range(len(headings))]
    gap = min(2, (display.width - sum(widths)) // max(1, len(widths) - 1))
    last_starts = sum(widths[:-1]) + 2 * (len(widths) - 1)
    if gap < 1 and display.width - last_starts >= NARROWEST_WRAPPED_COLUMN:
        gap = 2
    if display.screen_reader or gap < 1:
        return styled("\n".join(_sentence(headings, row) for row in cells[1:]), "plain", display, 2)
    numeric = [
        all(row[column].lstrip("+-")[:1] in "0123456789" for row in cells[1:])
        for column in range(len(headings))
    ]
    lines = [(" " * gap).join(map(_padded, row, widths, numeric)).rstrip() for row in cells]
    heading = coloured(lines[0], "title", display) if lines[0] else ""
    wrapping = display._replace(reflows=False)
    body = "".join(
        styled(line, "plain", wrapping, last_starts - indent_of(line, display.width))
        for line in lines[1:]
    )
    return fixed_width(heading + body, display)


def fixed_width(rendered: str, display: Display) -> str:
    """Mark lines as needing a fixed-width font, for a client that sets prose in another."""
    if not display.reflows:
        return rendered
    return re.sub(r"[^\r\n]+", lambda line: f"{FIXED_FONT}{line[0]}{USUAL_FONT}", rendered)


def _width(text: str) -> int:
    return len(text) if text.isascii() else wcwidth.width(text)


def _padded(text: str, width: int, right: bool) -> str:
    padding = " " * (width - _width(text))
    return padding + text if right else text + padding


def _sentence(headings: Sequence[str], row: Sequence[str]) -> str:
    """Turn one row of a table into a sentence, with each cell after its heading."""
    subject, *facts = (
        f"{heading.lower()} {cell}".strip()
        for heading, cell in zip(headings, row, strict=True)
        if cell
    )
    prose = f" {facts.pop()}" if len(facts) > 1 and facts[-1].endswith(".") else ""
    sentence = f"{subject}: {', '.join(facts)}" if facts else subject
    return f"{capitalised(sentence).removesuffix('.')}.{prose}"


def spoken_time(seconds: int) -> str:
    """Put a length of time into English for staff. Players read `time_amount`, a message."""
    return counted(*in_one_unit(seconds))


def format_timestamp(at: int) -> str:
    """Format a Unix time as a date and time in UTC."""
    return f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d %H:%M:%S}"
