"""Replaces an id among the words of a condition, a trigger, a tactic or a reaction's text."""

import re
from contextlib import suppress

from content.schema.values import RefersWithin


def with_id_replaced(text: str, within: RefersWithin, section: str, old: str, new: str) -> str:
    """Return the text with `new` wherever it has `old` as an id of the section.

    The id may be spelt like another of the words, as in `quest done done`. So each is tried, and
    kept only if the text then names the new id once more.
    """
    whole_word = re.compile(rf"(?<![\w/-]){re.escape(old)}(?![\w/-])", re.IGNORECASE)
    for found in reversed(list(whole_word.finditer(text))):
        named = list(within.find(text)).count((section, new))
        # A tactic such as `bash` needs the word `use` before any other move.
        for verb in ("", "use "):
            tried = f"{verb}{text[: found.start()]}{new}{text[found.end() :]}"
            with suppress(ValueError):
                if list(within.find(tried)).count((section, new)) > named:
                    text = tried
                    break
    return text
