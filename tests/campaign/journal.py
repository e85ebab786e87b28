"""What happened at each level, as read from the screen, and the report of it."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple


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
        self.spent = Counter()
        """Seconds by activity, up to the latest new level."""
        seat.readers.append(self._read)

    def _read(self, text):
        seat, chapter = self.seat, self.chapters[-1]
        chapter.kills += text.count("You gain ")
        chapter.flights += text.count("You flee ")
        chapter.deaths += text.count("Death has cost you")
        chapter.potions += text.count("You drink ")
        if seat.level > chapter.level:
            worn = self.keeper.worn
            chapter.ended, chapter.coins = seat.seconds, seat.coins
            chapter.weapon = worn[self.keeper.plan.style]
            chapter.armor = sum(worn.values()) - chapter.weapon
            self.spent = seat.spent.copy()
            self.chapters.append(Chapter(seat.level, seat.seconds))

    @property
    def finished(self):
        return self.chapters[:-1]

    @property
    def hours(self):
        """Up to the latest new level."""
        return self.chapters[-1].began / 3600

    @property
    def kills(self):
        """Up to this moment."""
        return sum(chapter.kills for chapter in self.chapters)

    def total(self, figure):
        return sum(getattr(chapter, figure) for chapter in self.finished)

    def share(self, activity):
        return self.spent[activity] / self.spent.total()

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
        shares = (f"{name} {self.share(name):.0%}" for name, _ in self.spent.most_common())
        lines.append(f"Time: {', '.join(shares)}")
        lines.append(
            f"Level {self.chapters[-1].level} in {self.hours:.1f} hours. "
            f"Kills: {self.total('kills')}. Deaths: {self.total('deaths')}."
        )
        return "\n".join(lines)
