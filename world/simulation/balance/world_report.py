"""The fights behind a world's balance report. `balance` judges what they show.

The work is bounded: a bigger world gets fewer fights for each creature, and the best play is sought
only against an even sample of its creatures and its bosses.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import product
from typing import Any, NamedTuple

from combat.dice import Dice
from content.catalog.catalog import Catalog, zone_of
from content.catalog.defaults import CreatureType, creature_type
from content.schema import zone
from content.schema.values import BASE_ZONE, fold
from world.model.refusal import Refusal
from world.simulation.balance.ability_value import AbilityValue, learners, measure_ability
from world.simulation.balance.creature_report import CreatureReport, examine
from world.simulation.balance.dominated_spells import dominated_spells
from world.simulation.balance.sample_sizes import SampleSizes
from world.simulation.balance.scenarios import default_creatures
from world.simulation.runner.characters import CharacterSpec
from world.simulation.runner.fights import FightRunner
from world.simulation.runner.results import Results
from world.simulation.runner.sandbox import Matchup
from world.simulation.runner.teams import (
    Team,
    creature_spec,
    first_spawns,
    full_id,
    room_team,
    team,
)

LADDER_RUNGS = 5

Job = Callable[[Catalog], Any]
Runner = Callable[[list[Job]], Iterable[Any]]
"""Does each job, and answers in order."""


class BaseReport(NamedTuple):
    ladder: dict[CharacterSpec, Results]
    """Every race and calling, at several levels, against the ordinary default creatures."""
    worths: list[AbilityValue]
    unlearned: list[str]
    """Maneuvers and spells that no calling's training brings."""
    overpriced: list[str]


class WorldReport(NamedTuple):
    findings: list[CreatureReport]
    base: BaseReport | None
    is_whole: bool = True
    """It covers every creature, so it can say what is best somewhere and what everywhere."""


def lair_of(catalog: Catalog, creature_id: str, spawn: zone.Spawn | None) -> Team:
    """Its room, unless it has none that it could be fought in."""
    try:
        if spawn and (lair := room_team(catalog, spawn.room)):
            first = creature_spec(catalog, creature_id, spawn)
            return lair._replace(members=tuple(sorted(lair.members, key=first.__ne__)))
    except Refusal:
        pass
    return team(creature_spec(catalog, creature_id, spawn))


def _chosen(catalog: Catalog, only: Sequence[str]) -> list[str]:
    """The creatures that these zones and ids name."""
    chosen: set[str] = set()
    for name in (name for name in only if name != BASE_ZONE):
        if name in catalog.zones:
            chosen.update(one for one in catalog.creatures if zone_of(one) == name)
        else:
            chosen.add(full_id("zone or creature", [*catalog.creatures, *catalog.zones], name))
    return [one for one in catalog.creatures if one in chosen or not only]


def _even_sample(kinds: list[CreatureType], most: int) -> set[str]:
    count = min(len(kinds), most)
    return {kinds[index * len(kinds) // count].id for index in range(count)}


def _creature_jobs(
    catalog: Catalog, ids: list[str], sizes: SampleSizes, seed: int
) -> dict[str, Job]:
    """Bosses come first, since they take the longest."""
    everyone = (creature_type(one, catalog.creatures[one], catalog.base) for one in ids)
    kinds = [kind for kind in everyone if not kind.protected]
    bosses, others = [one for one in kinds if one.boss], [one for one in kinds if not one.boss]
    searched = _even_sample(bosses, sizes.most_bosses) | _even_sample(others, sizes.most_searched)
    fights = min(max(sizes.in_all // max(1, len(kinds)), sizes.least_each), sizes.most_each)
    spawns, jobs = first_spawns(catalog), {}
    for kind in (*bosses, *others):
        foe = creature_spec(catalog, kind.id, spawns.get(kind.id))
        lair = lair_of(catalog, kind.id, spawns.get(kind.id)) if kind.boss else team(foe)
        allowed = sizes if kind.id in searched else None
        jobs[kind.id] = partial(examine, foe, lair, fights, allowed, seed)
    return dict(jobs)


def _measure_character(who: CharacterSpec, fights: int, seed: int, catalog: Catalog) -> Results:
    dice, results = Dice(seed), Results()
    for foe in default_creatures(catalog.base, who.level):
        results += FightRunner(catalog, Matchup(team(who), team(foe)), dice).fight(fights)
    return results


def _climbers(catalog: Catalog) -> list[CharacterSpec]:
    base, top = catalog.base, catalog.base.growth.highest_level
    levels = sorted({max(1, top * rung // (LADDER_RUNGS - 1)) for rung in range(LADDER_RUNGS)})
    return [CharacterSpec(*each) for each in product(base.races, base.callings, levels)]


def survey(
    catalog: Catalog, runner: Runner, sizes: SampleSizes, only: Sequence[str] = (), seed: int = 1
) -> WorldReport:
    """`only` names zones, creatures, or the base. Raises Refusal for a name that is none."""
    only = [fold(name).strip() for name in only]
    ids, with_base = _chosen(catalog, only), not only or BASE_ZONE in only
    creatures = _creature_jobs(catalog, ids, sizes, seed)
    choices = learners(catalog) if with_base else {}
    planned = {name: who for name, who in choices.items() if who}
    unlearned = [name for name in choices if name not in planned]
    climbers = _climbers(catalog) if with_base else []
    jobs: list[Job] = [
        *creatures.values(),
        *(partial(measure_ability, *each, sizes.per_situation, seed) for each in planned.items()),
        *(
            partial(_measure_character, who, sizes.per_ladder_foe, seed + n)
            for n, who in enumerate(climbers)
        ),
    ]
    answers = iter([*runner([*jobs, dominated_spells] if with_base else jobs)])
    by_id = {creature_id: next(answers) for creature_id in creatures}
    worths = [next(answers) for _ in planned]
    ladder = {who: next(answers) for who in climbers}
    base = BaseReport(ladder, worths, unlearned, next(answers)) if with_base else None
    return WorldReport([by_id[one] for one in ids if one in by_id], base, not only)
