"""Describes perks from their rules, and the options of a pick."""

import re
from collections.abc import Iterator

from combat.record import Record
from content.schema.base import Base
from content.schema.conditions import Condition
from content.schema.perks import Perk, PerkRule
from content.schema.values import TICKS_PER_SECOND
from content.text.messages import Message
from content.text.phrases import capitalised, listed, without_article
from server.screen.descriptions.encounters import describe_effect, effect_terms
from server.screen.descriptions.gear import item_figures
from world.model.entities import Character
from world.model.perks import Pick
from world.model.world import World

_EVENTS = {
    "hit": Message("perk-on-hit"),
    "miss": Message("perk-on-miss"),
    "kill": Message("perk-on-kill"),
    "break": Message("perk-on-break"),
    "interrupt": Message("perk-on-interrupt"),
    "missed": Message("perk-on-missed"),
    "hurt": Message("perk-on-hurt"),
    "answer": Message("perk-on-answer"),
}


def describe_perk(base: Base, perk: Perk) -> str:
    """Return a perk's description, followed by a sentence with the numbers of each rule."""
    return " ".join((perk.description, *(_describe_rule(base, one) for one in perk.rules))).strip()


def _describe_rule(base: Base, rule: PerkRule) -> str:
    blows = listed([base.message_text(f"perk-blows-{blow}") for blow in rule.blows])
    conditions = (_describe_condition(base, condition) for condition in rule.when)
    limits = ", ".join(filter(None, (blows, *conditions)))
    words = {
        "gives": ", ".join(map(base.message_text, (*effect_terms(rule), *_actions(base, rule)))),
        "limits": limits and f" ({limits})",
    }
    if rule.on:
        return base.message_text("perk-rule-on", event=_EVENTS[rule.on], **words)
    return base.message_text("perk-rule", **words)


def _describe_condition(base: Base, condition: Condition) -> str:
    if condition.subject not in ("has", "target has"):
        return base.own_words.reword(str(condition))
    if condition.subject == "has":
        message_id = "perk-has-not" if condition.negated else "perk-has"
    else:
        message_id = "perk-target-has-not" if condition.negated else "perk-target-has"
    return base.message_text(message_id, effect=base.effects[condition.name].name)


def _actions(base: Base, rule: PerkRule) -> Iterator[Message]:
    for meter_id, change in rule.meters.items():
        signed = f"+{change}" if change.number > 0 else str(change)
        yield Message("perk-gives-meter", change=signed, meter=base.meter_name(meter_id))
    if rule.heals:
        yield Message("perk-gives-health", amount=rule.heals)
    laid = {"perk-gives-own-effect": rule.own_effects, "perk-gives-effect": rule.effects}
    for message_id, effects in laid.items():
        for effect_id, ticks in effects.items():
            effect = describe_effect(base, base.effects[effect_id])
            yield Message(message_id, effect=effect, seconds=f"{ticks / TICKS_PER_SECOND:g}")
    if rule.cooldown:
        yield Message("perk-cooldown", seconds=f"{rule.cooldown / TICKS_PER_SECOND:g}")


class PickOption(Record, frozen=True):
    """One option of a pick, as a player reads it."""

    id: str
    name: str
    description: str

    @property
    def word(self) -> str:
        """Return the name as one word, for `choose`."""
        return as_choice_word(self.name)


def as_choice_word(text: str) -> str:
    return "-".join(re.findall(r"\w+", re.sub("['\u2019]", "", without_article(text).lower())))


def pick_title(world: World, pick: Pick) -> str:
    if pick.kind == "reward":
        name = world.creature_type(pick.source).names.name
        return world.base.message_text("pick-reward", creature=name)
    if pick.kind == "talent":
        return world.base.message_text("pick-talent", level=pick.source)
    return world.base.message_text("pick-boon")


def pick_options(world: World, character: Character, pick: Pick) -> Iterator[PickOption]:
    base = world.base
    for option in pick.options:
        if pick.kind != "reward":
            yield PickOption(
                option, base.perks[option].name, describe_perk(base, base.perks[option])
            )
            continue
        kind = world.item_type(option)
        figures, perk = item_figures(base, kind, character), kind.definition.perk
        sentences = (
            figures and f"{capitalised(figures)}.",
            describe_perk(base, perk) if perk else "",
        )
        yield PickOption(option, kind.definition.name, " ".join(filter(None, sentences)))


def option_line(base: Base, name: str, description: str) -> str:
    return "  " + base.message_text("pick-option", name=name, description=description)


def describe_pick(world: World, character: Character, pick: Pick) -> str:
    """Return a pick's heading, and a line for each option."""
    heading = world.base.message_text("pick-heading", title=pick_title(world, pick))
    options = pick_options(world, character, pick)
    return "\n".join(
        (heading, *(option_line(world.base, one.name, one.description) for one in options))
    )
