"""The report of an import, which lists everything that was left out or guessed, and where."""

import textwrap
from collections import defaultdict
from enum import Enum


class LeftOut(Enum):
    UNLISTED_FILE = "files that their folder's index does not list"
    ABSENT_FILE = "files that an index lists but that are not there"
    EMPTY_FILE = "files that are empty, without even a closing $"
    QUEST_FILE = "quest files"
    DAMAGED_SCRIPTS = "script files that are damaged, by line"
    FORK_SECTION = "sections that only the world's own fork understands, by line"
    DUPLICATE = "records that repeat an earlier vnum"
    SCRIPT = "scripts that do more than speak, emote and wait, by what they are attached to"
    MISSING_SCRIPT = "attached scripts that are in no file"
    SCRIPT_RESET = "resets that attach a script or set its variable"
    SPECIAL = "special procedures of mobs, which live in the server's code"
    MISSING_EXIT = "exits to missing zones or rooms"
    BLIND_EXIT = "exits that lead nowhere (to -1 or 0)"
    ODD_EXIT = "exits in an unknown or repeated direction"
    DEATH_TRAP = "death traps, now ordinary rooms"
    ROOM_FLAGS = "rooms' other flags, such as dark or no-magic"
    BLANK_DETAIL = "extra descriptions without keywords or text"
    NO_KILL = "no-kill flags; these creatures can be attacked"
    MOB_FLAGS = "mobs' other flags and affects, such as memory or sanctuary"
    ROOM_LINE = "room lines of over 200 characters; these show by name"
    USE = "uses of lights, food, wands and the like, now plain items"
    NO_SLOT = "armor for a place with no slot, now plain items"
    SPELL = "spells in potions that have no counterpart"
    OBJECT_FLAGS = "objects' flags and action messages"
    BONUS = "bonuses with no counterpart, or on what cannot be worn or wielded"
    SHOP_TERMS = "shops' own prices, hours, rooms, messages and limits"
    MISSING_KEEPER = "shops whose keeper is missing"
    MISSING_PRODUCT = "shop products that are missing or cannot be carried"
    NESTED = "resets that fill what is no container, or a locked one inside another"
    MISSING_RESET = "resets that name a missing room, mob or object"
    LIMITED_RESET = "resets past the most that may exist"
    DEPENDENT_RESET = "resets that depend on one that did not run"
    UNKNOWN_RESET = "resets of an unknown kind"
    COLOUR = "colour and control codes, by text"
    LAYOUT = "spacing in maps, tables and drawings, by text"
    CUT = "ends of names and texts that are too long"


class Guessed(Enum):
    NUMBERS = "creatures and items whose numbers now come from their level"
    CLAMPED = "levels moved into the range 1 to 100"
    ITEM_LEVEL = "item levels, from damage, armor class, spell level or cost"
    BODY = "bodies other than humanoid, from names"
    BUILD = "builds and spells, from names"
    TRAINER = "trainers, from the title guildmaster"
    STYLE = "weapon styles, from names and attack types"
    SLOT = "armor moved to the nearest slot"
    POTION = "potions' strength, from their spells"
    CONTENTS = "contents of a carried or inner container, now beside it"
    BONUS = "items whose bonuses became statistics"
    UNLOCKED = "locked doors that could be picked but have no key to be found, now only closed"
    LOAD_CHANCE = "resets with a fork's load chance, now a `chance`"
    REACTION = "scripts that became reactions"
    WAYPOINT = "waypoints, for zones that cannot be walked to"
    RESPAWN = "respawn times in zones that never reset"
    NAME = "names for records that have none"
    ZONE = "zones for records outside every zone's range"
    ENCODING = "texts that are not UTF-8, read as Latin-1"
    START = "start room, as there is no room 3001"


_HEADINGS = {LeftOut: "Left out", Guessed: "Guessed"}
_FILES = (LeftOut.UNLISTED_FILE, LeftOut.ABSENT_FILE, LeftOut.EMPTY_FILE)
_FILES_NAMED = 8


class ImportReport:
    def __init__(self) -> None:
        self.imported: dict[str, int] = {}
        self.start = ""
        self.notes: defaultdict[Enum, list[str]] = defaultdict(list)

    def note(self, kind: LeftOut | Guessed, subject: str, times: int = 1) -> None:
        if times:
            self.notes[kind] += [subject] * times

    def summary(self, in_full: bool = False) -> str:
        """Return the report's counts as text. With `in_full`, list the records after each count."""
        lines = ["Imported", *(f"{count:>8,}  {noun}" for noun, count in self.imported.items())]
        for section, heading in _HEADINGS.items():
            lines += ["", heading]
            for kind in section:
                if subjects := self.notes.get(kind):
                    lines.append(f"{len(subjects):>8,}  {kind.value}")
                    if in_full or (kind in _FILES and len(subjects) <= _FILES_NAMED):
                        lines += _listing(subjects)
        return "\n".join([*lines, "", f"Players start in {self.start}."])


def _listing(subjects: list[str]) -> list[str]:
    # A subject is never split between lines, so that a search finds it.
    joined = ", ".join(subject.replace(" ", "\0") for subject in dict.fromkeys(subjects))
    lines = textwrap.wrap(joined, 88, break_long_words=False, break_on_hyphens=False)
    return [" " * 12 + line.replace("\0", " ") for line in lines]
