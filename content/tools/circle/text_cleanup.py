"""Cleans imported text: removes colour and control codes, and cuts it to the schema's lengths."""

import re
import textwrap
import unicodedata

from content.catalog.defaults import keywords_of
from content.schema.values import HIGHEST_LEVEL, LONGEST_NAME, LONGEST_PROSE, fold
from content.tools.circle.report import Guessed, ImportReport, LeftOut
from content.tools.circle.source_records import Thing

WIDTH = 88
_LONGEST_KEYWORD = 60
_SHORT_LINE = 45
_SLUG_LENGTH = 24

# Windows-1252 is Latin-1 with the quotes and dashes that editors put in.
_STRAY_BYTES = {0xDC00 + code: bytes([code]).decode("cp1252", "ignore") for code in range(128, 256)}
_DRAWING = re.compile(r"[^\s.!?] {4,}\S|[|/\\_] +[|/\\_]")
_ARTICLE = re.compile(r"(?:an?|the|some) ", re.IGNORECASE)
_SMALL_WORDS = frozenset(
    ["a", "an", "the", "some", "of", "in", "on", "at", "to", "by", "and", "with", "pair"]
)


def words_of(text: str) -> list[str]:
    return re.findall(r"[a-z]+(?:'s?)?", text.lower())


def slug(name: str, vnum: int) -> str:
    """Return an id made of a name's first few words and the vnum, as in `mill-yard-1204`."""
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    words = re.findall(r"[a-z]+", letters.replace("'", ""))
    kept = [word[:_SLUG_LENGTH] for word in words if word not in _SMALL_WORDS][:3]
    while len("-".join(kept)) > _SLUG_LENGTH:
        kept.pop()
    return "-".join([*(kept or ["unnamed"]), str(vnum)])


def _paragraphs(text: str) -> list[list[str]]:
    """Split text into paragraphs, after a blank or short line or before an indented one."""
    paragraphs: list[list[str]] = []
    previous = ""
    for line in map(str.rstrip, text.split("\n")):
        if words := line.split():
            indented = line[0].isspace() and (not previous[:1].isspace() or previous[-1] in ".!?")
            if not previous or indented or len(previous) + len(words[0]) < _SHORT_LINE:
                paragraphs.append([])
            paragraphs[-1] += words
        previous = line
    return paragraphs


class TextCleaner:
    """Cleans the texts of one record, and notes each change in the report under that record."""

    def __init__(self, report: ImportReport, subject: str, colour_codes: re.Pattern[str]) -> None:
        self._colour_codes = colour_codes
        self._report = report
        self._subject = subject

    def note(self, kind: LeftOut | Guessed, times: int = 1, about: str = "") -> None:
        self._report.note(kind, f"{self._subject} {about}".strip(), times)

    def plain(self, text: str) -> str:
        readable = text if text.isascii() else text.translate(_STRAY_BYTES)
        self.note(Guessed.ENCODING, readable != text)
        plain = self._colour_codes.sub(r"\1", readable)
        self.note(LeftOut.COLOUR, plain != readable.replace("@@", "@"))
        return unicodedata.normalize("NFC", plain)

    def _within(self, text: str, longest: int) -> str:
        self.note(LeftOut.CUT, len(text) > longest)
        return text[:longest].rstrip()

    def line(self, text: str) -> str:
        return self._within(" ".join(self.plain(text).split()), LONGEST_NAME)

    def name(self, text: str) -> str:
        if name := self.line(text):
            return name
        self.note(Guessed.NAME)
        return self._subject

    def thing_name(self, thing: Thing) -> str:
        """Return a mob's or object's name with a lower-case article, for use within a sentence."""
        name = self.name(thing.name)
        article = _ARTICLE.match(name)
        return article[0].lower() + name[article.end() :] if article else name

    def keywords(self, text: str, name: str = "") -> list[str]:
        """Return the keywords in the text that are not already words of the name."""
        known = set(keywords_of(name))
        words = dict.fromkeys(fold(self.plain(text)).split())
        return [self._within(word, _LONGEST_KEYWORD) for word in words if word not in known]

    def prose(self, *texts: str) -> str:
        """Return the texts cleaned and wrapped, with a blank line between paragraphs."""
        plain = self.plain("\n\n".join(texts))
        self.note(LeftOut.LAYOUT, len(_DRAWING.findall(plain)) > 1)
        wrapped = (
            textwrap.fill(" ".join(words), WIDTH, break_long_words=False, break_on_hyphens=False)
            for words in _paragraphs(plain)
        )
        return self._within("\n\n".join(wrapped), LONGEST_PROSE)

    def level(self, level: int) -> int:
        clamped = max(1, min(level, HIGHEST_LEVEL))
        self.note(Guessed.CLAMPED, clamped != level)
        return clamped
