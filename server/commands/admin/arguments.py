"""Names and spans of time, as admins type them."""

import re

from server.accounts.login import NAME
from server.commands.arguments import first_word, required
from server.game.player import Player
from server.game.roster import Roster
from server.store.records import StoredCharacter
from world.nouns import SELF_WORDS
from world.refusal import Refusal

LONGEST_DAYS = 3650

_UNITS = {"seconds": 1, "minutes": 60, "hours": 3600, "days": 86400, "weeks": 7 * 86400}
_SPAN = re.compile(r"([0-9]{1,9}) ?([a-z]+)(?: +|$)", re.IGNORECASE)


def name_in(player: Player, text: str) -> str:
    """A whole name, so that no abbreviation lands on the wrong person."""
    if required(text, "Give a character's name.").lower() in SELF_WORDS:
        return player.name
    if not NAME.fullmatch(text):
        raise Refusal("A name is one word of 3 to 16 letters.")
    return text.capitalize()


async def record_of(name: str, roster: Roster) -> StoredCharacter:
    record = await roster.record(name)
    if record is None:
        raise Refusal(f"No one is called {name}.")
    return record


def leading_span(text: str) -> tuple[int | None, str]:
    """Seconds, if the text starts with a span of time, and the rest. A slip is never `forever`."""
    word, rest = first_word(text)
    if word == "forever":
        return None, rest
    if not re.match(r"[-+.]?\d", word):
        return None, text
    if span := _SPAN.match(text):
        unit = span[2].lower()
        size = next((size for name, size in _UNITS.items() if name.startswith(unit)), 0)
        if 0 < (seconds := int(span[1]) * size) <= LONGEST_DAYS * _UNITS["days"]:
            return seconds, text[span.end() :]
    raise Refusal(f"Give a time such as 45s, 30m, 12h, 7d or 2w, of up to {LONGEST_DAYS:,} days.")
