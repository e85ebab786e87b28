"""Keeps or drops the parts of a message or a help page that only some worlds need.

`<spells:, heal or cast>` is kept only in a world that has the feature `spells`, and
`<bows:a bow|a weapon>` reads `a weapon` in a world without `bows`. One part may hold another.
"""

import re
from collections.abc import Container

_INNERMOST_PART = re.compile(r"<([a-z-]+):([^<>|]*)(?:\|([^<>]*))?>")
_DROPPED = "\0"
_DROPPED_LINE = re.compile(rf"(?m)^ *{_DROPPED}+ *(?:\n|\Z)")


def for_features(text: str, features: Container[str]) -> str:
    """Return the text as it reads in a world with these features. A line left empty is removed."""
    if "<" not in text:
        return text

    def chosen(part: re.Match[str]) -> str:
        return (part[2] if part[1] in features else part[3]) or _DROPPED

    count = 1
    while count:
        text, count = _INNERMOST_PART.subn(chosen, text)
    return _DROPPED_LINE.sub("", text).replace(_DROPPED, "").rstrip()
