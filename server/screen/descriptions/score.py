"""Describes a character's sheet for `score`."""

from functools import lru_cache

from combat.arithmetic import statistic_bonus
from combat.fighter import STATISTICS, Sheet, Statistic
from content.catalog.defaults import Armament
from content.schema.base import Base
from content.schema.values import TICKS_PER_SECOND
from content.text.phrases import capitalised, fill, listed
from content.text.terms import Terms
from server.screen.descriptions.look_at import describe_load
from server.screen.descriptions.meters import meter_sentences
from server.screen.text import Display, styled, table
from server.screen.text_cache import cached_fill, quick_fill
from world.characters.training import experience_for, points_left
from world.model.entities import Actor, Character
from world.model.world import World
from world.rules.unit_messages import time_amount


@lru_cache(maxsize=8192)
def _statistics_table(
    statistics: tuple[int, ...],
    in_use: tuple[Statistic, ...],
    terms: Terms,
    bonus_heading: str,
    display: Display,
) -> str:
    rows = [
        (capitalised(terms.word(name)), value, f"{statistic_bonus(value):+}")
        for name, value in zip(STATISTICS, statistics, strict=True)
        if name in in_use
    ]
    return table(("", "", bonus_heading), rows, display)


def combat_stat_lines(base: Base, actor: Actor) -> tuple[str, ...]:
    """Return three lines with an actor's numbers for offense, defense and weapon."""
    phrases = base.messages
    three = phrases["score-offense"], phrases["score-defense"], phrases["score-weapon"]
    return _stat_lines(three, actor.stats.sheet, actor.stats.armament)


@lru_cache(maxsize=4096)
def _stat_lines(phrases: tuple[str, str, str], sheet: Sheet, weapon: Armament) -> tuple[str, ...]:
    offense, defense, attack = phrases
    return (
        quick_fill(
            offense,
            base=sheet.base_number,
            rating=sheet.offense_rating,
            weapon=sheet.weapon_factor,
            spells=sheet.offense_spells,
        ),
        quick_fill(
            defense,
            base=sheet.base_number,
            rating=sheet.defense_rating,
            armor=sheet.armor_factor,
            spells=sheet.defense_spells,
            resistance=sheet.magic_resistance,
        ),
        quick_fill(attack, weapon=weapon.name, damage=weapon.damage, rank=sheet.weapon_skill),
    )


def title_of(base: Base, character: Character, level: int) -> str:
    """Return a character's name with this level and its race and calling."""
    return cached_fill(
        base.messages["score-title"],
        name=character.name,
        level=level,
        race=character.progress.race,
        calling=character.progress.calling,
    ).strip()


def _experience_line(world: World, character: Character) -> str:
    phrases, points = world.base.messages, points_left(world, character)
    goal = experience_for(world.base, character.level + 1)
    return _fill_experience_line(
        phrases["score-experience" if goal else "score-experience-top-level"],
        phrases["amount-point" if points == 1 else "amount-points"],
        character.progress.experience,
        goal or 0,
        points,
    )


# These caches take plain numbers by position, so that a hit formats nothing. The first saves 5% of
# `score`, and the other three together 10%.
@lru_cache(maxsize=4096)
def _fill_experience_line(
    phrase: str, points_phrase: str, experience: int, goal: int, points: int
) -> str:
    progress = quick_fill(phrase, experience=f"{experience:,}", goal=f"{goal:,}")
    return f"{progress} {quick_fill(points_phrase, count=f'{points:,}')}."


@lru_cache(maxsize=1024)
def _coins_sentence(phrase: str, coins: int) -> str:
    return quick_fill(phrase, coins=f"{coins:,}")


@lru_cache(maxsize=1024)
def _stance_line(phrase: str, aggression: int, aim: str, posture: str, swing_ticks: int) -> str:
    seconds = swing_ticks / TICKS_PER_SECOND
    return quick_fill(phrase, aggression=aggression, aim=aim, posture=posture, seconds=seconds)


_time_left = lru_cache(maxsize=256)(time_amount)


def describe_sheet(world: World, character: Character, display: Display) -> str:
    """Return the text of `score`, wrapped and coloured for the display."""
    base, phrases = world.base, world.base.messages
    vitals = (
        quick_fill(
            phrases["score-health"], health=character.health, max_health=character.stats.max_health
        ),
        *meter_sentences(base, character),
        _coins_sentence(phrases["score-coins"], character.progress.coins),
    )
    lines = [
        " ".join(vitals),
        _experience_line(world, character),
        _stance_line(
            phrases["score-stance"],
            character.aggression,
            character.aim or phrases["aim-none"],
            phrases[f"posture-{character.actual_posture}"],
            character.stats.swing_ticks,
        ),
        *combat_stat_lines(base, character),
    ]
    if character.stats.load_delay:
        lines.append(describe_load(base, character))
    if held := character.stats.perks:
        lines.append(
            quick_fill(phrases["score-perks"], perks=listed([one.name for one in held.perks]))
        )
    if character.effects:
        effects = []
        for active in character.effects.values():
            seconds = max(1, (active.ends_at - world.tick) // TICKS_PER_SECOND)
            time = _time_left(seconds)
            effects.append(f"{active.definition.name} ({fill(phrases[time.id], time.words)})")
        lines.append(quick_fill(phrases["score-effects"], effects=listed(effects)))
    return (
        styled(title_of(base, character, character.level), "title", display)
        + styled("\n".join(lines), "plain", display)
        + _statistics_table(
            character.stats.before_effects.statistics,
            base.statistics_in_use,
            base.own_words,
            phrases["score-bonus"],
            display,
        )
    )
