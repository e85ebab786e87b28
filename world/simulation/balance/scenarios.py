"""Default creatures, and the kinds of fight that they make, for judging the base by itself."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from content.schema.base import Base
from content.schema.creatures import CreatureDef, NaturalWeapon
from content.schema.items import NaturalArmor
from content.schema.tactics import parse_tactic
from content.schema.values import BASE_ZONE, Answer
from world.fight_state.interrupts import stops_windups
from world.simulation.setup.teams import CharacterSpec, first_calling

_IMPENETRABLE = 10_000


@dataclass(frozen=True)
class Scenario:
    party: tuple[CharacterSpec, ...]
    foe: CreatureDef
    foe_count: int = 1
    place: int = 0
    """The place in the party of the character whose maneuver or spell is measured."""


def _creature(level: int, **stated: Any) -> CreatureDef:
    return CreatureDef(name="a foe", level=level).model_copy(update=stated)


def default_creatures(base: Base, level: int) -> dict[str, CreatureDef]:
    """Return what a builder gets from a name and a level alone, and from each ordinary build."""
    builds = [name for name, build in base.builds.items() if build.ordinary]
    return {"plain": _creature(level)} | {name: _creature(level, build=(name,)) for name in builds}


def _windup_for_each_answer(base: Base) -> dict[Answer, str]:
    """Return the name of the base's first wind-up that each answer foils, by one player."""
    found: dict[Answer, str] = {}
    for name, move in base.moves.items():
        if move.right_answer and not move.maneuver and move.players_to_answer == 1:
            found.setdefault(move.right_answer, name)
    return found


def scenarios(base: Base, who: CharacterSpec) -> dict[str, Scenario]:
    """Return, by name, fights that differ in each way that might matter to an ability."""
    level, curves, alone = who.level, base.defaults.creature, (who,)

    def sized(health_percent: int, damage_percent: int, **stated: Any) -> CreatureDef:
        damage = curves.damage.span(level, damage_percent)
        weapon = NaturalWeapon().model_copy(update={"damage": damage})
        health = curves.health.span(level, health_percent)
        return _creature(level, health=health, weapon=weapon, **stated)

    windups = _windup_for_each_answer(base)
    moves = {answer: (f"{BASE_ZONE}/{name}",) for answer, name in windups.items()}
    boss = tuple(name for name, build in base.builds.items() if build.boss)[:1]
    spells = tuple(name for name, spell in base.spells.items() if spell.damage)[:1]
    lone_foes = {
        "spell-proof-foe": sized(100, 100, magic_resistance=_IMPENETRABLE),
        **{f"{name}-foe": foe for name, foe in default_creatures(base, level).items()},
        **{f"windup-to-{answer}": sized(150, 100, moves=moves[answer]) for answer in moves},
        **{f"boss-to-{each}": _creature(level, build=boss, moves=moves[each]) for each in moves},
        "sorcerer": sized(100, 100, spells=spells),
        "coward": sized(100, 100, tactics=(parse_tactic("flee below 30% health"),)),
        "long-fight": sized(400, 33),
    }
    if "stop" in moves:
        # These come faster than an answer with a cooldown is ready again.
        stoppable = tuple(
            f"{BASE_ZONE}/{name}"
            for name, move in base.moves.items()
            if move.stopped_by and move.strikes and move.players_to_answer == 1
        )
        lone_foes["frequent-windups"] = sized(400, 50, moves=stoppable, build=boss)
        armor = NaturalArmor(rating=_IMPENETRABLE)
        lone_foes["armored-windup"] = sized(400, 50, moves=moves["stop"], armor=armor, build=boss)
        for name, body in base.bodies.items():
            if base.moves[windups["stop"]].stopped_by not in body.aims:
                lone_foes.setdefault(
                    "partless-windup", sized(150, 100, moves=moves["stop"], body=name)
                )
    fighter, caster = first_calling(base, level), CharacterSpec(list(base.callings)[-1], level)
    giant = sized(700, 200, build=boss)
    return {name: Scenario(alone, foe) for name, foe in lone_foes.items()} | {
        "crowd": Scenario(alone, sized(50, 45), foe_count=3),
        "pair": Scenario(alone, sized(70, 65), foe_count=2),
        "boss-with-fighters": Scenario((fighter, who, fighter), giant, place=1),
        "boss-with-caster": Scenario((who, caster), giant),
        "ambushed-caster": Scenario((caster, who), sized(150, 120), foe_count=2, place=1),
    }


def likely_scenarios(base: Base, name: str) -> Iterator[str]:
    """Yield the names of the scenarios in which to look first for a maneuver's or a spell's use."""
    move = None if name in base.player_spells else base.moves[name]
    laid = {**move.effects, **move.own_effects} if move else base.spells[name].effects
    effects = [base.effects[one] for one in laid]
    for answer in filter(None, (effect.answers for effect in effects)):
        yield from (f"windup-to-{answer}", f"boss-to-{answer}")
    if move and (move.aim == "chosen" or move.interrupts):
        yield from ("frequent-windups", "boss-to-stop")
    if move and move.taunts:
        yield from ("ambushed-caster", "boss-with-caster")
    if (move and move.reach == "foes") or any(effect.counters for effect in effects):
        yield "crowd"
    is_finisher = move and any(base.effects[one].harmful for one in move.own_effects)
    if is_finisher or any(effect.pins and not effect.sleeps for effect in effects):
        yield "coward"
    if any(map(stops_windups, effects)):
        yield from ("partless-windup" if move else "armored-windup", "frequent-windups")
    if any(effect.penalty and not effect.sleeps for effect in effects) and not move:
        yield "brute-foe"
    if not move and any(effect.offense or effect.defense < 0 for effect in effects):
        yield "boss-with-fighters"
    if any(effect.sleeps for effect in effects):
        yield "pair"
    yield from ("long-fight", "boss-with-fighters", "pair")
