"""What converting a mob and converting an object have in common."""

import re

from content.schema.values import LONGEST_NAME
from content.text.phrases import capitalised
from content.tools.circle.id_index import Entry
from content.tools.circle.report import Guessed, LeftOut
from content.tools.circle.source_records import Thing
from content.tools.circle.text_cleanup import words_of
from content.tools.circle.zone_writer import Fields


def noun_phrase(name: str) -> list[str]:
    """The words that say what it is, the noun first: `keeper`, `old` in `old keeper of rats`."""
    return words_of(re.split(r"(?i) (?:of|with|in|on|from|named|called) ", name)[0])[::-1]


def common_fields(thing: Thing, entry: Entry, level: int, descriptions: list[str]) -> Fields:
    """The room line serves as the description of what has no other."""
    scribe = entry.scribe
    descriptions = [text for text in descriptions if text.strip()]
    scribe.note(Guessed.NUMBERS)
    room_line = " ".join(scribe.plain(thing.room_line).split())
    scribe.note(LeftOut.ROOM_LINE, len(room_line) > LONGEST_NAME)
    return {
        "name": entry.name,
        "level": level,
        "keywords": scribe.keywords(thing.keywords, entry.name),
        "room_line": capitalised(room_line) if len(room_line) <= LONGEST_NAME else None,
        "description": scribe.prose(*descriptions or [room_line]),
    }
