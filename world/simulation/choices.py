"""Whether each maneuver and spell has its moment, and whether any is the answer to everything.

An attentive character fights in each situation with a choice and without it. If fights go better
with it, there are moments when it beats whatever else that character could have done.
"""

from collections.abc import Iterator
from typing import NamedTuple

from combat.dice import Dice
from content.catalog import Catalog
from content.schema.base import Base
from world.entities import Character
from world.fighting.maneuvers import usable_maneuvers
from world.simulation.contenders import team
from world.simulation.experiments import SURE_GAP, Experiment
from world.simulation.plans import Plan
from world.simulation.references import Reference, make_reference, reference
from world.simulation.repertoire import Orders, known_spells, maneuver_orders, spell_orders, staple
from world.simulation.results import STANDARD_ERRORS, Fight
from world.simulation.ring import Bout, Ring
from world.simulation.situations import situations
from world.state import World

IN_A_PARTY = "leading a party"
_MOST_LOOKS = 50
"""Further ones, for one study."""
_MOST_LOOKS_AT_ONE = 24


class Study(NamedTuple):
    who: Reference
    choices: tuple[str, ...]


class Worth(NamedTuple):
    choice: str
    who: Reference
    best_in: str | None
    """The situation in which it surely helps most, if there is one."""
    is_best_everywhere: bool


class _Use(NamedTuple):
    choice: str
    orders: Orders | None
    """None if it is forgone. With no orders, it is used only as an answer."""


def _choices_of(base: Base, character: Character) -> list[str]:
    return [*known_spells(base, character), *usable_maneuvers(base, character)]


def studies(catalog: Catalog) -> tuple[list[Study], list[str]]:
    """Each choice goes to the first to have it, halfway up or at the top. Some, no calling has."""
    base, world = catalog.base, World(catalog, Dice(0))
    top = base.growth.highest_level
    levels = sorted({max(1, top // 2), top})
    people = [reference(base, level, calling) for level in levels for calling in base.callings]
    people += (
        reference(base, level)._replace(variant=style) for level in levels for style in base.styles
    )
    left = dict.fromkeys((*base.maneuvers, *base.player_spells))
    found: list[Study] = []
    for who in people:
        character = make_reference(world, who)
        usual = staple(base, character)
        # A caster keeps its turns for spells, so its weapon's maneuver is left to a fighter.
        has = known_spells(base, character) if usual else _choices_of(base, character)
        new = [name for name in has if left.pop(name, 0) is None]
        # Fights with no staple spell go so badly that they would drown what the others add.
        apart = [name for name in new if usual and name == usual.argument]
        groups = apart, [name for name in new if name not in apart]
        found += (Study(who, tuple(group)) for group in groups if group)
    return found, [*left]


def _uses(base: Base, name: str) -> Iterator[_Use]:
    yield _Use(name, None)
    if name in base.player_spells:
        ways = spell_orders(name, base.spells[name])
    else:
        ways = maneuver_orders(base, name, base.moves[name], in_party=False) or [()]
    yield from (_Use(name, orders) for orders in ways)


def _experiment(catalog: Catalog, study: Study, bout: Bout, dice: Dice) -> Experiment[_Use]:
    ring = Ring(catalog, bout, dice)
    ring.take_places()
    own = ring.party[0].tactics
    kept = tuple(order for order in own if order.argument not in study.choices)
    others = [Plan(aggression=100, attentive=True)] * (len(ring.party) - 1)

    def fight(uses: list[_Use]) -> Fight:
        orders = tuple([order for use in uses for order in use.orders or ()])
        forgone = frozenset([use.choice for use in uses if use.orders is None])
        plan = Plan(None, None, orders + kept, True, protects=True, forgoes=forgone)
        return ring.fight_once([plan, *others])

    return Experiment([[*_uses(catalog.base, name)] for name in study.choices], fight)


def _lead(experiment: Experiment[_Use], place: int) -> float:
    """Of the best way to use a choice over forgoing it, in standard errors."""
    forgone, *used = experiment.choices[place]
    return max(option.lead_over(forgone) for option in used)


def _in_doubt(experiments: dict[str, Experiment[_Use]], place: int, most: int) -> str | None:
    """The situation in which more fights are likeliest to settle something about a choice."""
    leads = {name: _lead(experiment, place) for name, experiment in experiments.items()}
    open_ones = [name for name in leads if experiments[name].fights < most]
    if max(leads.values()) < SURE_GAP:
        # What it might yet reach: one that has had few fights has the more room to rise.
        def promise(name: str) -> float:
            return float((leads[name] + 1.5) / experiments[name].fights ** 0.5)

        return max(open_ones, key=promise, default=None)
    weakest = min(leads, key=leads.__getitem__)
    return weakest if 0 < leads[weakest] < STANDARD_ERRORS and weakest in open_ones else None


def run_study(study: Study, fights: int, seed: int, catalog: Catalog) -> list[Worth]:
    who, dice = study.who, Dice(seed)
    foes = situations(catalog, who.level)
    bouts = {name: Bout(team(who), side) for name, side in foes.items()}
    if any(move.taunts for name, move in catalog.base.moves.items() if name in study.choices):
        frailest = reference(catalog.base, who.level, [*catalog.base.callings][-1])
        plain = foes["plain"].members
        bouts[IN_A_PARTY] = Bout(team(who, frailest), team(*plain, *plain))
    experiments = {name: _experiment(catalog, study, bout, dice) for name, bout in bouts.items()}
    for experiment in experiments.values():
        experiment.run(fights)
    places, looks = range(len(study.choices)), 0
    while looks < _MOST_LOOKS * (1 + len(places) // 4):
        doubts = [_in_doubt(experiments, place, _MOST_LOOKS_AT_ONE * fights) for place in places]
        if not any(doubts):
            break
        for name in dict.fromkeys(filter(None, doubts)):
            experiments[name].run(fights)
            looks += 1
    return [_worth(study, experiments, place) for place in places]


def _worth(study: Study, experiments: dict[str, Experiment[_Use]], place: int) -> Worth:
    leads = {name: _lead(experiment, place) for name, experiment in experiments.items()}
    best = max(leads, key=leads.__getitem__)
    return Worth(
        study.choices[place],
        study.who,
        best if leads[best] >= SURE_GAP else None,
        min(leads.values()) >= STANDARD_ERRORS,
    )
