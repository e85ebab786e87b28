"""Wraps a line between words, so that no terminal ever has to wrap it.

Terminals disagree on the width of fillers, marks, joiners and emoji. If one drew a line wider than
expected, it would carry the rest to the left margin, where a player's words could pass for the
game's. So each character counts as the most columns that any terminal gives it, and at least one.
"""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

import wcwidth

from server.screen.text_cache import cached_text

# Alphabets, punctuation, arrows, mathematics and box drawing. Any other character may be wide.
_MAY_BE_WIDE = re.compile("[^\0-\u10ff\u1200-\u22ff\u2500-\u25fc]")
_LONGEST_LETTER = 16
"""The most characters that are kept together as one letter, such as a run of joined emoji."""


@lru_cache(maxsize=4)  # One line is wrapped to the width of each of its readers in turn.
def _columns(text: str) -> Sequence[int]:
    """Return the number of columns before each character, and lastly the text's whole width."""
    if not _MAY_BE_WIDE.search(text):
        return range(len(text) + 1)
    widths = {letter: 2 if _MAY_BE_WIDE.match(letter) else 1 for letter in set(text)}
    return list(accumulate(map(widths.__getitem__, text), initial=0))


def indent_of(line: str, width: int) -> int:
    """Return a line's number of leading spaces, up to a quarter of the width."""
    return min(len(line) - len(line.lstrip(" ")), width // 4)


@cached_text
def wrapped(line: str, width: int, hang: int) -> str:
    """Wrap one line, indenting continuation lines by `hang`. A word too long to fit is split."""
    text, indent = line.strip(" "), indent_of(line, width)
    columns = _columns(text)
    pieces, start = [], 0
    left, room = width - indent, width - indent - hang
    while columns[-1] - columns[start] > left:
        cut = max(start + 1, bisect_right(columns, columns[start] + left) - 1)
        gap = text.rfind(" ", start, cut + 1)
        word = gap + 1
        while text[word] == " ":
            word += 1
        # With no further space this is -1, which indexes the width of the whole text.
        word_end = text.find(" ", word)
        if gap > start and (word >= cut or columns[word_end] - columns[word] <= room):
            pieces.append(text[start:gap].rstrip(" "))
            start = word
        else:
            cut = _between_letters(text, start, cut)
            pieces.append(text[start:cut])
            start = cut
        left = room
    pieces.append(text[start:])
    return " " * indent + f"\r\n{' ' * (indent + hang)}".join(pieces)


def _between_letters(text: str, start: int, cut: int) -> int:
    """Move a line break back so that it does not split a letter made of several characters."""
    first = max(start, cut - _LONGEST_LETTER)
    nearby = text[first : cut + 1]
    if nearby.isascii():
        return cut
    boundary = wcwidth.grapheme_boundary_before(nearby, len(nearby))
    return first + boundary if boundary else cut
