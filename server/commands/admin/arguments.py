"""Parses the character names and durations that admins type."""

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


def parse_name(player: Player, text: str) -> str:
    """Return the character name in the text. It must be whole, to prevent mix-ups."""
    if required(text, "admin-name-missing").lower() in SELF_WORDS:
        return player.name
    if not NAME.fullmatch(text):
        raise Refusal("admin-name-invalid")
    return text.capitalize()


async def record_of(name: str, roster: Roster) -> StoredCharacter:
    """Return the stored character with this name, or refuse if there is none."""
    record = await roster.record(name)
    if record is None:
        raise Refusal("no-such-character", name=name)
    return record


def parse_leading_duration(text: str) -> tuple[int | None, str]:
    """Split a leading duration from the text, as seconds (None for no limit) and the rest.

    A mistyped duration is refused, so that it is never taken to mean forever.
    """
    word, rest = first_word(text)
    if word == "forever":
        return None, rest
    if not re.match(r"[-+.]?\d", word):
        return None, text
    span = parse_leading_time(text)
    is_whole = span and span.unit and span.amount % 1 == 0 and not span.rest[:1].strip()
    if span and is_whole and 0 < span.seconds <= LONGEST_DAYS * UNIT_SECONDS["day"]:
        return int(span.seconds), span.rest.lstrip()
    raise Refusal("admin-duration-invalid", days=f"{LONGEST_DAYS:,}")
