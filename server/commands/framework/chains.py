"""Splits a line that holds several commands, such as `3n`, `e;d` or `get all;2s`."""

import re
from collections.abc import Callable

from content.schema.directions import DIRECTIONS, LONG_DIRECTIONS, full_direction_name
from world.model.refusal import Refusal

MOST_STEPS = 20
MOST_ALIAS_STEPS = 8

_DIRECTION = "|".join(sorted((*DIRECTIONS, *LONG_DIRECTIONS), key=len, reverse=True))
_REPEAT = re.compile(rf"([0-9]{{1,9}}) ?({_DIRECTION}) ?", re.IGNORECASE | re.ASCII)
_REPEATS = re.compile(f"(?:{_REPEAT.pattern})+", _REPEAT.flags)


def expand_repeats(command: str) -> list[str]:
    """Expand counted directions, such as `2n3e`, into steps. Other text stays one step."""
    if not (command[:1].isdigit() and _REPEATS.fullmatch(command)):
        return [command]
    repeats = [
        (int(count), full_direction_name(direction))
        for count, direction in _REPEAT.findall(command)
    ]
    if sum(count for count, _ in repeats) > MOST_STEPS:
        raise Refusal("chain-too-long", most=MOST_STEPS)
    return [direction for count, direction in repeats for _ in range(count)] or [command]


def split(line: str, may_chain: Callable[[str], bool]) -> list[str]:
    """Split a line at its semicolons into commands. `may_chain` tests a command's first word.

    The first command that may not be chained takes all the rest of the line. So does a command with
    an argument, unless what follows its `;` can be chained too.
    """

    def is_chainable(command: str) -> bool:
        return may_chain(expand_repeats(command.strip())[0].partition(" ")[0].lower())

    steps: list[str] = []
    while line := line.lstrip("; "):
        first, _, rest = line.partition(";")
        found = expand_repeats(first.strip())
        following = rest.lstrip("; ").partition(";")[0]
        may_be_free_text = " " in found[0] and following and not is_chainable(following)
        if not is_chainable(first) or may_be_free_text:
            found, rest = [line], ""
        steps, line = steps + found, rest
        if len(steps) > MOST_STEPS:
            raise Refusal("chain-too-long", most=MOST_STEPS)
    return steps
