"""Parses CircleMUD's zone files: a heading, and the resets that fill the zone."""

import re
from collections.abc import Iterator

from content.tools.circle.scanner import Scanner, leading_numbers
from content.tools.circle.source_records import CircleZone, Reset

_RESET_ARGUMENTS = {"M": 3, "O": 3, "E": 3, "P": 3, "D": 3, "G": 2, "R": 2}
_RESET_MODES = range(4)
_COMMAND = re.compile(r"[A-Za-z$]")
# In `O 0 3114 1 3141  20 coins` the last number belongs to the comment.
_NUMBERS_ALONE = re.compile(r".[\s0-9-]*(?:$|[(*;])")


def _heading(scanner: Scanner, vnum: int) -> CircleZone:
    """Parse a zone's heading. tbaMUD adds builders and levels; CircleMUD 3.0 has no lowest vnum."""
    titles = [scanner.line("the zone's name").partition("~")[0]]
    if "~" in scanner.peek() or len(leading_numbers(scanner.peek())) < 3:
        titles.append(scanner.line("the zone's name").partition("~")[0])
    while scanner.peek().endswith("~"):
        scanner.line("a title")
    expected = "the zone's range of rooms, lifespan and reset mode"
    line = scanner.line(expected)
    numbers = leading_numbers(line)
    if len(numbers) < 3:
        scanner.unexpected(expected)
    is_top = numbers[0] > numbers[1] or numbers[0] % 100 == 99
    if len(numbers) == 3 or (is_top and numbers[2] in _RESET_MODES):
        # Forks of 3.0 that credit builders do so under the name.
        name, builders, *_ = *titles, ""
        return CircleZone(vnum, name, builders, vnum * 100, numbers[0], numbers[1], numbers[2] != 0)
    bottom, top, minutes, mode = numbers[:4]
    if bottom > top:
        raise scanner.error(f"the zone's first room, {bottom}, is above its last, {top}")
    builders, name = ["", *titles][-2:]
    zone = CircleZone(vnum, name, builders, bottom, top, minutes, repeats=mode != 0)
    levels = leading_numbers(" ".join(line.split()[8:10]))
    if len(levels) == 2:
        zone.levels = (levels[0], levels[1])
    return zone


def _odds(line: str, arguments: list[int]) -> int | None:
    """Return the load chance that some forks add after a reset's usual numbers, or None."""
    if line[0] not in "MOGEP" or len(arguments) < 4 or not _NUMBERS_ALONE.match(line):
        return None
    # A give has only two of its own, so some forks put it third, and -1 fourth.
    odds = arguments[2] if line[0] == "G" and arguments[-1] < 0 else arguments[-1]
    return odds if 0 <= odds <= 100 else None


def _reset(scanner: Scanner, line: str, vnum: int) -> Reset:
    command, numbers = line[0], leading_numbers(line[1:])
    count = _RESET_ARGUMENTS.get(command, 0)
    if not command.isalpha() or len(numbers) <= count:
        scanner.unexpected(f"a reset: a letter and {count + 1 if count else 'its'} numbers")
    place = f"zone {vnum} line {scanner.line_number}"
    dependent, *arguments = numbers
    return Reset(command, dependent != 0, arguments[:count], place, _odds(line, arguments))


def parse_zones(scanner: Scanner) -> Iterator[CircleZone]:
    for vnum in scanner.records("zone"):
        zone = _heading(scanner, vnum)
        if leading_numbers(scanner.peek()):
            scanner.line("a fork's own numbers")
            scanner.skip_section(_COMMAND)
        while (line := scanner.line("a reset or the closing S"))[0] not in "S$":
            zone.resets.append(_reset(scanner, line, vnum))
        yield zone
        if not scanner.peek().startswith("#"):
            return
