"""Clickable words that send a command, written as OSC 8 `send:` links.

The game composes every command. Text from a player or a builder never decides what a link does.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from urllib.parse import quote

from server.screen.text import Display

_SUGGESTION = re.compile(r"`([a-z][a-z0-9 .%]*)`")


def link(label: str, command: str) -> str:
    """Wrap a label in the escape codes that make a click on it send the command."""
    return f"\x1b]8;;send:{quote(command)}\x1b\\{label}\x1b]8;;\x1b\\"


def with_links(rendered: str, commands: Iterable[tuple[str, str]]) -> str:
    """Link each label in the text, in any letter case, to its command.

    A label that is given several times takes its commands in turn. Call this after wrapping, which
    would count a link's escape codes as letters.
    """
    waiting: dict[str, list[str]] = defaultdict(list)
    for label, command in commands:
        waiting[label.lower()].append(command)
    if not waiting:
        return rendered

    def replace(found: re.Match[str]) -> str:
        left = waiting.get(found[0].lower())
        return link(found[0], left.pop(0)) if left else found[0]

    labels = "|".join(map(re.escape, sorted(waiting, key=len, reverse=True)))
    # Colour codes and other words are matched too, so that no label is found inside one.
    return re.sub(rf"(?i)\x1b\[[0-9;]*m|(?:{labels})(?!\w)|\w+", replace, rendered)


def with_suggestions(rendered: str, display: Display) -> str:
    """Link each command between backticks. Use it only on text that is wholly the game's own."""
    if not display.links:
        return rendered
    return _SUGGESTION.sub(lambda found: link(found[0], found[1]), rendered)
