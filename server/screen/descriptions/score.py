"""The character sheet."""

from functools import lru_cache

from combat.arithmetic import statistic_bonus
from combat.fighter import STATISTICS
from content.schema.values import TICKS_PER_SECOND
from content.text.phrases import counted, listed
from server.screen.descriptions.look_at import describe_load
from server.screen.text import Display, spoken_time, styled, table
from world.characters.training import experience_for, points_left
from world.model.entities import Actor, Character
from world.model.world import World


@lru_cache(maxsize=8192)
def _statistics(statistics: tuple[int, ...], display: Display) -> str:
    rows = [
        (name.capitalize(), value, f"{statistic_bonus(value):+}")
        for name, value in zip(STATISTICS, statistics, strict=True)
    ]
    return table(("", "", "Bonus"), rows, display)


def combat_stat_lines(actor: Actor) -> list[str]:
    sheet, weapon = actor.stats.sheet, actor.stats.armament
    return [
        f"Offense: base {sheet.base_number}, rating {sheet.offense_rating}, "
        f"weapon {sheet.weapon_factor}, spells {sheet.offense_spells}.",
        f"Defense: base {sheet.base_number}, rating {sheet.defense_rating}, "
        f"armor {sheet.armor_factor}, spells {sheet.defense_spells}. "
        f"Magic resistance {sheet.magic_resistance}.",
        f"Weapon: {weapon.name}, damage {weapon.damage}, skill rank {sheet.weapon_skill}.",
    ]


def title_of(character: Character) -> str:
    progress = character.progress
    return f"{character.name}, level {character.level} {progress.race} {progress.calling}".strip()


def describe_sheet(world: World, character: Character, display: Display) -> str:
    base = world.base
    goal = experience_for(base, character.level + 1)
    ahead = f"; the next level is at {goal:,}" if goal else ""
    lines = [
        f"Health {character.health} of {character.stats.max_health}. "
        f"Essence {character.essence} of {character.stats.max_essence}. "
        f"Coins {character.progress.coins:,}.",
        f"Experience {character.progress.experience:,}{ahead}. "
        f"{counted(points_left(world, character), 'training point')}.",
        f"Aggression {character.aggression}%, aim {character.aim or 'none'}, "
        f"{character.actual_posture}. "
        f"A swing every {character.stats.swing_ticks / TICKS_PER_SECOND} seconds.",
        *combat_stat_lines(character),
    ]
    if character.stats.load_delay:
        lines.append(describe_load(base, character))
    if character.effects:
        states = [
            f"{active.definition.name} "
            f"({spoken_time(max(1, (active.ends_at - world.tick) // TICKS_PER_SECOND))})"
            for active in character.effects.values()
        ]
        lines.append(f"Effects: {listed(states)}.")
    return (
        styled(title_of(character), "title", display)
        + styled("\n".join(lines), "plain", display)
        + _statistics(character.stats.before_effects.statistics, display)
    )
