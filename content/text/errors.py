"""What is wrong with a world, where it is, and the likely mend."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches
from itertools import islice
from typing import NamedTuple

from content.text.phrases import listed

MOST_CHOICES_LISTED = 24
MOST_CHOICES_COMPARED = 3000
COMPARISONS_PER_GUESSER = 30_000
LONGEST_QUOTATION = 70


class ContentError(NamedTuple):
    file: str
    """Within the world's folder, as in `zones/cellar.yaml`."""
    line: int
    message: str

    def __str__(self) -> str:
        # A file may hold anything, and a message goes to terminals.
        text = f"{self.file}:{self.line}: {self.message}"
        return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


class BrokenWorld(Exception):
    """Every fault of every file, in order of file and line."""

    def __init__(self, faults: Iterable[ContentError]) -> None:
        self.errors = sorted(set(faults))
        super().__init__(self.errors)

    def __str__(self) -> str:
        return "\n".join(map(str, self.errors))


class EditRefused(Exception):
    """Its text tells the builder why. Nothing was written."""


def quoted(value: object) -> str:
    text = str(value)
    return f"`{text}`" if len(text) <= LONGEST_QUOTATION else f"`{text[:LONGEST_QUOTATION]}...`"


def closest(word: str, choices: Iterable[str], likeness: float = 0.6) -> str | None:
    """Of two that are close, the one that starts more like it: `contains` is not `coins`."""
    close = get_close_matches(word[:LONGEST_QUOTATION], choices, 2, likeness)
    return max(close, key=lambda choice: choice[:4] == word[:4], default=None)


def likely_id(word: str, ids: Collection[str]) -> str | None:
    """One that holds the word, as `cellar-rat` holds `rat`, or else one that is spelt like it."""
    with_word = next((one for one in ids if word in one.split("-")), None)
    return with_word or closest(word, islice(ids, MOST_CHOICES_COMPARED))


class Guesser:
    """Finds what a builder meant. It gives up after a while, so that a flood of faults is quick."""

    def __init__(self) -> None:
        self._comparisons_left = COMPARISONS_PER_GUESSER

    def nearest(self, word: str, choices: Collection[str]) -> str | None:
        if self._comparisons_left <= 0:
            return None
        compared = list(islice(choices, MOST_CHOICES_COMPARED))
        self._comparisons_left -= len(compared)
        return closest(word, compared, likeness=0.7)

    def mend(self, word: str, choices: Collection[str]) -> str:
        """The end of a message about a word that is none of the choices."""
        if nearest := self.nearest(word, choices):
            return f"; did you mean `{nearest}`?"
        if 0 < len(choices) <= MOST_CHOICES_LISTED:
            return f"; use {listed([f'`{choice}`' for choice in choices], 'or')}"
        return ""
