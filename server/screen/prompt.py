"""The prompt: the values that it can show, and its text for a screen or a screen reader."""

import re
from collections.abc import Callable, Iterator, Mapping
from operator import attrgetter
from typing import ClassVar

from combat.record import Record
from content.schema.base import Base
from content.schema.meters import ESSENCE
from server.screen.descriptions.look_at import health_percent
from server.screen.descriptions.meters import meter_label, meter_sentence
from server.screen.descriptions.moves import windup_hint
from server.screen.text import Display, coloured, styled
from server.screen.text_cache import cached_for_base, quick_fill
from world.fight_state.tactics import aggression_under
from world.model.entities import Character
from world.rules.meters import quarter

DEFAULT_PROMPT = "HP: %h/%H Essence: %e/%E Aggr: %a%%%F >"
"""The stored preference that means "use the world's default prompt". It is not itself shown."""
_DEFAULT_FORM_IDS = ("prompt-wide", "prompt-medium", "prompt-narrow")
"""The message ids of the default prompt's forms, widest first."""
_ATTRIBUTES = {
    "h": "health",
    "H": "max_health",
    "a": "aggression",
    "t": "aim",
    "l": "level",
    "x": "experience",
    "c": "coins",
    "f": "foe_percent",
    "w": "windup",
    "%": "percent_sign",
}
"""The attribute of `Gauges` that each plain `%` code shows."""
PROMPT_CODES = frozenset((*_ATTRIBUTES, *"FeEmMv"))
"""Every code of one letter: the plain ones, and those that `_write_out` turns into others."""
METER_CODE = re.compile(r"\{(?P<max>max )?(?P<id>[\w-]+)\}")
CODE = re.compile(r"%(\{(?:max )?[\w-]+\}|.)")


class Gauges(Record, frozen=True, gc=False):
    """Every value that a prompt can show. While they stay the same, so does the prompt."""

    health: int
    max_health: int
    meters: Mapping[str, int]
    max_meters: Mapping[str, int]
    aggression: int
    aim: str
    level: int
    experience: int
    coins: int
    foe_percent: int | None
    windup: str
    """A bracketed hint at how to answer a foe's wind-up, or "" if there is none to answer."""
    unseen: bool = False

    @property
    def health_bar(self) -> tuple[int, int]:
        return self.health, self.max_health

    def meter_bar(self, meter_id: str) -> tuple[int, int]:
        """Return a meter's points and its maximum, or zeros if there is no such meter."""
        if meter_id not in self.max_meters:
            return 0, 0
        return self.meters[meter_id], self.max_meters[meter_id]

    percent_sign: ClassVar = "%"


def gauges_of(base: Base, character: Character) -> Gauges:
    """Read the values that a character's prompt can show."""
    combat, stats, progress = character.combat, character.stats, character.progress
    target, orders = combat.target, combat.orders
    # This runs at every write, and positional arguments are quicker than keywords.
    return Gauges(
        character.health,
        stats.max_health,
        character.meters,
        stats.max_meters,
        aggression_under(character, orders) if orders else character.aggression,
        character.aim or "none",
        character.level,
        progress.experience,
        progress.coins,
        None if target is None else health_percent(target),
        "" if target is None else windup_hint(base, character, target),
        character.unseen,
    )


def shown_meters(base: Base, gauges: Gauges) -> list[str]:
    """Return the ids of the meters that the default prompt and the page show now."""
    return [
        meter_id
        for meter_id, meter in base.meters.items()
        if meter_id in gauges.max_meters
        and (
            meter.shown == "always"
            or (meter.shown == "fighting" and gauges.foe_percent is not None)
            or (meter.shown == "used" and gauges.meters[meter_id] < gauges.max_meters[meter_id])
        )
    ]


def _write_out(base: Base, code: re.Match[str], has_foe: bool, shown: tuple[str, ...]) -> str:
    """Return the plainer codes that one code stands for, or the code itself if it is plain."""
    labels = {meter_id: meter_label(base, meter_id) for meter_id in shown}
    match code[1]:
        case "F":
            foe_phrase = base.messages["prompt-foe"]
            return f" {foe_phrase}" if has_foe and foe_phrase else ""
        case "e":
            return f"%{{{ESSENCE}}}"
        case "E":
            return f"%{{max {ESSENCE}}}"
        case "m":
            return "".join(
                f" {label.replace('%', '%%')}: %{{{meter_id}}}/%{{max {meter_id}}}"
                for meter_id, label in labels.items()
            )
        case "M" | "v":
            return "".join(
                f" {label[0].replace('%', '%%')}: %{{{meter_id}}}"
                for meter_id, label in labels.items()
                if code[1] == "M" or base.meters[meter_id].can_kill
            )
    return code[0]


def _as_field(code: str, has_foe: bool, meter_ids: tuple[str, ...]) -> str:
    """Return what stands for a plain code: `%s`, or for a meter a field of `str.format`."""
    if code == "f":
        return "%s%%" if has_foe else "%.0s"  # The second takes its value and shows nothing.
    if code in _ATTRIBUTES:
        return "%s"
    if not (meter := METER_CODE.fullmatch(code)):
        return _literal(f"%{code}")
    if meter["id"] not in meter_ids:
        return "0"
    return f"{{0.{'max_meters' if meter['max'] else 'meters'}[{meter['id']}]}}"


def _literal(text: str) -> str:
    """Escape text so that it passes through both `str.format` and `%` unchanged."""
    return text.replace("{", "{{").replace("}", "}}").replace("%", "%%")


_Pattern = tuple[str, Callable[[Gauges], object]]
"""A pattern for `%`, and the function that reads its values."""


def _compile(
    base: Base, template: str, has_foe: bool, shown: tuple[str, ...], meter_ids: tuple[str, ...]
) -> _Pattern:
    """Turn a prompt template into a pattern whose meters `str.format` has yet to fill in."""
    pieces = CODE.split(CODE.sub(lambda code: _write_out(base, code, has_foe, shown), template))
    names = [_ATTRIBUTES[code] for code in pieces[1::2] if code in _ATTRIBUTES]
    pieces[::2] = map(_literal, pieces[::2])
    pieces[1::2] = [_as_field(code, has_foe, meter_ids) for code in pieces[1::2]]
    return "".join(pieces), attrgetter(*names) if names else lambda _: ()


@cached_for_base
def _forms(
    base: Base, template: str, has_foe: bool, shown: tuple[str, ...], meter_ids: tuple[str, ...]
) -> list[_Pattern]:
    """Compile a player's own template, or else each form of the default, widest first."""
    forms = [base.messages[form_id] for form_id in _DEFAULT_FORM_IDS]
    templates = forms if template == DEFAULT_PROMPT else [template]
    return [_compile(base, each, has_foe, shown, meter_ids) for each in templates]


def prompt_text(base: Base, template: str, gauges: Gauges, display: Display) -> str:
    """Fill a template. The default shortens to fit the screen, and a player's own wraps."""
    has_foe, shown = gauges.foe_percent is not None, tuple(shown_meters(base, gauges))
    for pattern, values_of in _forms(base, template, has_foe, shown, tuple(gauges.max_meters)):
        text = pattern.format(gauges) % values_of(gauges)
        if gauges.unseen:
            text = f"[{base.messages['prompt-unseen']}] {text}"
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
    news += (
        meter_sentence(base, meter_id, *gauges.meter_bar(meter_id))
        for meter_id in _meters_to_announce(base, gauges, earlier)
    )
    return styled(" ".join(news), "plain", display)[:-2] + " " if news else ""


def _meters_to_announce(base: Base, gauges: Gauges, earlier: Gauges | None) -> Iterator[str]:
    """Yield the meters that have changed, or at first those that can kill and are not full.

    In a fight, a meter that cannot kill is announced only as it passes into another quarter.
    """
    before = shown_meters(base, earlier) if earlier else []
    for meter_id in dict.fromkeys((*shown_meters(base, gauges), *before)):
        if meter_id not in gauges.max_meters:
            continue
        bar, can_kill = gauges.meter_bar(meter_id), base.meters[meter_id].can_kill
        if earlier is None:
            is_news = can_kill and bar[0] < bar[1]
        elif meter_id not in before:
            is_news = True
        elif gauges.foe_percent and not can_kill:
            is_news = quarter(*bar) != quarter(*earlier.meter_bar(meter_id))
        else:
            is_news = bar != earlier.meter_bar(meter_id)
        if is_news:
            yield meter_id
