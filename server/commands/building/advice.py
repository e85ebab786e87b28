"""What to do about a refused edit, where the fault's own words, made for files, do not say."""

from collections.abc import Iterator
from contextlib import contextmanager

from content.text.messages import Message
from world.model.refusal import Refusal


@contextmanager
def advising(cue: str, advice: Message | None) -> Iterator[None]:
    """A refusal that holds the cue ends with the advice."""
    try:
        yield
    except Refusal as refusal:
        text = str(refusal.message.words.get("text", ""))
        if advice and cue in text and "needs an admin" not in text:
            raise Refusal(
                "edit-refused-with-advice", errors=text, newline="\n", advice=advice
            ) from None
        raise
