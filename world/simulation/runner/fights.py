"""The same fight, fought over and over by the game's own code.

The sides take turns to strike first. A fight ends when a side has fallen or fled, or in stalemate.
"""

from collections.abc import Callable, Sequence

from combat.dice import Dice
from content.catalog.catalog import Catalog
from content.schema.values import TICKS_PER_SECOND
from world.fight_state.targeting import engage
from world.fighting.turns import take_turn_if_ready
from world.model.entities import Actor, Creature
from world.model.facts import Fact, Scene
from world.model.facts.fighting import Disengaged, Fell, Swung, WoundUp
from world.model.facts.places import Left
from world.places.presence import leave
from world.runtime.clock import run_next
from world.simulation.runner.plans import Plan
from world.simulation.runner.reaction_delay import ReactionDelay
from world.simulation.runner.results import Ending, Fight, Results
from world.simulation.runner.sandbox import Matchup, SandboxWorld

LONGEST_FIGHT = 5 * 60 * TICKS_PER_SECOND
"""A fight that is still going by then counts as stalled."""


Watch = Callable[[], None]
"""Called before each fight, so that whoever waits for the work can stop it by raising."""


def unwatched() -> None:
    pass


class FightRunner:
    def __init__(
        self, catalog: Catalog, matchup: Matchup, dice: Dice, watch: Watch = unwatched
    ) -> None:
        self.watch = watch
        self._sandbox = SandboxWorld(catalog, matchup, dice)
        self.world, self.room = self._sandbox.world, self._sandbox.room
        self.world.events.listen([Swung], self._count)
        self.world.events.listen([Disengaged, WoundUp, Fell, Left], self._hear)
        self.matchup, self.fights = matchup, 0
        self.attacked = [0] * len(matchup.party.members)
        """By place in the party, the fights in which it was swung at or had a wind-up to fear."""
        self._attention = ReactionDelay(self.world)

    def take_places(self, plans: Sequence[Plan] = ()) -> None:
        """The plans are the party's."""
        self.party, self.foes = self._sandbox.fresh_sides()
        for member, plan in zip(self.party, plans, strict=False):
            if plan.aggression is not None:
                member.aggression = plan.aggression
            if plan.aim is not None:
                member.aim = plan.aim
            member.tactics = plan.tactics_given(member.tactics)
        self._attention.begin(self.party, plans)
        self._fallen: set[Actor] = set()
        self._targeted: set[Actor] = set()
        self._rolls: list[int] = []
        self._foe_rolls: list[int] = []
        self._hits = 0
        self._is_lull = self._has_parted = False

    def fight(self, times: int, plans: Sequence[Plan] = ()) -> Results:
        results = Results()
        for _ in range(times):
            results.add(self.fight_once(plans))
        return results

    def fight_until_clear(
        self, plans: Sequence[Plan], band: tuple[float, float], least: int, most: int
    ) -> Results:
        """The fights are doubled while the win rate is too near an end of its band to call."""
        results, ends = self.fight(least, plans), [end for end in band if 0 < end < 1]
        while 2 * results.fights <= most and any(
            abs(results.win_rate - end) <= results.win_margin for end in ends
        ):
            results += self.fight(results.fights, plans)
        return results

    def fight_once(self, plans: Sequence[Plan] = ()) -> Fight:
        world = self.world
        self.watch()
        self.take_places(plans)
        start, leaders = world.tick, (self.party[0], self.foes[0])
        first, second = reversed(leaders) if self.fights % 2 else leaders
        self.fights += 1
        engage(world, first, second)
        if len(self.room.occupants) > 2:
            self._close_ranks()
        take_turn_if_ready(world, first)
        world.publish()
        self._fight_it_out(start + LONGEST_FIGHT)
        return self._record(world.tick - start)

    def _fight_it_out(self, end: int) -> None:
        world, unread = self.world, self._attention.unread
        while not (self._is_lull and self._is_over()):
            if not unread or unread[0][0] > end:
                if not run_next(world, end):
                    return
            elif not run_next(world, unread[0][0] - 1):
                self._attention.read_next()

    def _is_over(self) -> bool:
        """Asked only when someone has stopped fighting. A stalemate is not taken up again."""
        while self._has_parted:
            self._has_parted = False
            for actor in self._fallen:
                if actor.id in self.room.occupants:  # The loser of a duel is left standing.
                    leave(self.world, actor, "teleport")
            self._close_ranks()
            self.world.publish()
        self._is_lull = False
        return not any(member.combat.target for member in self.party)

    def _standing(self) -> tuple[list[Actor], list[Actor]]:
        """The party and the foes, summoned ones too, that are still in the runner."""
        present, party = self.room.occupants, self.party
        foes = [one for one in present.values() if one not in party and not _is_bystander(one)]
        return [member for member in party if member.id in present], foes

    def _close_ranks(self) -> None:
        """Whoever is idle takes on the leader of what is left of the other side."""
        party, foes = self._standing()
        if not (party and foes):
            return
        for member in party:
            if not member.combat.target:
                engage(self.world, member, party[0].combat.target or foes[0])
        for foe in () if self.matchup.foes.room else self.foes:
            if not foe.combat.target and foe in foes:
                engage(self.world, foe, party[0])

    def _count(self, swung: Swung, scene: Scene) -> None:
        if swung.actor in self.party:
            self._rolls.append(swung.outcome.steps.roll)
            self._hits += swung.outcome.landed
        else:
            self._foe_rolls.append(swung.outcome.steps.roll)
            self._targeted.add(swung.target)

    def _hear(self, fact: Fact, scene: Scene) -> None:
        if type(fact) is Disengaged:
            self._is_lull = True
        elif type(fact) is WoundUp:
            self._targeted.update(fact.windup.targets)
        else:
            self._has_parted = True
            if type(fact) is Fell:
                self._fallen.add(fact.actor)

    def _ending(self, party: list[Actor], foes: list[Actor]) -> Ending:
        """Given who is still standing."""
        if not foes and self._fallen.issuperset(self.foes):
            return "wins"
        if self._fallen.issuperset(self.party):
            return "losses"
        return "foe_fled" if not foes else "stalled" if party else "fled"

    def _health_lost(self) -> float:
        left = [one.health / one.stats.max_health for one in self.party if one not in self._fallen]
        return 1 - sum(left) / len(self.party)

    def _foe_health_lost(self, standing: list[Actor]) -> float:
        """Of all their health together, with that of those who were summoned."""
        foes = {*self.foes, *standing, *self._fallen.difference(self.party)}
        left = sum(foe.health for foe in foes - self._fallen)
        return 1 - left / sum(foe.stats.max_health for foe in foes)

    def _record(self, ticks: int) -> Fight:
        rolls, foe_rolls = self._rolls, self._foe_rolls
        for place, member in enumerate(self.party):
            self.attacked[place] += member in self._targeted
        party, foes = self._standing()
        ending = self._ending(party, foes)
        average = self.room.rules.average_roll
        return Fight(
            ending,
            ticks,
            self._health_lost(),
            1 if ending == "wins" else self._foe_health_lost(foes),
            len(rolls),
            self._hits,
            len(foe_rolls),
            sum(rolls) - average * len(rolls),
            sum(foe_rolls) - average * len(foe_rolls),
        )


def _is_bystander(actor: Actor) -> bool:
    """Summoned, but not to fight."""
    return isinstance(actor, Creature) and actor.summoned > 0 and actor.type.protected
