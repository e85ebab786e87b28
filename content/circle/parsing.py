"""The five kinds of file, in the layouts of both CircleMUD 3 and tbaMUD.

Whatever those servers accept is accepted. Nothing is judged or converted here.
"""

import re
from collections.abc import Iterator

from content.circle.records import Exit, Extra, Mob, Object, Reset, Room, Shop, Zone
from content.circle.scanner import Scanner, flag_bits, leading_numbers

_WHOLE = r"[+-]?[0-9]{1,20}"
_DICE = rf"{_WHOLE}[dD]{_WHOLE}(?:\+?{_WHOLE})?"
_STANDING = 8
_RESET_ARGUMENTS = {"M": 3, "O": 3, "E": 3, "P": 3, "D": 3, "G": 2, "R": 2}
_OLD_SHOP_LIST = 5
_SHOP_MESSAGES = 7


def _extra(scanner: Scanner) -> Extra:
    return Extra(scanner.text("a list of keywords"), scanner.text("an extra description"))


def _scripts(scanner: Scanner) -> int:
    count = 0
    while scanner.peek().startswith("T"):
        scanner.fields(r"T\s*-?[0-9]", "T and the number of a script")
        count += 1
    return count


def parse_rooms(scanner: Scanner) -> Iterator[Room]:
    for vnum in scanner.records("room"):
        name, description = scanner.text("its name"), scanner.text("its description")
        fields = scanner.fields(rf"{_WHOLE}\s+\S+\s+\S", "its zone, flags and sector")
        room = Room(vnum, name, description, flag_bits(fields[1]))
        wanted = "an exit (D), an extra description (E) or the room's end (S)"
        while not re.match(r"S\b", line := scanner.line(wanted)):
            if re.match(r"E\b", line):
                room.extras.append(_extra(scanner))
            elif line[0] == "D" and (direction := leading_numbers(line[1:])):
                view = scanner.text("an exit's description")
                scanner.text("a door's keywords")
                door, _, target, *_ = scanner.numbers(3, "an exit's door flag, key and room")
                room.exits.append(Exit(direction[0], view, door != 0, target))
            else:
                scanner.unexpected(wanted)
        room.scripts = _scripts(scanner)
        yield room


def _four_texts(scanner: Scanner) -> tuple[str, str, str, str]:
    text = scanner.text
    return text("its keywords"), text("its name"), text("its room line"), text("its description")


def parse_mobs(scanner: Scanner) -> Iterator[Mob]:
    for vnum in scanner.records("mob"):
        mob = Mob(vnum, *_four_texts(scanner))
        fields = scanner.fields(
            rf"(?:(?:\S+\s+){{8}}|(?:\S+\s+){{2}}){_WHOLE}\s+[SEse]",
            "its flags, alignment and type (S or E)",
        )
        wide = len(fields) >= 10 and fields[3][0] not in "SEse"
        mob.flags, mob.affects = flag_bits(fields[0]), flag_bits(fields[4 if wide else 1])
        enhanced = fields[9 if wide else 3][0] in "Ee"
        numbers = scanner.fields(
            rf"(?:{_WHOLE}\s+){{3}}{_DICE}\s+{_DICE}",
            "its level, to-hit, armor class and two dice such as 1d4+0",
        )
        mob.level = int(numbers[0])
        scanner.numbers(2, "its gold and experience")
        _, position, mob.sex, *_ = scanner.numbers(3, "its two positions and its sex")
        mob.standing = position >= _STANDING
        wanted = "an ability or the closing E"
        while enhanced and (line := scanner.line(wanted)) != "E":
            if line[0] in "#$":
                scanner.unexpected(wanted)
            ability, _, value = line.partition(":")
            if ability.strip().lower() == "barehandattack":
                mob.attack = next(iter(leading_numbers(value)), 0)
        mob.scripts = _scripts(scanner)
        yield mob


def parse_objects(scanner: Scanner) -> Iterator[Object]:
    for vnum in scanner.records("object"):
        thing = Object(vnum, *_four_texts(scanner))
        fields = scanner.fields(rf"{_WHOLE}\s+\S+\s+\S", "its type, flags and wear flags")
        thing.type, thing.flags = int(fields[0]), flag_bits(fields[1])
        thing.wear = flag_bits(fields[5 if len(fields) >= 9 else 2])
        thing.values = tuple(scanner.numbers(4, "its four values")[:4])
        _, thing.cost, _, *rest = scanner.numbers(3, "its weight, cost and rent")
        thing.level = rest[0] if rest else 0
        wanted = "an extra description (E), an affect (A), a script (T) or the next object"
        while scanner.peek()[:1] not in ("#", "$", ""):
            letter = scanner.fields(r"[EA]\b|T\s*-?[0-9]", wanted)[0][0]
            if letter == "E":
                thing.extras.append(_extra(scanner))
            elif letter == "A":
                location, amount, *_ = scanner.numbers(2, "an affect's kind and amount")
                thing.applies[location] = thing.applies.get(location, 0) + amount
            else:
                thing.scripts += 1
        yield thing


def _zone_heading(scanner: Scanner, vnum: int) -> Zone:
    """tbaMUD adds builders, flags and levels; CircleMUD 3.0 has not even the lowest vnum."""
    builders, name = "", scanner.line("the zone's name")
    if "~" in scanner.peek() or len(leading_numbers(scanner.peek())) < 3:
        builders, name = name, scanner.line("the zone's name")
    wanted = "the zone's range of rooms, lifespan and reset mode"
    line = scanner.line(wanted)
    numbers = leading_numbers(line)
    if len(numbers) < 3:
        scanner.unexpected(wanted)
    bottom, top, minutes, mode = numbers[:4] if len(numbers) > 3 else (vnum * 100, *numbers)
    if len(numbers) > 3 and bottom > top:
        raise scanner.fault(f"the zone's first room, {bottom}, is above its last, {top}")
    name, builders = name.partition("~")[0], builders.partition("~")[0]
    zone = Zone(vnum, name, builders, bottom, top, minutes, repeats=mode != 0)
    levels = leading_numbers(" ".join(line.split()[8:10]))
    if len(levels) == 2:
        zone.levels = (levels[0], levels[1])
    return zone


def parse_zones(scanner: Scanner) -> Iterator[Zone]:
    for vnum in scanner.records("zone"):
        zone = _zone_heading(scanner, vnum)
        while (line := scanner.line("a reset or the closing S"))[0] not in "S$":
            command, numbers = line[0], leading_numbers(line[1:])
            count = 1 + _RESET_ARGUMENTS.get(command, 2)
            if not command.isalpha() or len(numbers) < count:
                scanner.unexpected(f"a reset: a letter and {count} numbers")
            place = f"zone {vnum} line {scanner.line_number}"
            zone.resets.append(Reset(command, numbers[0] != 0, numbers[1:count], place))
        yield zone
        if not scanner.peek().startswith("#"):
            return


def _shop_list(scanner: Scanner, fixed_length: int | None, wanted: str) -> list[int]:
    if fixed_length:
        numbers = [scanner.numbers(1, wanted)[0] for _ in range(fixed_length)]
        return [number for number in numbers if number >= 0]
    numbers = []
    while (number := scanner.numbers(1, f"{wanted} or -1")[0]) >= 0:
        numbers.append(number)
    return numbers


def parse_shops(scanner: Scanner) -> Iterator[Shop]:
    """After a `v3.0` heading, lists end in -1; without one they have fixed lengths."""
    old = True
    while scanner.peek()[:1] not in ("#", "$", ""):
        old &= "v3.0" not in scanner.text("the file's heading").lower()
    for vnum in scanner.records("shop"):
        products = _shop_list(scanner, _OLD_SHOP_LIST if old else None, "a product's number")
        for _ in range(2):
            scanner.fields(r"[+-]?\.?[0-9]", "a profit such as 1.2")
        wanted = "a type of object that it buys"
        if old:
            _shop_list(scanner, _OLD_SHOP_LIST, wanted)
        else:
            while not (line := scanner.line(f"{wanted} or -1")).startswith("-"):
                if line.endswith("~"):
                    scanner.unexpected(f"{wanted} or -1")
        for _ in range(_SHOP_MESSAGES):
            scanner.text("a keeper's message")
        scanner.numbers(1, "the keeper's temper")
        scanner.fields(r"[\w-]+(?:\s|$)", "the shop's flags")
        keeper = scanner.numbers(1, "the keeper's number")[0]
        scanner.fields(r"[\w-]+(?:\s|$)", "the flags for its customers")
        _shop_list(scanner, 1 if old else None, "a room's number")
        _shop_list(scanner, 4, "an hour of opening or closing")
        yield Shop(vnum, keeper, products)
