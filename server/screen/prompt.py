"""The prompt."""

import re
from collections.abc import Callable
from functools import lru_cache
from operator import attrgetter
from typing import ClassVar

from combat.record import Record
from content.schema.base import Base
from server.screen.descriptions.look_at import health_percent
from server.screen.descriptions.moves import windup_hint
from server.screen.text import Display, painted, styled
from world.fight_state.tactics import aggression_under
from world.model.entities import Character

DEFAULT_PROMPT = "HP: %h/%H Essence: %e/%E Aggr: %a%%%F >"
_DEFAULT_FORMS = (
    "HP: %h/%H Essence: %e/%E Aggr: %a%%%F%w >",
    "HP: %h/%H E: %e A: %a%%%F%w >",
    "HP: %h/%H%w >",
)
"""What the default stands for, from the widest. It is stored as above, with no `%w`."""
PROMPT_CODES = {
    "h": "health",
    "H": "max_health",
    "e": "essence",
    "E": "max_essence",
    "a": "aggression",
    "t": "aim",
    "l": "level",
    "x": "experience",
    "c": "coins",
    "f": "foe",
    "F": "labelled_foe",
    "w": "bracketed_windup",
    "%": "percent_sign",
}
"""The attribute of `Gauges` that each stands for."""
_CODE = re.compile("%(.)")


class Gauges(Record, frozen=True, gc=False):
    """All that a prompt can show; while they stay the same, so does the prompt."""

    health: int
    max_health: int
    essence: int
    max_essence: int
    aggression: int
    aim: str
    level: int
    experience: int
    coins: int
    foe_percent: int | None
    windup: str
    """What a wind-up that it has to answer calls for."""
    unseen: bool = False

    @property
    def health_bar(self) -> tuple[int, int]:
        return self.health, self.max_health

    @property
    def essence_bar(self) -> tuple[int, int]:
        return self.essence, self.max_essence

    @property
    def foe(self) -> str:
        return f"{self.foe_percent}%" if self.foe_percent else ""

    @property
    def labelled_foe(self) -> str:
        return f" Foe: {self.foe_percent}%" if self.foe_percent else ""

    @property
    def bracketed_windup(self) -> str:
        return self.windup and f" [{self.windup}]"

    percent_sign: ClassVar = "%"


def gauges_of(base: Base, character: Character) -> Gauges:
    target = character.combat.target
    return Gauges(
        character.health,
        character.stats.max_health,
        character.essence,
        character.stats.max_essence,
        aggression_under(character, character.combat.orders)
        if character.combat.orders
        else character.aggression,
        character.aim or "none",
        character.level,
        character.progress.experience,
        character.progress.coins,
        health_percent(target) if target else None,
        windup_hint(base, character) if target else "",
        character.unseen,
    )


@lru_cache(maxsize=1024)
def _pattern(template: str) -> tuple[str, Callable[[Gauges], object]]:
    """For the `%` operator, with what reads its values."""
    pieces = _CODE.split(template)
    codes = pieces[1::2]
    pieces = [piece.replace("%", "%%") for piece in pieces]
    pieces[1::2] = ["%s" if code in PROMPT_CODES else f"%%{code}" for code in codes]
    names = [PROMPT_CODES[code] for code in codes if code in PROMPT_CODES]
    return "".join(pieces), attrgetter(*names) if names else lambda _: ()


def prompt_text(template: str, gauges: Gauges, display: Display) -> str:
    """The default shortens to fit a narrow screen, and a player's own wraps."""
    for choice in _DEFAULT_FORMS if template == DEFAULT_PROMPT else (template,):
        pattern, values_of = _pattern(choice)
        text = pattern % values_of(gauges)
        if gauges.unseen:
            text = f"[unseen] {text}"
        if len(text) < display.width and text.isascii():
            break
    else:
        text = styled(text, "plain", display._replace(width=display.width - 1))[:-2]
    if display.colour and gauges.health * 5 < gauges.max_health * 2:
        # The closing `> ` stays bare, for triggers that match it.
        ending = ">" if text.endswith(">") else ""
        text = painted(text.removesuffix(ending), "danger", display)[:-2] + ending
    return f"{text} "


def spoken_prompt(gauges: Gauges, earlier: Gauges | None, display: Display) -> str:
    """For a screen reader: only what has changed. In a fight, essence goes by quarters."""
    news = ["Unseen."] if gauges.unseen and earlier is None else []
    if earlier is None or gauges.health_bar != earlier.health_bar:
        news.append(f"Health {gauges.health} of {gauges.max_health}.")
    changed = earlier is not None and gauges.essence_bar != earlier.essence_bar
    if earlier and changed and not (gauges.foe_percent and _quarter(gauges) == _quarter(earlier)):
        news.append(f"Essence {gauges.essence} of {gauges.max_essence}.")
    return styled(" ".join(news), "plain", display)[:-2] + " " if news else ""


def _quarter(gauges: Gauges) -> int:
    return min(3, 4 * gauges.essence // max(1, gauges.max_essence))
