"""Parses the rooms, mobs, objects, scripts and shops of CircleMUD 3, tbaMUD and their forks.

Whatever those servers accept is accepted. A fork's own sections are skipped, and the scanner keeps
their line numbers for the report. Nothing is converted here.
"""

import re
from collections.abc import Iterator

from content.tools.circle.scanner import NEXT_RECORD, Scanner, flag_bits, leading_numbers
from content.tools.circle.source_records import (
    CircleExit,
    CircleRoom,
    CircleShop,
    ExtraDescription,
    Mob,
    Object,
    Script,
)

_WHOLE = r"[+-]?[0-9]{1,20}"
_DICE = rf"{_WHOLE}[dD]{_WHOLE}(?:\+?{_WHOLE})?"
_NUMBER = rf"({_WHOLE})(?:\.[0-9]*)?"
_SCRIPT = re.compile(rf"T\s*({_WHOLE})(?:\s*$|\s+[^\s0-9-])")
_FORK_TAG = re.compile(r"[A-Za-z](?:\s|$)|[A-Z][A-Z_]+(?:\s|$)|[A-Za-z]+:|>")
"""A fork's own section opens with a letter, a word in capitals, a `Label:` or a `>`."""
_PROSE = re.compile(r"[AaI]\s+[a-z][a-z'-]*[,;:.!?~]*(?:$|\s+[A-Za-z])")
"""A sentence that opens with the word "a" or "I", as a misplaced `~` leaves behind."""
_ROOM_SECTION = re.compile(rf"[SE]$|D\s*[0-9]+$|{_SCRIPT.pattern}|{NEXT_RECORD.pattern}")
_OBJECT_SECTION = re.compile(rf"[EA]$|L {_WHOLE}$|{_SCRIPT.pattern}|{NEXT_RECORD.pattern}")
_MOB_SECTION = re.compile(rf"{_SCRIPT.pattern}|{NEXT_RECORD.pattern}")
_OLD_SHOP_LIST = 5
_SHOP_MESSAGES = 7


def _is_fork_section(line: str) -> bool:
    """True if the line opens a fork's own section. Any other stray line is damage."""
    return bool(_FORK_TAG.match(line) and not _PROSE.match(line))


def _extra(scanner: Scanner) -> ExtraDescription:
    return ExtraDescription(
        scanner.text("a list of keywords"), scanner.text("an extra description")
    )


def _exit(scanner: Scanner, direction: int) -> CircleExit:
    view, keywords = scanner.text("an exit's description"), scanner.text("a door's keywords")
    door, key, target, *_ = scanner.numbers(3, "an exit's door flag, key and room")
    return CircleExit(direction, view, keywords, door, key, target)


def _ends_room(line: str, scanner: Scanner) -> bool:
    """True for the closing `S`. An `S` with more on its line may be a fork's section instead."""
    if not re.match(r"S\b", line):
        return False
    return line == "S" or scanner.is_at_next_record() or bool(_SCRIPT.match(scanner.peek()))


def _after_room(scanner: Scanner, room: CircleRoom) -> None:
    """Read the scripts and forks' sections that follow the closing `S`.

    An exit or an extra description there is damage, and is left for the caller to refuse.
    """
    while line := scanner.peek():
        if script := _SCRIPT.match(line):
            scanner.line("a script")
            room.scripts.append(int(script[1]))
        elif _is_fork_section(line) and not _ROOM_SECTION.match(line):
            scanner.line("a fork's own section")
            scanner.skip_section(_ROOM_SECTION)
        else:
            return


def parse_rooms(scanner: Scanner) -> Iterator[CircleRoom]:
    for vnum in scanner.records("room"):
        name, description = scanner.text("its name"), scanner.text("its description")
        fields = scanner.fields(rf"{_WHOLE}\s+\S+\s+\S", "its zone, flags and sector")
        room = CircleRoom(vnum, name, description, flag_bits(fields[1]))
        expected = "an exit (D), an extra description (E) or the room's end (S)"
        while not _ends_room(line := scanner.line(expected), scanner):
            if re.match(r"E\b", line):
                room.extras.append(_extra(scanner))
            elif line[0] == "D" and (direction := leading_numbers(line[1:])):
                room.exits.append(_exit(scanner, direction[0]))
            elif script := _SCRIPT.match(line):
                room.scripts.append(int(script[1]))
            elif _is_fork_section(line):
                scanner.skip_section(_ROOM_SECTION)
            else:
                scanner.unexpected(expected)
        _after_room(scanner, room)
        yield room


def _four_texts(scanner: Scanner) -> tuple[str, str, str, str]:
    text = scanner.text
    return text("its keywords"), text("its name"), text("its room line"), text("its description")


def _abilities(scanner: Scanner, mob: Mob) -> None:
    expected = "an ability or the closing E"
    while (line := scanner.line(expected)) != "E":
        if line[0] in "#$":
            scanner.unexpected(expected)
        ability, _, value = line.partition(":")
        if ability.strip().lower() == "barehandattack":
            mob.attack = next(iter(leading_numbers(value)), 0)


def parse_mobs(scanner: Scanner) -> Iterator[Mob]:
    for vnum in scanner.records("mob"):
        mob = Mob(vnum, *_four_texts(scanner))
        flags = scanner.match(
            rf"((?:\S+\s+){{8,12}}|(?:\S+\s+){{2,7}}){_WHOLE}\s+([SEse]|[A-Z]\b)",
            "its flags, alignment and type (S or E)",
        )
        words = flags[1].split()
        mob.flags, mob.affects = flag_bits(words[0]), flag_bits(words[4 if len(words) > 7 else 1])
        numbers = scanner.match(
            rf"[A-Z]?({_WHOLE})\s+(?:{_WHOLE}\s+){{2,20}}{_DICE}",
            "its level, to-hit, armor class and two dice such as 1d4+0",
        )
        mob.level = int(numbers[1])
        scanner.numbers(2, "its gold and experience")
        mob.position, _, mob.sex, *_ = scanner.numbers(3, "its two positions and its sex")
        if flags[2] in "Ee":
            _abilities(scanner, mob)
        while not scanner.is_at_next_record():
            if script := _SCRIPT.match(scanner.line("a script")):
                mob.scripts.append(int(script[1]))
            else:
                scanner.skip_section(_MOB_SECTION)
        yield mob


def _object_section(scanner: Scanner, thing: Object) -> None:
    expected = "an extra description (E), an affect (A), a script (T) or the next object"
    line = scanner.line(expected)
    if re.match(r"E\b", line):
        thing.extras.append(_extra(scanner))
    elif re.match(r"A\b", line):
        location, amount, *_ = scanner.numbers(2, "an affect's kind and amount")
        thing.applies[location] = thing.applies.get(location, 0) + amount
    elif script := _SCRIPT.match(line):
        thing.scripts.append(int(script[1]))
    elif level := re.fullmatch(f"L ({_WHOLE})", line):
        thing.level = int(level[1])
    elif _is_fork_section(line):
        scanner.skip_section(_OBJECT_SECTION)
    else:
        scanner.unexpected(expected)


def parse_objects(scanner: Scanner) -> Iterator[Object]:
    for vnum in scanner.records("object"):
        thing = Object(vnum, *_four_texts(scanner))
        fields = scanner.fields(rf"{_WHOLE}\s+\S+\s+\S", "its type, flags and wear flags")
        thing.type, thing.flags = leading_numbers(fields[0])[0], flag_bits(fields[1])
        thing.wear = flag_bits(fields[5 if len(fields) >= 9 else 2])
        thing.values = tuple(scanner.numbers(4, "its four values")[:4])
        trade = scanner.match(
            rf"{_NUMBER}\s+{_NUMBER}(?:\s+{_NUMBER}(?:\s+{_NUMBER})?)?", "its weight, cost and rent"
        )
        thing.cost, thing.level = int(trade[2]), int(trade[4] or 0)
        while not scanner.is_at_next_record():
            _object_section(scanner, thing)
        yield thing


def parse_scripts(scanner: Scanner) -> Iterator[Script]:
    for vnum in scanner.records("script"):
        scanner.text("its name")
        heading = scanner.match(
            rf"{_WHOLE}\s+(\S+)(?:\s+({_WHOLE}))?", "what it is for, its events and its number"
        )
        argument, body = scanner.text("its argument"), scanner.text("its commands")
        yield Script(vnum, flag_bits(heading[1]), int(heading[2] or 0), argument, body)


def _shop_list(scanner: Scanner, fixed_length: int | None, expected: str) -> list[int]:
    if fixed_length:
        numbers = [scanner.numbers(1, expected)[0] for _ in range(fixed_length)]
        return [number for number in numbers if number >= 0]
    numbers = []
    while (number := scanner.numbers(1, f"{expected} or -1")[0]) >= 0:
        numbers.append(number)
    return numbers


def parse_shops(scanner: Scanner) -> Iterator[CircleShop]:
    """Parse a shop file. After a `v3.0` heading lists end in -1; older ones have fixed sizes."""
    old = True
    while scanner.peek()[:1] not in ("#", "$", ""):
        old &= "v3.0" not in scanner.text("the file's heading").lower()
    for vnum in scanner.records("shop"):
        products = _shop_list(scanner, _OLD_SHOP_LIST if old else None, "a product's number")
        for _ in range(2):
            scanner.fields(r"[+-]?\.?[0-9]", "a profit such as 1.2")
        expected = "a type of object that it buys"
        if old:
            _shop_list(scanner, _OLD_SHOP_LIST, expected)
        else:
            while not (line := scanner.line(f"{expected} or -1")).startswith("-"):
                if line.endswith("~"):
                    scanner.unexpected(f"{expected} or -1")
        for _ in range(_SHOP_MESSAGES):
            scanner.text("a keeper's message")
        scanner.numbers(1, "the keeper's temper")
        scanner.fields(r"[\w-]+(?:\s|$)", "the shop's flags")
        keeper = scanner.numbers(1, "the keeper's number")[0]
        scanner.fields(r"[\w-]+(?:\s|$)", "the flags for its customers")
        _shop_list(scanner, 1 if old else None, "a room's number")
        _shop_list(scanner, 4, "an hour of opening or closing")
        if not scanner.is_at_next_record():
            scanner.line("a fork's own numbers")
            scanner.skip_section(NEXT_RECORD)
        yield CircleShop(vnum, keeper, products)
