"""Default creatures, and the kinds of fight that they make, for judging the base by itself."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from content.catalog.catalog import Catalog
from content.schema import creatures, items
from content.schema.base import Base
from content.schema.tactics import parse_tactic
from content.schema.values import BASE_ZONE
from world.fight_state.interrupts import stops_windups
from world.simulation.runner.characters import CharacterSpec, reference
from world.simulation.runner.sandbox import Matchup
from world.simulation.runner.teams import CreatureSpec, team

_CROWD, _COWARD, _LONG_FIGHT = "a crowd", "a coward", "a long fight"
_BLADE_PROOF, _PARTLESS = "a wind-up behind thick armor", "a wind-up with no part to strike"
_BOSS_TO_STOP, _AMBUSH = "a boss to stop", "two foes on a caster"
_WITH_FIGHTERS, _WITH_A_CASTER = "a boss, beside two fighters", "a boss, beside a caster"


class Scenario(NamedTuple):
    matchup: Matchup
    place: int = 0
    """In the party, of the one whose choices are weighed."""


def _foe(name: str, level: int, **stated: Any) -> CreatureSpec:
    plain = creatures.CreatureDef(name="a foe", level=level)
    return CreatureSpec(name, plain.model_copy(update=stated))


def default_creatures(base: Base, level: int) -> list[CreatureSpec]:
    """What a builder gets from a name and a level alone, and from each ordinary build."""
    builds = [name for name, build in base.builds.items() if build.ordinary]
    return [_foe("plain", level), *(_foe(name, level, build=(name,)) for name in builds)]


def base_windups(catalog: Catalog) -> list[str]:
    moves = catalog.base.moves.items()
    return [f"{BASE_ZONE}/{name}" for name, move in moves if move.windup and not move.maneuver]


def scenarios(catalog: Catalog, who: CharacterSpec) -> dict[str, Scenario]:
    """By name, fights that differ in each way that a maneuver or a spell might care about."""
    base, level, curves = catalog.base, who.level, catalog.base.defaults.creature

    def sized(health: int, damage: int, **stated: Any) -> CreatureSpec:
        """With these percentages of a plain creature's."""
        span = curves.damage.span(level, damage)
        weapon = creatures.NaturalWeapon().model_copy(update={"damage": span})
        return _foe("foe", level, health=curves.health.span(level, health), weapon=weapon, **stated)

    by_answer = {catalog.moves[one].right_answer: one for one in reversed(base_windups(catalog))}
    boss = tuple(name for name, build in base.builds.items() if build.boss)[:1]
    kinds = by_answer.items()
    spells = tuple(name for name, spell in base.spells.items() if spell.damage)[:1]
    foes = {
        "a spell-proof foe": [sized(100, 100, magic_resistance=10_000)],
        **{f"a {foe.id} foe": [foe] for foe in default_creatures(base, level)},
        **{f"a wind-up to {kind}": [sized(150, 100, moves=(one,))] for kind, one in kinds},
        "a sorcerer": [sized(100, 100, spells=spells)],
        _COWARD: [sized(100, 100, tactics=(parse_tactic("flee below 30% health"),))],
        _LONG_FIGHT: [sized(400, 33)],
        _CROWD: [sized(50, 45)] * 3,
        "a pair": [sized(70, 65)] * 2,
    }
    if stoppable := by_answer.get("stop"):
        armor = items.NaturalArmor(rating=10_000)
        foes[_BOSS_TO_STOP] = [sized(400, 50, moves=(stoppable,), build=boss)]
        foes[_BLADE_PROOF] = [sized(400, 50, moves=(stoppable,), armor=armor, build=boss)]
        for name, body in base.bodies.items():
            if catalog.moves[stoppable].stopped_by not in body.aims:
                foes.setdefault(_PARTLESS, [sized(150, 100, moves=(stoppable,), body=name)])
    fighter, caster = reference(base, level), reference(base, level, [*base.callings][-1])
    giant = team(sized(700, 200, build=boss))
    return {name: Scenario(Matchup(team(who), team(*side))) for name, side in foes.items()} | {
        _WITH_FIGHTERS: Scenario(Matchup(team(fighter, who, fighter), giant), 1),
        _WITH_A_CASTER: Scenario(Matchup(team(who, caster), giant)),
        _AMBUSH: Scenario(Matchup(team(caster, who), team(*[sized(150, 120)] * 2)), 1),
    }


def likely_scenarios(catalog: Catalog, name: str) -> Iterator[str]:
    """Where to look first for the worth of a maneuver or a spell."""
    base = catalog.base
    move = None if name in base.player_spells else base.moves[name]
    laid = {**move.effects, **move.own_effects} if move else base.spells[name].effects
    effects = [base.effects[one] for one in laid]
    yield from (f"a wind-up to {effect.answers}" for effect in effects if effect.answers)
    if move and move.aim == "chosen":
        yield _BOSS_TO_STOP
    if move and move.taunts:
        yield from (_AMBUSH, _WITH_A_CASTER)
    if (move and move.reach == "foes") or any(effect.counters for effect in effects):
        yield _CROWD
    is_finisher = move and any(base.effects[one].harmful for one in move.own_effects)
    if is_finisher or any(effect.pins and not effect.sleeps for effect in effects):
        yield _COWARD
    if any(map(stops_windups, effects)):
        yield _PARTLESS if move else _BLADE_PROOF
    if any(effect.penalty and not effect.sleeps for effect in effects) and not move:
        yield "a brute foe"
    if not move and any(effect.offense or effect.defense < 0 for effect in effects):
        yield _WITH_FIGHTERS
    if any(effect.sleeps for effect in effects):
        yield "a pair"
    yield from (_LONG_FIGHT, _WITH_FIGHTERS, "a pair")
