"""A boss, measured against the best play that can be found: alone, in a party, and too early."""

from itertools import product
from typing import NamedTuple

from content.catalog import Catalog
from content.schema.base import Base
from world.simulation.contenders import Team, team
from world.simulation.effort import Effort
from world.simulation.experiments import Experiment
from world.simulation.plans import Plan
from world.simulation.references import LEANINGS, Reference, reference
from world.simulation.repertoire import stances
from world.simulation.results import Results
from world.simulation.ring import Ring
from world.simulation.search import best_plans
from world.simulation.venue import Bout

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


class BossFinding(NamedTuple):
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
    def __init__(self, catalog: Catalog, usual: Ring, effort: Effort) -> None:
        self.catalog, self.usual, self.effort = catalog, usual, effort

    def ring(self, party: Team) -> Ring:
        usual = self.usual
        return Ring(self.catalog, Bout(party, usual.bout.foes), usual.world.dice, usual.watch)

    def measure(self, ring: Ring, plans: tuple[Plan, ...], band: Band) -> Attempt:
        fights = self.effort.per_play
        results = ring.fight_until_clear(plans, band, fights // 4 + 1, 2 * fights + 8)
        return Attempt(ring.bout.party, plans, results)

    def attend(self, ring: Ring, band: Band, share: int = 1) -> Attempt:
        """After a search with a share of the usual fights."""
        fights = self.effort.per_search // share
        plans = best_plans(self.catalog, ring.bout, "attentive", fights=fights, watch=ring.watch)
        return self.measure(ring, plans, band)

    def attend_enough(self, ring: Ring, band: Band) -> Attempt:
        """For a band that has no top: a brief search will do if what it finds is surely inside."""
        attempt = self.attend(ring, band, _BRIEF)
        is_inside = attempt.results.win_rate - attempt.results.win_margin >= band[0]
        return attempt if is_inside else self.attend(ring, band)

    def fixed(self, level: int) -> tuple[Attempt, Attempt | None]:
        """The finalists fight afresh, or luck that won them their place would flatter them."""
        base, settings = self.catalog.base, []
        for calling, leaning in product(base.callings, ("", *LEANINGS)):
            ring = self.ring(team(reference(base, level, calling)._replace(variant=leaning)))
            ring.take_places()
            settings += [(ring, plan) for plan in stances(ring, ring.party[0], Plan())]

        experiment = Experiment([settings], lambda drawn: drawn[0][0].fight_once([drawn[0][1]]))
        winners = [*experiment.choices[0]]
        [best] = experiment.narrow(2 * self.effort.per_search)
        winners = [option for option in winners if option.results.wins]
        winners.sort(key=lambda option: option.results.win_seconds or 0)
        finalists = [best, *(option.value for option in winners[:_QUICKEST_RETRIED])]
        attempts = [self.measure(ring, (plan,), FIXED_WINS) for ring, plan in finalists]
        won = [each for each in attempts if each.results.wins > 1]
        return (
            max(attempts, key=lambda each: each.results.win_rate),
            min(won, key=lambda each: each.results.win_seconds or 0, default=None),
        )

    def together(self, level: int) -> tuple[Attempt, list[str]]:
        members = party_of(self.catalog.base, level).members
        ring, idle = self.ring(team(*members)), []
        whole = self.attend_enough(ring, PARTY_WINS)
        for place, member in enumerate(members):
            if isinstance(member, Reference) and ring.attacked[place] < OFTEN * ring.fights:
                others = self.ring(team(*members[:place], *members[place + 1 :]))
                if not whole.results.wins_more_than(self.attend(others, (0, 1), _BRIEF).results):
                    idle.append(member.calling)
        return whole, idle

    def too_low(self, level: int) -> Attempt:
        """A party that hardly hurts the boss when it goes all out is not worth a search."""
        attempts = []
        for leaning in ("", "offense"):
            ring = self.ring(party_of(self.catalog.base, level, leaning))
            plans = (Plan(100, attentive=True),) * PARTY_SIZE
            results = ring.fight(self.effort.per_play // 10 + 1, plans)
            has_hope = results.foe_health_lost_sum > _SOME_HOPE * results.fights
            hopeless = Attempt(ring.bout.party, plans, results)
            attempts.append(self.attend(ring, TOO_LOW_WINS, 4) if has_hope else hopeless)
        return max(attempts, key=lambda attempt: attempt.results.win_rate)


def examine_boss(catalog: Catalog, usual: Ring, level: int, effort: Effort) -> BossFinding:
    """Given the ring of its usual fight."""
    examiner, base, lair = _Examiner(catalog, usual, effort), catalog.base, usual.bout.foes
    alone: dict[str, Attempt] = {}
    for calling in base.callings:
        ring = examiner.ring(team(reference(base, level, calling)))
        attend = examiner.attend_enough if alone else examiner.attend
        alone[calling] = attend(ring, ANY_CALLING_WINS if alone else FIRST_CALLING_WINS)
    too_low = examiner.too_low(level - LEVELS_TOO_LOW) if level > LEVELS_TOO_LOW else None
    return BossFinding(lair, *examiner.fixed(level), alone, *examiner.together(level), too_low)
