"""One creature, measured against a reference character of its level."""

from collections.abc import Callable, Mapping
from typing import NamedTuple
from zlib import crc32

from combat.dice import Dice
from content.catalog.catalog import Catalog
from content.catalog.defaults import CreatureType, creature_type
from content.schema.tactics import aim_from_word
from world.fighting.odds import AGGRESSIONS, aims_at
from world.simulation.balance.bosses import BossReport, examine_boss
from world.simulation.balance.sample_sizes import SampleSizes
from world.simulation.runner.characters import reference
from world.simulation.runner.fights import FightRunner, Watch, unwatched
from world.simulation.runner.plans import Plan
from world.simulation.runner.results import LONGEST_GOOD_FIGHT, Choice, Results
from world.simulation.runner.sandbox import Matchup
from world.simulation.runner.teams import CreatureSpec, Team, team
from world.simulation.search.best_play import best_plans

USUAL_AGGRESSION = 50
WIN_RATES = (0.75, 0.97)
"""Of a reference character against an ordinary creature of its level."""
LEAST_SAVED = 1 / 3
"""Of the health lost to a creature with a move, by attention."""
_FIRST_LOOK = 20
_SURE = 1.5
"""Margins by which a setting must trail to be dropped early, since it is judged many times."""


class Sweep(NamedTuple):
    by_aggression: dict[int, Results]
    by_aim: dict[str, Results]
    all_offense: Results
    """A character trained in offense before all else, at aggression 100."""


class CreatureReport(NamedTuple):
    kind: CreatureType
    results: Results
    """Of the reference character of its level, at the usual aggression."""
    aim: str
    sweep: Sweep | None = None
    attentive: Results | None = None
    """For an ordinary creature that has a wind-up."""
    boss: BossReport | None = None


def usual_plan(kind: CreatureType) -> Plan:
    """Unaimed, except that a creature which runs away is taken in the legs."""
    runs = any(tactic.action == "flee" for tactic in kind.tactics) and "leg" in kind.body.aims
    return Plan(USUAL_AGGRESSION, "leg" if runs else "")


def examine(
    foe: CreatureSpec,
    lair: Team,
    fights: int,
    sizes: SampleSizes | None,
    seed: int,
    catalog: Catalog,
    watch: Watch = unwatched,
) -> CreatureReport:
    """With no sizes, by the usual fights alone. A boss is met in its lair, and any other alone.

    It is seeded by name, so that its figures do not hang on what else is in the world.
    """
    kind = creature_type(foe.id, foe.definition, catalog.base)
    dice, plan = Dice(crc32(f"{seed} {foe.id}".encode())), usual_plan(kind)
    who = reference(catalog.base, foe.definition.level)
    runner = FightRunner(catalog, Matchup(team(who), lair if kind.boss else team(foe)), dice, watch)
    if kind.boss:
        boss = examine_boss(catalog, runner, who.level, sizes) if sizes else None
        return CreatureReport(
            kind, runner.fight(fights // 5 + 1, [plan]), plan.aim or "", boss=boss
        )
    finding = CreatureReport(
        kind, runner.fight_until_clear([plan], WIN_RATES, fights, 8 * fights), plan.aim or ""
    )
    if sizes and runner.room.rules.uses_aggression_and_aim:
        finding = finding._replace(sweep=_sweep(catalog, runner, plan, sizes))
    if sizes and kind.ordinary and foe.definition.all_moves:
        finding = finding._replace(attentive=_attend(catalog, runner, finding.results, sizes))
    return finding


def _attend(catalog: Catalog, runner: FightRunner, usual: Results, sizes: SampleSizes) -> Results:
    """A brief search will do if what it finds is surely good enough."""
    for share in (10, 2):
        plans = best_plans(
            catalog,
            runner.matchup,
            "attentive",
            fights=sizes.per_search // share,
            watch=runner.watch,
        )
        results = runner.fight(3 * sizes.per_play // share + 1, plans)
        if results.health_lost + results.health_lost_margin < (1 - LEAST_SAVED) * usual.health_lost:
            break
    return results


def _sweep(catalog: Catalog, runner: FightRunner, plan: Plan, sizes: SampleSizes) -> Sweep:
    by_aggression = {each: plan._replace(aggression=each) for each in AGGRESSIONS}
    by_aim = {
        each: plan._replace(aim=aim_from_word(each)) for each in aims_at(runner.foes[0].stats.body)
    }
    reckless = reference(catalog.base, runner.party[0].level)._replace(variant="offense")
    all_offense = FightRunner(
        catalog, runner.matchup._replace(party=team(reckless)), runner.world.dice, runner.watch
    )

    def fight(times: int, plan: Plan) -> Results:
        return runner.fight(times, [plan])

    return Sweep(
        successive_halving(fight, by_aggression, sizes.per_aggression),
        successive_halving(fight, by_aim, sizes.per_aim),
        all_offense.fight(sizes.per_aim // 6 + 1, [plan._replace(aggression=100)]),
    )


def successive_halving(
    fight: Callable[[int, Plan], Results], plans: Mapping[Choice, Plan], most: int
) -> dict[Choice, Results]:
    """Those still in the running get twice the fights, until one is left or they have the most."""
    fights = min(_FIRST_LOOK, most)
    measured = {key: fight(fights, plan) for key, plan in plans.items()}
    running = [*measured]
    while 2 * fights <= most:
        field = [key for key in running if measured[key].seconds <= 1.2 * LONGEST_GOOD_FIGHT]
        rivals = [measured[key] for key in field if measured[key].seconds <= LONGEST_GOOD_FIGHT]
        running = [key for key in field if not any(_outdoes(one, measured[key]) for one in rivals)]
        if len(running) < 2:
            break
        for key in running:
            measured[key] += fight(fights, plans[key])
        fights *= 2
    return measured


def _outdoes(one: Results, other: Results) -> bool:
    is_healthier = one.win_rate >= other.win_rate and one.loses_less_health_than(other, _SURE)
    return is_healthier or one.wins_more_than(other, _SURE)
