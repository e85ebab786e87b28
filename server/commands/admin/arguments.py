"""Names and spans of time, as admins type them."""

import re

from content.schema.durations import UNIT_SECONDS, parse_leading_time
from server.accounts.login import NAME
from server.commands.framework.arguments import first_word, required
from server.game.player import Player
from server.game.roster import Roster
from server.store.checkpoint_records import StoredCharacter
from world.model.refusal import Refusal
from world.rules.noun_phrases import SELF_WORDS

LONGEST_DAYS = 3650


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
    span = parse_leading_time(text)
    is_whole = span and span.unit and span.amount % 1 == 0 and not span.rest[:1].strip()
    if span and is_whole and 0 < span.seconds <= LONGEST_DAYS * UNIT_SECONDS["day"]:
        return int(span.seconds), span.rest.lstrip()
    raise Refusal(f"Give a time such as 45s, 30m, 12h, 7d or 2w, of up to {LONGEST_DAYS:,} days.")
