"""What happened at each level, as read from the screen, and the report of it."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from tests.campaign import screens

LAST_QUEST = "Clear the Table"


@dataclass
class Chapter:
    """The stay at one level."""

    level: int
    began: float
    ended: float = 0
    kills: int = 0
    flights: int = 0
    deaths: int = 0
    potions: int = 0
    coins: int = 0
    weapon: int = 0
    armor: int = 0

    @property
    def minutes(self):
        return (self.ended - self.began) / 60


class Bout(NamedTuple):
    boss: str
    level: int
    won: bool


class Journal:
    def __init__(self, seat, keeper):
        self.seat, self.keeper = seat, keeper
        self.chapters = [Chapter(seat.level, seat.seconds)]
        self.bouts = []
        self.quests = []
        """The names of those finished."""
        self.warnings = self.bosses_felled = 0
        seat.readers.append(self._read)

    def _read(self, text):
        seat, chapter = self.seat, self.chapters[-1]
        chapter.kills += text.count("You gain ") - text.count("Quest finished")
        chapter.flights += text.count("You flee ")
        chapter.deaths += text.count("Death has cost you")
        chapter.potions += text.count("You drink ")
        self.warnings += " second" in text and len(screens.answers(text))
        self.bosses_felled += text.count("Waystone, done: Kill")
        if "Quest finished" in text:
            self.quests += re.findall(r"Quest finished: (.+)\.", text)
        if seat.level > chapter.level:
            worn = self.keeper.worn
            chapter.ended, chapter.coins = seat.seconds, seat.coins
            chapter.weapon = worn[self.keeper.plan.style]
            chapter.armor = sum(worn.values()) - chapter.weapon
            self.chapters.append(Chapter(seat.level, seat.seconds))

    @property
    def finished(self):
        return self.chapters[:-1]

    @property
    def hours(self):
        return self.seat.seconds / 3600

    @property
    def kills(self):
        return sum(chapter.kills for chapter in self.chapters)

    @property
    def deaths(self):
        return sum(chapter.deaths for chapter in self.chapters)

    @property
    def has_finished_the_story(self):
        return LAST_QUEST in self.quests

    def share(self, activity):
        return self.seat.spent[activity] / self.seat.spent.total()

    def report(self):
        figures = ("kills", "flights", "deaths", "potions", "coins", "weapon", "armor")
        rows = [("Level", "Minutes", "Hours", *map(str.capitalize, figures))]
        rows += [
            (
                chapter.level,
                f"{chapter.minutes:.0f}",
                f"{chapter.ended / 3600:.1f}",
                *(getattr(chapter, figure) for figure in figures),
            )
            for chapter in self.finished
        ]
        lines = ["".join(f"{cell:>8}" for cell in row) for row in rows]
        for boss in dict.fromkeys(bout.boss for bout in self.bouts):
            bouts = [bout for bout in self.bouts if bout.boss == boss]
            result = "beaten" if bouts[-1].won else "NOT beaten"
            lines.append(f"{boss}: {result} at level {bouts[-1].level}, try {len(bouts)}")
        lines.append(f"Quests finished: {', '.join(self.quests)}")
        spent = self.seat.spent.most_common()
        lines.append(f"Time: {', '.join(f'{name} {self.share(name):.0%}' for name, _ in spent)}")
        lines.append(
            f"{self.hours:.1f} hours, {self.kills} kills, {self.deaths} deaths, "
            f"{self.warnings} wind-ups, {len(self.quests)} quests."
        )
        return "\n".join(lines)
