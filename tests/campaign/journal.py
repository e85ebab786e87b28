"""What happened at each level, as read from the screen, and the report of it."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from tests.campaign import screens

LAST_QUEST = "Clear the Table"


@dataclass
class LevelRecord:
    """What happened while the player was at one level."""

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


class BossAttempt(NamedTuple):
    boss: str
    level: int
    won: bool


class Journal:
    def __init__(self, console, shopper):
        self.console, self.shopper = console, shopper
        self.chapters = [LevelRecord(console.level, console.seconds)]
        self.bouts = []
        self.quests = []
        """The names of those finished."""
        self.warnings = self.bosses_felled = 0
        console.readers.append(self._read)

    def _read(self, text):
        console, chapter = self.console, self.chapters[-1]
        chapter.kills += text.count("You gain ") - text.count("Quest finished")
        chapter.flights += text.count("You flee ")
        chapter.deaths += text.count("Death has cost you")
        chapter.potions += text.count("You drink ")
        self.warnings += " second" in text and len(screens.answers(text))
        self.bosses_felled += text.count("Waystone, done: Kill")
        if "Quest finished" in text:
            self.quests += re.findall(r"Quest finished: (.+)\.", text)
        if console.level > chapter.level:
            worn = self.shopper.worn
            chapter.ended, chapter.coins = console.seconds, console.coins
            chapter.weapon = worn[self.shopper.plan.style]
            chapter.armor = sum(worn.values()) - chapter.weapon
            self.chapters.append(LevelRecord(console.level, console.seconds))

    @property
    def finished(self):
        return self.chapters[:-1]

    @property
    def hours(self):
        return self.console.seconds / 3600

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
        return self.console.spent[activity] / self.console.spent.total()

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
        spent = self.console.spent.most_common()
        lines.append(f"Time: {', '.join(f'{name} {self.share(name):.0%}' for name, _ in spent)}")
        lines.append(
            f"{self.hours:.1f} hours, {self.kills} kills, {self.deaths} deaths, "
            f"{self.warnings} wind-ups, {len(self.quests)} quests."
        )
        return "\n".join(lines)
