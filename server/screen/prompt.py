"""The prompt: the values that it can show, and its text for a screen or a screen reader."""

import re
from collections.abc import Callable
from functools import lru_cache
from operator import attrgetter
from typing import ClassVar

from combat.record import Record
from content.schema.base import Base
from server.screen.descriptions.look_at import health_percent
from server.screen.descriptions.moves import windup_hint
from server.screen.text import Display, coloured, styled
from server.screen.text_cache import quick_fill
from world.fight_state.tactics import aggression_under
from world.model.entities import Character

DEFAULT_PROMPT = "HP: %h/%H Essence: %e/%E Aggr: %a%%%F >"
"""The stored preference that means "use the world's default prompt". It is not itself shown."""
_DEFAULT_FORM_IDS = ("prompt-wide", "prompt-medium", "prompt-narrow")
"""The message ids of the default prompt's forms, widest first."""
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
    "F": "foe",
    "w": "bracketed_windup",
    "%": "percent_sign",
}
"""The attribute of `Gauges` that each `%` code shows. `%F` shows it with a label."""
_CODE = re.compile("%(.)")


class Gauges(Record, frozen=True, gc=False):
    """Every value that a prompt can show. While they stay the same, so does the prompt."""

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
    """A hint at how to answer a foe's wind-up, or "" if there is none to answer."""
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
    def bracketed_windup(self) -> str:
        return f" [{self.windup}]" if self.windup else ""

    percent_sign: ClassVar = "%"


def gauges_of(base: Base, character: Character) -> Gauges:
    """Read the values that a character's prompt can show."""
    combat, stats, progress = character.combat, character.stats, character.progress
    target, orders = combat.target, combat.orders
    # This runs at every write, and positional arguments are quicker than keywords.
    return Gauges(
        character.health,
        stats.max_health,
        character.meters.get("essence", 0),
        stats.max_meters.get("essence", 0),
        aggression_under(character, orders) if orders else character.aggression,
        character.aim or "none",
        character.level,
        progress.experience,
        progress.coins,
        health_percent(target) if target else None,
        windup_hint(base, character) if target else "",
        character.unseen,
    )


@lru_cache(maxsize=1024)
def _compile(template: str, foe_phrase: str) -> tuple[str, Callable[[Gauges], object]]:
    """Turn a prompt template into a pattern for `%`, and a function that reads its values."""
    labelled_foe = f" {foe_phrase}" if foe_phrase else ""
    template = _CODE.sub(lambda code: labelled_foe if code[1] == "F" else code[0], template)
    pieces = _CODE.split(template)
    codes = pieces[1::2]
    pieces = [piece.replace("%", "%%") for piece in pieces]
    pieces[1::2] = ["%s" if code in PROMPT_CODES else f"%%{code}" for code in codes]
    names = [PROMPT_CODES[code] for code in codes if code in PROMPT_CODES]
    return "".join(pieces), attrgetter(*names) if names else lambda _: ()


def prompt_text(base: Base, template: str, gauges: Gauges, display: Display) -> str:
    """Fill a prompt template. The default shortens to fit the screen, and a player's own wraps."""
    phrases = base.messages
    foe_phrase = phrases["prompt-foe"] if gauges.foe_percent else ""
    for form_id in _DEFAULT_FORM_IDS if template == DEFAULT_PROMPT else (None,):
        pattern, values_of = _compile(phrases[form_id] if form_id else template, foe_phrase)
        text = pattern % values_of(gauges)
        if gauges.unseen:
            text = f"[{phrases['prompt-unseen']}] {text}"
        if len(text) < display.width and text.isascii():
            break
    else:
        text = styled(text, "plain", display._replace(width=display.width - 1))[:-2]
    if display.colour and gauges.health * 5 < gauges.max_health * 2:
        # The closing `> ` stays uncoloured, for clients' triggers that match it.
        ending = ">" if text.endswith(">") else ""
        text = coloured(text.removesuffix(ending), "danger", display)[:-2] + ending
    return f"{text} "


def spoken_prompt(base: Base, gauges: Gauges, earlier: Gauges | None, display: Display) -> str:
    """Return a screen reader's prompt, which says only what has changed since the earlier one."""
    phrases, news = base.messages, []
    if gauges.unseen and earlier is None:
        news.append(quick_fill(phrases["prompt-spoken-unseen"]))
    if earlier is None or gauges.health_bar != earlier.health_bar:
        news.append(
            quick_fill(
                phrases["prompt-spoken-health"], now=gauges.health, maximum=gauges.max_health
            )
        )
    if earlier is not None and gauges.essence_bar != earlier.essence_bar:
        # In a fight, essence is announced only as it passes into another quarter.
        is_minor = gauges.foe_percent and _essence_quarter(gauges) == _essence_quarter(earlier)
        if not is_minor:
            news.append(
                quick_fill(
                    phrases["prompt-spoken-essence"], now=gauges.essence, maximum=gauges.max_essence
                )
            )
    return styled(" ".join(news), "plain", display)[:-2] + " " if news else ""


def _essence_quarter(gauges: Gauges) -> int:
    return min(3, 4 * gauges.essence // max(1, gauges.max_essence))
