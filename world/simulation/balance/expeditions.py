"""Measures an expedition: what each boon is worth, and how often each calling finishes a run.

Each calling goes alone, trained as usual and in its level's usual gear.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from statistics import fmean

from content.catalog.expeditions import dealt_creature
from content.schema.tactics import parse_tactic
from world.simulation.runner.expedition_runs import (
    BoonChooser,
    ExpeditionTrial,
    RunResult,
    play_run,
)
from world.simulation.runner.fights import run_fights
from world.simulation.runner.merit import Rating
from world.simulation.runner.results import FightResult
from world.simulation.runner.sampling import measuring_seeds, search_seeds
from world.simulation.search.best_play import SearchSettings, find_best_play
from world.simulation.setup.matchups import Matchup, MatchupFactory
from world.simulation.setup.options import PlayOptions
from world.simulation.setup.plays import CharacterBuild, CreatureSpec, Play
from world.simulation.setup.resolving import resolve_play
from world.simulation.setup.teams import CharacterSpec, Team, first_calling, team

RUNS = 40
TRYOUT_RUNS = 6
"""For each set of standing orders, to find the one that gets furthest."""
ENCOUNTERS_SAMPLED = 3
FIGHTS_PER_BOON = 8
"""Against each sampled encounter. A boss gets twice as many."""
CAUTION = 100
"""Twice the usual, since health that is lost in one fight is missed in all the rest."""
DOSE_TACTIC = parse_tactic("quaff potion below 35%")


@dataclass(frozen=True)
class CallingReport:
    calling: str
    attentive: list[RunResult]
    tactics: list[RunResult]


def plan_trial(factory: MatchupFactory, expedition_id: str) -> ExpeditionTrial:
    catalog = factory.catalog
    one = catalog.expeditions[expedition_id]
    hero, fights = team(first_calling(catalog.base, one.level)), (*one.encounters, *one.bosses)

    def foes(ids: Sequence[str]) -> Team:
        return Team(tuple(map(CreatureSpec, ids)), one.lair)

    matchups = []
    for fight in fights:
        dealt = {key: dealt_creature(catalog, key, one, fight, 1, 1) for key in fight.creatures}
        scaled = replace(catalog, creatures=catalog.creatures | dealt)
        matchups.append(MatchupFactory(scaled, factory.shared).matchup(hero, foes(fight.creatures)))
    everyone = foes([key for fight in fights for key in fight.creatures])
    arena = factory.matchup(hero, everyone, PlayOptions(carried=((one.dose, 1),))).arena
    return ExpeditionTrial(expedition_id, one, arena, tuple(matchups))


def _health_per_victory(fight: FightResult) -> float:
    return fight.health_lost / max(0.25, fight.foe_health_lost)


def boon_costs(trial: ExpeditionTrial, play: Play) -> dict[str, tuple[float, float]]:
    """Return the health that an ordinary fight and a boss cost with each boon, and no other."""
    count = len(trial.expedition.encounters)
    sample = trial.matchups[: count : max(1, count // ENCOUNTERS_SAMPLED)][:ENCOUNTERS_SAMPLED]

    def cost(matchup: Matchup, boon: str, fights: int) -> float:
        assert isinstance(play.fighter, CharacterBuild)
        with_boon = play._replace(fighter=play.fighter._replace(boons=(boon,)))
        results = run_fights(matchup, (with_boon,), range(fights), counts_luck=True)
        return Rating.of(results, _health_per_victory).mean

    return {
        boon: (
            fmean(cost(matchup, boon, FIGHTS_PER_BOON) for matchup in sample),
            cost(trial.matchups[count], boon, 2 * FIGHTS_PER_BOON),
        )
        for boon in trial.expedition.boons
    }


def _cheapest(costs: dict[str, tuple[float, float]], offer: Sequence[str], left: int) -> str:
    return min(offer, key=lambda boon: left * costs[boon][0] + costs[boon][1])


def standing_orders(trial: ExpeditionTrial, who: CharacterSpec) -> list[Play]:
    """List plays with no input: the best against an encounter and a boss, and plain ones."""
    search, count = (
        SearchSettings("tactics", "play", is_brief=True),
        len(trial.expedition.encounters),
    )
    plays = [
        find_best_play(replace(matchup, party=team(who)), search)[0]
        for matchup in trial.matchups[count - 1 : count + 1]
    ]
    plain = (PlayOptions(aggression=aggression) for aggression in (25, 50, 100))
    return [*plays, *(resolve_play(trial.arena, who, "tactics", options) for options in plain)]


def measure_calling(trial: ExpeditionTrial, calling: str, runs: int = RUNS) -> CallingReport:
    """Play runs attentively and by the best standing orders, each with its best boons."""
    who = CharacterSpec(calling, trial.expedition.level)

    def results(play: Play, choose: BoonChooser, first_seed: int, count: int) -> list[RunResult]:
        play = play._replace(tactics=(DOSE_TACTIC, *play.tactics))
        return [play_run(trial, play, choose, first_seed + at) for at in range(count)]

    def tryout(play: Play) -> int:
        tried = results(play, lambda offer, left: offer[0], search_seeds(1), TRYOUT_RUNS)
        return sum(run.fights_won for run in tried)

    def measured(play: Play) -> list[RunResult]:
        return results(play, partial(_cheapest, boon_costs(trial, play)), measuring_seeds(1), runs)

    attentive = resolve_play(trial.arena, who, "attentive", PlayOptions(caution=CAUTION))
    orders = max(standing_orders(trial, who), key=tryout)
    return CallingReport(calling, measured(attentive), measured(orders))
