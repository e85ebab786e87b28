"""Converts the fields that mobs and objects have in common."""

import re

from content.schema.values import LONGEST_NAME
from content.text.phrases import capitalised
from content.tools.circle.id_index import Entry
from content.tools.circle.report import Guessed, LeftOut
from content.tools.circle.source_records import Thing
from content.tools.circle.text_cleanup import words_of
from content.tools.circle.zone_writer import Fields


def noun_phrase(name: str) -> list[str]:
    """Return a name's main words, noun first: `keeper`, `old` for `old keeper of rats`."""
    return words_of(re.split(r"(?i) (?:of|with|in|on|from|named|called) ", name)[0])[::-1]


def common_fields(thing: Thing, entry: Entry, level: int, descriptions: list[str]) -> Fields:
    """Return a mob's or object's name, level, keywords, room line and description.

    The room line is used as the description if there is no other.
    """
    cleaner = entry.cleaner
    descriptions = [text for text in descriptions if text.strip()]
    cleaner.note(Guessed.NUMBERS)
    room_line = " ".join(cleaner.plain(thing.room_line).split())
    cleaner.note(LeftOut.ROOM_LINE, len(room_line) > LONGEST_NAME)
    return {
        "name": entry.name,
        "level": level,
        "keywords": cleaner.keywords(thing.keywords, entry.name),
        "room_line": capitalised(room_line) if len(room_line) <= LONGEST_NAME else None,
        "description": cleaner.prose(*descriptions or [room_line]),
    }
