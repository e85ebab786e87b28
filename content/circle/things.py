"""What converting a mob and converting an object have in common."""

import re

from content.circle.atlas import Entry
from content.circle.layout import Fields, InlineList
from content.circle.records import Thing
from content.circle.report import Guessed, LeftOut
from content.circle.text import words_of


def noun_phrase(name: str) -> list[str]:
    """The words that say what it is, the noun first: `keeper`, `old` in `old keeper of rats`."""
    return words_of(re.split(r"(?i) (?:of|with|in|on|from|named|called) ", name)[0])[::-1]


def common_fields(thing: Thing, entry: Entry, level: int, descriptions: list[str]) -> Fields:
    """The room line serves as the description of what has no other."""
    scribe = entry.scribe
    descriptions = [text for text in descriptions if text.strip()]
    scribe.note(Guessed.NUMBERS)
    scribe.note(LeftOut.SCRIPT, thing.scripts)
    scribe.note(LeftOut.ROOM_LINE, bool(descriptions and thing.room_line.strip()))
    return {
        "name": entry.name,
        "level": level,
        "keywords": InlineList(scribe.keywords(thing.keywords, entry.name)),
        "description": scribe.prose(*descriptions or [thing.room_line]),
    }
