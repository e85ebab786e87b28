"""Lengths of time as people type them: `45s`, `2 min`, `1.5 hours`."""

import re
from decimal import Decimal
from typing import NamedTuple

UNIT_SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400, "week": 7 * 86400}

_CONTRACTIONS = {"secs": "second", "mins": "minute", "hr": "hour", "hrs": "hour"}
_TIME = re.compile(r"(\d{1,9}(?:\.\d{1,9})?)(?![\d.])\s*([a-z]*)", re.IGNORECASE)


class ParsedTime(NamedTuple):
    amount: Decimal
    unit: str
    """Empty after a bare number."""
    rest: str

    @property
    def seconds(self) -> Decimal:
        return self.amount * UNIT_SECONDS.get(self.unit, 1)


def parse_leading_time(text: str) -> ParsedTime | None:
    """The number and the unit with which the text starts. A unit may be cut short."""
    if (found := _TIME.match(text)) is None:
        return None
    word = found[2].lower()
    units = (unit for unit in UNIT_SECONDS if f"{unit}s".startswith(word))
    unit = word and (_CONTRACTIONS.get(word) or next(units, None))
    return None if unit is None else ParsedTime(Decimal(found[1]), unit, text[found.end() :])
