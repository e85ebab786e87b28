"""A boss, measured against the best play that can be found: alone, in a party, and too early."""

from itertools import product
from typing import NamedTuple

from content.catalog.catalog import Catalog
from content.schema.base import Base
from world.simulation.balance.sample_sizes import SampleSizes
from world.simulation.runner.characters import LEANINGS, CharacterSpec, reference
from world.simulation.runner.fights import FightRunner
from world.simulation.runner.plans import Plan
from world.simulation.runner.results import Results
from world.simulation.runner.sandbox import Matchup
from world.simulation.runner.teams import Team, team
from world.simulation.search.best_play import best_plans
from world.simulation.search.experiments import Experiment
from world.simulation.search.search_space import stances

PARTY_SIZE = 3
LEVELS_TOO_LOW = 5
OFTEN = 0.5
"""A member is attacked, as a rule, if it is in this share of the fights."""
_QUICKEST_RETRIED = 2
_BRIEF = 6
_SOME_HOPE = 0.3

Band = tuple[float, float]
FIXED_WINS: Band = (0, 0.25)
FIRST_CALLING_WINS: Band = (0.55, 0.85)
ANY_CALLING_WINS: Band = (0.40, 1)
PARTY_WINS: Band = (0.75, 1)
TOO_LOW_WINS: Band = (0, 0.10)


class Attempt(NamedTuple):
    party: Team
    plans: tuple[Plan, ...]
    results: Results


class BossReport(NamedTuple):
    lair: Team
    fixed: Attempt
    """The best of every calling, leaning, aggression and aim."""
    quickest: Attempt | None
    """The fixed setting whose wins are the shortest."""
    attentive: dict[str, Attempt]
    """By calling."""
    party: Attempt
    idle: list[str]
    """The callings in the party that are neither attacked nor needed."""
    too_low: Attempt | None
    """None if no one could be so far below it."""


def party_of(base: Base, level: int, variant: str = "") -> Team:
    """The callings after the first: as shipped, a guardian, a priest and a mage."""
    callings = (([*base.callings][1:] or [*base.callings]) * PARTY_SIZE)[:PARTY_SIZE]
    return team(*(reference(base, level, one)._replace(variant=variant) for one in callings))


class _Examiner:
    def __init__(self, catalog: Catalog, usual: FightRunner, sizes: SampleSizes) -> None:
        self.catalog, self.usual, self.sizes = catalog, usual, sizes

    def runner(self, party: Team) -> FightRunner:
        usual = self.usual
        return FightRunner(
            self.catalog, Matchup(party, usual.matchup.foes), usual.world.dice, usual.watch
        )

    def measure(self, runner: FightRunner, plans: tuple[Plan, ...], band: Band) -> Attempt:
        fights = self.sizes.per_play
        results = runner.fight_until_clear(plans, band, fights // 4 + 1, 2 * fights + 8)
        return Attempt(runner.matchup.party, plans, results)

    def attend(self, runner: FightRunner, band: Band, share: int = 1) -> Attempt:
        """After a search with a share of the usual fights."""
        fights = self.sizes.per_search // share
        plans = best_plans(
            self.catalog, runner.matchup, "attentive", fights=fights, watch=runner.watch
        )
        return self.measure(runner, plans, band)

    def attend_enough(self, runner: FightRunner, band: Band) -> Attempt:
        """For a band that has no top: a brief search will do if what it finds is surely inside."""
        attempt = self.attend(runner, band, _BRIEF)
        is_inside = attempt.results.win_rate - attempt.results.win_margin >= band[0]
        return attempt if is_inside else self.attend(runner, band)

    def fixed(self, level: int) -> tuple[Attempt, Attempt | None]:
        """The finalists fight afresh, or luck that won them their place would flatter them."""
        base, settings = self.catalog.base, []
        for calling, leaning in product(base.callings, ("", *LEANINGS)):
            runner = self.runner(team(reference(base, level, calling)._replace(variant=leaning)))
            runner.take_places()
            settings += [(runner, plan) for plan in stances(runner, runner.party[0], Plan())]

        experiment = Experiment([settings], lambda drawn: drawn[0][0].fight_once([drawn[0][1]]))
        winners = [*experiment.choices[0]]
        [best] = experiment.narrow(2 * self.sizes.per_search)
        winners = [option for option in winners if option.results.wins]
        winners.sort(key=lambda option: option.results.win_seconds or 0)
        finalists = [best, *(option.value for option in winners[:_QUICKEST_RETRIED])]
        attempts = [self.measure(runner, (plan,), FIXED_WINS) for runner, plan in finalists]
        won = [each for each in attempts if each.results.wins > 1]
        return (
            max(attempts, key=lambda each: each.results.win_rate),
            min(won, key=lambda each: each.results.win_seconds or 0, default=None),
        )

    def together(self, level: int) -> tuple[Attempt, list[str]]:
        members = party_of(self.catalog.base, level).members
        runner, idle = self.runner(team(*members)), []
        whole = self.attend_enough(runner, PARTY_WINS)
        for place, member in enumerate(members):
            if isinstance(member, CharacterSpec) and runner.attacked[place] < OFTEN * runner.fights:
                others = self.runner(team(*members[:place], *members[place + 1 :]))
                if not whole.results.wins_more_than(self.attend(others, (0, 1), _BRIEF).results):
                    idle.append(member.calling)
        return whole, idle

    def too_low(self, level: int) -> Attempt:
        """A party that hardly hurts the boss when it goes all out is not worth a search."""
        attempts = []
        for leaning in ("", "offense"):
            runner = self.runner(party_of(self.catalog.base, level, leaning))
            plans = (Plan(100, attentive=True),) * PARTY_SIZE
            results = runner.fight(self.sizes.per_play // 10 + 1, plans)
            has_hope = results.foe_health_lost_sum > _SOME_HOPE * results.fights
            hopeless = Attempt(runner.matchup.party, plans, results)
            attempts.append(self.attend(runner, TOO_LOW_WINS, 4) if has_hope else hopeless)
        return max(attempts, key=lambda attempt: attempt.results.win_rate)


def examine_boss(
    catalog: Catalog, usual: FightRunner, level: int, sizes: SampleSizes
) -> BossReport:
    """Given the runner of its usual fight."""
    examiner, base, lair = _Examiner(catalog, usual, sizes), catalog.base, usual.matchup.foes
    alone: dict[str, Attempt] = {}
    for calling in base.callings:
        runner = examiner.runner(team(reference(base, level, calling)))
        attend = examiner.attend_enough if alone else examiner.attend
        alone[calling] = attend(runner, ANY_CALLING_WINS if alone else FIRST_CALLING_WINS)
    too_low = examiner.too_low(level - LEVELS_TOO_LOW) if level > LEVELS_TOO_LOW else None
    return BossReport(lair, *examiner.fixed(level), alone, *examiner.together(level), too_low)
