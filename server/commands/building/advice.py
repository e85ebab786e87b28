"""What to do about a refused edit, where the fault's own words, made for files, do not say."""

from collections.abc import Iterator
from contextlib import contextmanager

from world.model.refusal import Refusal


@contextmanager
def advising(cue: str, advice: str) -> Iterator[None]:
    """A refusal that holds the cue ends with the advice."""
    try:
        yield
    except Refusal as refusal:
        if advice and cue in str(refusal) and "needs an admin" not in str(refusal):
            raise Refusal(f"{refusal}\n{advice}") from None
        raise
