"""What a plugin shows a player: text, refusals, choices and GMCP."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

from combat.record import Record
from content.schema.base import Base
from content.text.messages import Message
from world.model.entities import Character
from world.model.refusal import Refusal

Text = str | Message
"""Text that is shown just as it is, or a message of the base, which a world can reword."""
PluginTone = Literal["plain", "good", "danger", "notice", "title", "quiet", "speech"]

_CONTROL_CHARACTER = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def worded(base: Base, text: Text) -> str:
    """Return the text or the message as it is shown, with nothing that a terminal would obey."""
    shown = base.message_text(text) if isinstance(text, Message) else text
    return _CONTROL_CHARACTER.sub(" ", shown)


def has_own_commands(base: Base, text: Text, shown: str) -> bool:
    """Return whether all that is in backticks is the message's own, and so may become a link."""
    phrase = base.messages[text.id] if isinstance(text, Message) else ""
    return "`" in phrase and phrase.split("`")[1::2] == shown.split("`")[1::2]


class Refused(Refusal):
    """Raise this to end a plugin's function with nothing changed, and tell the player why."""

    def __init__(self, text: Text) -> None:
        super().__init__(text if isinstance(text, Message) else Message("verbatim", text=text))


@contextmanager
def raising_refused() -> Iterator[None]:
    """Turn the game's own refusals into the public class, which a plugin can catch."""
    try:
        yield
    except Refusal as refusal:
        raise Refused(refusal.message) from None


class Button(Record, frozen=True):
    """A choice that the play page draws as a button, which sends `command`."""

    label: Text
    command: str
    """If it ends with a space, it is put in the input line for the player to finish."""
    note: Text = ""
    more: Sequence["Button"] = ()
    """Other things to do with the same row."""


class PluginSaid(Record, frozen=True):
    """A plugin has text for a player."""

    actor: Character
    text: str
    tone: PluginTone
    has_links: bool = False


class PluginOffered(Record, frozen=True):
    """A plugin has buttons for a player. Their texts are already worded."""

    actor: Character
    title: str
    buttons: tuple[Button, ...]


class PluginSentGmcp(Record, frozen=True):
    actor: Character
    name: str
    body: bytes
