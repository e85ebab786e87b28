"""Messages: what the game says, as an id and the words that fill its fields.

The text of each id is data, in `content/base/messages`, and a world may replace it.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from content.text.phrases import fill


@dataclass(init=False, slots=True)
class Message:
    """A message that has not yet been put into words. A word may itself be a Message."""

    id: str
    words: Mapping[str, object]

    def __init__(self, message_id: str, /, **words: object) -> None:
        self.id = message_id
        self.words = words


def word_message(phrases: Mapping[str, str], message_id: str, words: Mapping[str, object]) -> str:
    """Fill the phrase that has this id with the words, wording any nested message first."""
    for field, word in words.items():
        if isinstance(word, Message):
            words = {**words, field: word_message(phrases, word.id, word.words)}
    return fill(phrases[message_id], words)
