"""The prompt."""

import re
from functools import lru_cache

from combat.records import Record
from content.schema.base import Base
from server.screen.descriptions.moves import call_for
from server.screen.descriptions.things import health_left
from server.screen.text import Display, painted, styled
from world.entities import Character
from world.fighting.tactics import aggression_under

DEFAULT_PROMPT = "HP: %h/%H Essence: %e/%E Aggr: %a%%%F >"
_DEFAULT_FORMS = (
    "HP: %h/%H Essence: %e/%E Aggr: %a%%%F%w >",
    "HP: %h/%H E: %e A: %a%%%F%w >",
    "HP: %h/%H%w >",
)
"""What the default stands for, from the widest. It is stored as above, with no `%w`."""
PROMPT_CODES = {
    "h": "{0.health}",
    "H": "{0.max_health}",
    "e": "{0.essence}",
    "E": "{0.max_essence}",
    "a": "{0.aggression}",
    "t": "{0.aim}",
    "l": "{0.level}",
    "x": "{0.experience}",
    "c": "{0.coins}",
    "f": "{foe}",
    "F": "{labelled_foe}",
    "w": "{windup}",
    "%": "%",
}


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
    def vitals(self) -> tuple[object, ...]:
        return self.health_bar, self.essence_bar, self.level, self.experience, self.foe_percent

    @property
    def status(self) -> tuple[object, ...]:
        return self.aggression, self.aim, self.level, self.experience, self.coins


def gauges_of(base: Base, character: Character) -> Gauges:
    target = character.target
    return Gauges(
        character.health,
        character.max_health,
        character.essence,
        character.max_essence,
        aggression_under(character, character.orders) if character.orders else character.aggression,
        character.aim or "none",
        character.level,
        character.experience,
        character.coins,
        health_left(target) if target else None,
        call_for(base, character) if target else "",
        character.unseen,
    )


@lru_cache(maxsize=1024)
def _pattern(template: str) -> str:
    plain = template.replace("{", "{{").replace("}", "}}")
    return re.sub("%(.)", lambda code: PROMPT_CODES.get(code[1], code[0]), plain)


def prompt_text(template: str, gauges: Gauges, display: Display) -> str:
    """The default shortens to fit a narrow screen, and a player's own wraps."""
    foe = f"{gauges.foe_percent}%" if gauges.foe_percent else ""
    windup = gauges.windup and f" [{gauges.windup}]"
    for choice in _DEFAULT_FORMS if template == DEFAULT_PROMPT else (template,):
        text = _pattern(choice).format(
            gauges, foe=foe, labelled_foe=foe and f" Foe: {foe}", windup=windup
        )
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
