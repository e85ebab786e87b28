"""Default creatures, and the kinds of fight that they make, for judging the base by itself."""

from typing import Any

from content.catalog import Catalog
from content.schema import zone
from content.schema.base import Base
from content.schema.values import BASE_ZONE
from content.tactics import parse_tactic
from world.simulation.contenders import Specimen, Team, team

_CROWD = 3


def _foe(name: str, level: int, **stated: Any) -> Specimen:
    plain = zone.Creature(name="a foe", level=level)
    return Specimen(name, plain.model_copy(update=stated))


def default_creatures(base: Base, level: int) -> list[Specimen]:
    """What a builder gets from a name and a level alone, and from each ordinary build."""
    builds = [name for name, build in base.builds.items() if build.ordinary]
    return [_foe("plain", level), *(_foe(name, level, build=(name,)) for name in builds)]


def base_windups(catalog: Catalog) -> list[str]:
    moves = catalog.base.moves.items()
    return [f"{BASE_ZONE}/{name}" for name, move in moves if move.windup and not move.maneuver]


def creature_with(move_id: str, level: int) -> Specimen:
    return _foe(move_id.partition("/")[2], level, moves=(move_id,))


def situations(catalog: Catalog, level: int) -> dict[str, Team]:
    """By name, foes that differ in each way that a maneuver or a spell might care about."""
    base, curves = catalog.base, catalog.base.defaults.creature
    by_answer = {catalog.moves[one].right_answer: one for one in reversed(base_windups(catalog))}
    damaging = [name for name, spell in base.spells.items() if spell.damage]
    foes = [
        *default_creatures(base, level),
        *(creature_with(move_id, level) for move_id in reversed(by_answer.values())),
        _foe("coward", level, tactics=(parse_tactic("flee below 30% health"),)),
        _foe("spell-proof", level, magic_resistance=4 * curves.magic_resistance.at(level)),
        _foe("sorcerer", level, spells=tuple(damaging[:1])),
    ]
    found = {foe.id: team(foe) for foe in foes}
    for name, build in base.builds.items():
        if build.boss:
            found[name] = team(_foe(name, level, build=(name,), moves=(*by_answer.values(),)))
        elif not build.ordinary:
            found[f"{name} crowd"] = team(*[_foe(name, level, build=(name,))] * _CROWD)
    return found
