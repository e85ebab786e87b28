"""Finds the word that someone probably meant, and words the "did you mean" of an error."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches
from itertools import islice

from content.text.phrases import listed

MOST_CHOICES_LISTED = 24
MOST_CHOICES_COMPARED = 3000
MOST_LETTERS_COMPARED = 70
COMPARISONS_PER_SUGGESTER = 30_000


def closest_match(word: str, choices: Iterable[str], likeness: float = 0.6) -> str | None:
    """Return a choice that the word may be a misspelling of, or None if none is close.

    Of the two most similar choices, one that shares the word's first four letters wins, so that
    `contains` suggests `contents` rather than `coins`. `likeness` is the least similarity that
    counts, from 0 to 1.
    """
    close = get_close_matches(word[:MOST_LETTERS_COMPARED], choices, 2, likeness)
    return max(close, key=lambda choice: choice[:4] == word[:4], default=None)


def closest_id(word: str, ids: Collection[str]) -> str | None:
    """Return an id that contains the word (`cellar-rat` for `rat`), or else the closest match."""
    containing = next((candidate for candidate in ids if word in candidate.split("-")), None)
    return containing or closest_match(word, islice(ids, MOST_CHOICES_COMPARED))


def suggestion_clause(guess: str | None) -> str:
    """Return the "; did you mean `x`?" that ends a builder's error, or "" if there is no guess."""
    return f"; did you mean `{guess}`?" if guess else ""


class Suggester:
    """Suggests corrections for unknown words, within a fixed budget of comparisons.

    It stops suggesting when the budget is spent, so a file with thousands of errors is still
    checked quickly.
    """

    def __init__(self) -> None:
        self._comparisons_left = COMPARISONS_PER_SUGGESTER

    def nearest(self, word: str, choices: Collection[str]) -> str | None:
        """Return the choice closest to the word, or None if none is close or the budget is gone."""
        if self._comparisons_left <= 0:
            return None
        compared = list(islice(choices, MOST_CHOICES_COMPARED))
        self._comparisons_left -= len(compared)
        return closest_match(word, compared, likeness=0.7)

    def advice(self, word: str, choices: Collection[str]) -> str:
        """Return the end of an error about an unknown word: a guess, or else the few choices."""
        if nearest := self.nearest(word, choices):
            return suggestion_clause(nearest)
        if 0 < len(choices) <= MOST_CHOICES_LISTED:
            return f"; use {listed([f'`{choice}`' for choice in choices], 'or')}"
        return ""
