"""Turns typed bytes into lines of plain text.

The lines are the same however the bytes were split, and no more than one line's limit is kept.

We do not use telnetlib3's `readline`, because it ignores its limit, makes a blank line of a CR LF
that is split between reads, and passes control characters through.
"""

import codecs
import re

ERASE_CHARACTER = "\b"
ERASE_LINE = "\x15"

_LINE_END = re.compile(r"\r[\n\0]?|\n")
_ESCAPE_SEQUENCE = re.compile(
    r"""
      (?: \x1b\[ | \x9b ) [0-?]* [ -/]* [@-~]?                      # colours, cursor moves
    | (?: \x1b[\]PX^_] | [\x90\x98\x9d-\x9f] ) [^\x07\x1b\x9c]*     # titles, links, clipboard
    | \x1b[NO] [ -~]?                                               # function keys
    | \x1b [ -/]* [0-~]?
    """,
    re.VERBOSE,
)
# The two joiners, U+200C and U+200D, stay: Persian, Indic scripts and emoji are spelled with them.
_INVISIBLE = re.compile(
    r"[\x00-\x07\x09-\x14\x16-\x1f\x80-\x9f\xad\u061c\u180e\u200b\u200e\u200f\u2028-\u202e"
    r"\u2060-\u206f\ud800-\udfff\ufeff\ufff9-\ufffb\U000e0000-\U000e007f]"
)
_ERASER = re.compile(r"([\x08\x7f])")
_Decoder = codecs.getincrementaldecoder("utf-8")


def strip_controls(text: str) -> str:
    """Return typed text with erasures applied, and with terminal control codes removed."""
    if text.isprintable():
        return text
    text = _INVISIBLE.sub("", _ESCAPE_SEQUENCE.sub("", text).replace("\t", " "))
    kept: list[str] = []
    for piece in _ERASER.split(text.rpartition(ERASE_LINE)[2]):
        if piece in (ERASE_CHARACTER, "\x7f"):
            del kept[-1:]
        else:
            kept += piece
    return "".join(kept)


class LineAssembler:
    """Collects one connection's bytes into lines, and drops lines that are too long."""

    __slots__ = ("_after_return", "_decoder", "_idle", "_limit", "_partial", "overflowed")

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._decoder = _Decoder("replace")
        self._partial: str | None = ""
        """The unfinished line, or None while the rest of an overlong one is being dropped."""
        self._after_return = False
        self._idle = True
        self.overflowed = False
        """Whether a line has passed the limit. The caller clears it after warning the player."""

    def feed(self, data: bytes) -> list[str]:
        """Take more bytes, and return the lines that they complete."""
        if self._idle and data[-1:] == b"\n" and len(data) <= self._limit:
            # Nearly every read is one whole, clean line.
            line = data[: -2 if data[-2:] == b"\r\n" else -1].decode("utf-8", "replace")
            if line.isprintable():
                return [line]
        text = self._decoder.decode(data)
        if text:
            ends_previous_line = self._after_return and text[0] in "\n\0"
            self._after_return = text[-1] == "\r"
            if ends_previous_line:
                text = text[1:]
        *finished, unfinished = _LINE_END.split(text)
        lines = []
        for piece in finished:
            self._extend(piece)
            if self._partial is not None:
                lines.append(strip_controls(self._partial))
            self._partial = ""
        self._extend(unfinished)
        self._idle = data[-1:] == b"\n"
        return lines

    def _extend(self, piece: str) -> None:
        if self._partial is not None:
            self._partial += piece
            if len(self._partial) > self._limit:
                self._partial = None
                self.overflowed = True
