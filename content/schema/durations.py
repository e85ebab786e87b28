"""Parses lengths of time as people type them: `45s`, `2 min`, `1.5 hours`."""

import re
from decimal import Decimal

from combat.record import Record

UNIT_SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400, "week": 7 * 86400}

_CONTRACTIONS = {"secs": "second", "mins": "minute", "hr": "hour", "hrs": "hour"}
_TIME = re.compile(r"(\d{1,9}(?:\.\d{1,9})?)(?![\d.])\s*([a-z]*)", re.IGNORECASE)


class ParsedTime(Record, frozen=True):
    """A number and a unit from the start of some text, and the text that follows them."""

    amount: Decimal
    unit: str
    """The unit's full name, or empty if the number had none."""
    rest: str

    @property
    def seconds(self) -> Decimal:
        return self.amount * UNIT_SECONDS.get(self.unit, 1)


def parse_leading_time(text: str) -> ParsedTime | None:
    """Return the time at the start of the text, or None. The unit may be abbreviated."""
    if (found := _TIME.match(text)) is None:
        return None
    word = found[2].lower()
    units = (unit for unit in UNIT_SECONDS if f"{unit}s".startswith(word))
    unit = word and (_CONTRACTIONS.get(word) or next(units, None))
    return None if unit is None else ParsedTime(Decimal(found[1]), unit, text[found.end() :])


def in_one_unit(seconds: int) -> tuple[int, str]:
    """Round a length of time to the largest unit that suits it, as in `(3, "minute")`."""
    for unit in ("day", "hour", "minute"):
        size = UNIT_SECONDS[unit]
        if seconds >= 2 * size or seconds == size:
            return round(seconds / size), unit
    return seconds, "second"
