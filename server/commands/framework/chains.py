"""Several commands on one line: `3n`, `e;d`, `get all;2s`."""

import re
from collections.abc import Callable

from content.schema.directions import DIRECTIONS, LONG_DIRECTIONS, full_direction_name
from world.model.refusal import Refusal

MOST_STEPS = 20
CHAINED_TOPICS = ("Moving", "Looking", "Fighting", "Things")
"""Their commands take no free text, so a `;` after one can only be the start of the next."""

_WAY = "|".join(sorted((*DIRECTIONS, *LONG_DIRECTIONS), key=len, reverse=True))
_RUN = re.compile(rf"([0-9]{{1,9}}) ?({_WAY}) ?", re.IGNORECASE | re.ASCII)
_RUNS = re.compile(f"(?:{_RUN.pattern})+", _RUN.flags)
_TOO_MANY = f"One line can hold at most {MOST_STEPS} steps. `walk` goes further."


def repeated(command: str) -> list[str]:
    """`2n3e` is five steps, and anything else is itself."""
    if not (command[:1].isdigit() and _RUNS.fullmatch(command)):
        return [command]
    runs = [(int(count), full_direction_name(way)) for count, way in _RUN.findall(command)]
    if sum(count for count, _ in runs) > MOST_STEPS:
        raise Refusal(_TOO_MANY)
    return [way for count, way in runs for _ in range(count)] or [command]


def split(line: str, may_chain: Callable[[str], bool]) -> list[str]:
    """The first command that may not be chained takes all the rest of the line.

    So does one that names something, unless what follows its `;` can be chained too.
    """

    def is_link(command: str) -> bool:
        return may_chain(repeated(command.strip())[0].partition(" ")[0].lower())

    steps: list[str] = []
    while line := line.lstrip("; "):
        first, _, rest = line.partition(";")
        found = repeated(first.strip())
        following = rest.lstrip("; ").partition(";")[0]
        if not is_link(first) or (" " in found[0] and following and not is_link(following)):
            found, rest = [line], ""
        steps, line = steps + found, rest
        if len(steps) > MOST_STEPS:
            raise Refusal(_TOO_MANY)
    return steps


MOST_ALIAS_STEPS = 8
