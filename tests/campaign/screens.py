"""Reading the replies to commands, on a screen wide enough that no row wraps."""

import re
from typing import NamedTuple

WIDTH = 250
# Each stance is thought as good as this percent chance of stopping the blow.
FULL_ANSWER, WEAK_ANSWER = 80, 25


class Suggestion(NamedTuple):
    """A zone that `guide` names."""

    area: str
    highest_level: int
    moves: list[str]


class Quest(NamedTuple):
    name: str
    task: str
    """The first that is left."""
    is_for_a_waystone: bool
    moves: list[str] | None
    """None where the journal knows no way, or the way is locked."""

    @property
    def quarry(self):
        found = re.match(r"Kill (.+?)(?: \(.*)?\.$", self.task)
        return found[1].lower() if found else None


class Figures(NamedTuple):
    """What an item is for (a slot, a weapon style, `health` or nothing), and how good it is."""

    use: str
    rating: int


class Ware(NamedTuple):
    name: str
    price: int
    figures: Figures


class Odds(NamedTuple):
    """Average damage for one swing."""

    by_aggression: dict[int, tuple[float, float]]
    """Dealt and taken. Empty where the rules ignore aggression."""
    by_aim: dict[str, float]
    by_spell: dict[str, dict[int, float]]
    """By spell, and then by aggression."""


def _rows(pattern, text):
    return re.findall(pattern, text, re.MULTILINE)


def moves(text):
    """`north, 2 up, travel to The Ford (The Hospice).` is n, u, u and the journey."""
    way = text.partition("(")[0].rpartition(": ")[2]
    runs = re.findall(r"(travel to [^,.]*\w)|(?:(\d+) )?\b(north|east|south|west|up|down)\b", way)
    return [travel or way[0] for travel, count, way in runs for _ in range(int(count or 1))]


def waypoints(text):
    return _rows(r"^(\S.*?)  ", text)


def quests(text):
    found = []
    for name, body in _rows(r"^(\S.*)\n((?:  .*\n)+)", text):
        lines = [line.strip() for line in body.splitlines() if "Done: " not in line]
        is_open = lines[-1].startswith(("The way", "This is")) and "locked" not in lines[-1]
        way = moves(lines[-1]) if is_open else None
        found.append(Quest(name, lines[0], name.endswith("Waystone"), way))
    return found


def quest_hints(text):
    """The commands that would begin or end a quest here. Bounties are left on their board."""
    talkers = _rows(r"^(.+) would like to `talk`", text) + _rows(r"`talk` to (.+) to finish", text)
    return [f"talk {name}" for name in talkers] + [
        f"read {name}" for name in _rows(r"`read` (.+) to finish", text)
    ]


def answers(text):
    """The answer to each wind-up that its advice makes likeliest to spare the player."""

    def worth(choice):
        _, weakly, chance = choice
        return int(chance) if chance else WEAK_ANSWER if weakly else FULL_ANSWER

    advice = _rows(r"^[^`\n]* \d+ seconds?\b[^`\n]* You can (`.*)", text)
    pattern = r"`(.+?)`( weakly)?(?: for \d+ \w+)?(?: \((\d+)%\))?"
    return [max(re.findall(pattern, choices), key=worth)[0] for choices in advice]


def suggestions(text):
    found = _rows(r"^(.+), levels \d+-(\d+)\n(?:.*\n)*?The way: (.+)", text)
    return [Suggestion(area, int(highest), moves(way)) for area, highest, way in found]


def beings(text):
    found = _rows(r"^(.+?) is t?here(?:\.|, .*?)(?: \(x(\d+)\))?$", text)
    return [name for name, count in found for _ in range(int(count or 1))]


def has_own_name(being):
    return not being.startswith(("A ", "An "))


def level(text):
    found = re.search(r"\(level (\d+)\)", text)
    return int(found[1]) if found else None


def figures(text):
    if found := re.search(r"([\w-]+), (?:armor|rating) (\d+)", text):
        return Figures(found[1].lower(), int(found[2]))
    # A potion that cures does not answer to `quaff healing`.
    if "cures" not in text.lower() and (found := re.search(r"(\d+)-\d+ health", text)):
        return Figures("health", int(found[1]))
    return Figures("", 0)


def wares(text):
    found = _rows(r"^ *\d+  (.+?)  +(\d+)(.*)", text)
    return [Ware(name, int(price), figures(rest)) for name, price, rest in found]


def equipment(text):
    """The rating of each thing in use, by its slot or, for the weapon, its style."""
    found = _rows(r"^(\w+) .*  (?:([\w-]+), rating|armor) (\d+)", text)
    return {style or slot: int(rating) for slot, style, rating in found}


def pack(text):
    found = _rows(r"^  (.+?)(?: \(x(\d+)\))?$", text)
    return [name for name, count in found for _ in range(int(count or 1))]


def skills(text):
    """Points to spend, and each skill's rank, most and cost."""
    found = _rows(r"^([\w-]+) +\w+ +(\d+) +(\d+) +(\d+)$", text)
    points = int(re.search(r"You have (\d+) training", text)[1])
    return points, {name: tuple(map(int, numbers)) for name, *numbers in found}


def odds(text):
    chance = r" +(?:under |over )?[\d.]+% +([\d.]+)"
    aggressions = _rows(rf"^ *(\d+)(?: \(now\))?{chance}{chance}$", text)
    return Odds(
        {int(setting): (float(dealt), float(taken)) for setting, dealt, taken in aggressions},
        {part: float(dealt) for part, dealt in _rows(rf"^([a-z]+) +-?\d+{chance}$", text)},
        _spell_odds(text),
    )


def _spell_odds(text):
    heading, _, rows = text.rpartition("Aggression  ")[2].partition("\n")
    spells = {spell.lower(): {} for spell in heading.split()}
    for setting, cells in _rows(r"^ *(\d+)(?: \(now\))?  +(.* for .*)$", rows):
        for dealt, cell in zip(spells.values(), re.split("  +", cells), strict=True):
            dealt[int(setting)] = float(cell.partition(" for ")[2] or 0)
    return spells
