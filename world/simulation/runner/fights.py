"""One simulated fight, by the game's own code.

The party strikes first on even seeds, and the foes on odd ones. A fight ends when a side has fallen
or fled, or in a stalemate.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from combat.dice import Dice
from content.schema.values import TICKS_PER_SECOND
from world.fight_state.engagement import engage
from world.fighting.spells import resolve_spell
from world.fighting.turns import take_turn_if_ready
from world.model.entities import Actor, Casting, Creature
from world.model.facts import Fact, Scene
from world.model.facts.fighting import Disengaged, Fell, Swung, WoundUp
from world.model.facts.places import Left
from world.model.world import World
from world.places.presence import leave
from world.rules.meters import unaffordable
from world.simulation.players.perception import ScreenReading
from world.simulation.runner.results import Ending, FightResult
from world.simulation.setup.arena import Arena
from world.simulation.setup.matchups import Matchup
from world.simulation.setup.options import NO_OPTIONS
from world.simulation.setup.plays import PartyPlay, Play
from world.simulation.setup.resolving import resolve_play
from world.simulation.setup.sandbox import SandboxWorld, Side
from world.simulation.setup.teams import Team

LONGEST_FIGHT = 5 * 60 * TICKS_PER_SECOND
"""A fight that is still going by then counts as stalled."""


def run_fights(
    matchup: Matchup, party: PartyPlay, seeds: Iterable[int], counts_luck: bool = False
) -> list[FightResult]:
    """Fight once for each seed. A result depends on nothing but the arguments and its own seed.

    Counting luck takes the exact odds of every swing, which only a comparison of plays repays.
    """
    runner = _shared_runner(matchup.arena, fighters_of(party), matchup.foes)
    return [runner.fight(party, seed, counts_luck) for seed in seeds]


def fighters_of(plays: PartyPlay) -> Side:
    return tuple(play.fighter for play in plays)


def foes_play(arena: Arena, foes: Team) -> PartyPlay:
    return tuple(resolve_play(arena, member, "fixed", NO_OPTIONS) for member in foes.members)


def adopt_play(actor: Actor, play: Play) -> None:
    """Give a fighter the settings and the tactics of its play."""
    if play.aggression is not None:
        actor.aggression = play.aggression
    if play.aim is not None:
        actor.aim = play.aim
    actor.tactics = play.tactics


@dataclass(slots=True)
class SwingCount:
    """The swings of one side in one fight."""

    swings: int = 0
    hits: int = 0
    luck: float = 0


class FightRunner:
    """Runs fights between the same fighters, in one sandbox that is reset for each."""

    def __init__(self, arena: Arena, party: Side, foes: Team) -> None:
        self._foes_play = foes_play(arena, foes)
        self._foes_join_in = not foes.room
        sides = party, fighters_of(self._foes_play)
        self._dice = Dice(0)
        self._reading = ScreenReading(arena, sides[1])
        self.sandbox = SandboxWorld(arena, sides, self._dice, self.add_listeners)

    def add_listeners(self, world: World) -> None:
        world.events.listen([Swung], self._count_swing)
        world.events.listen([Disengaged], self._note_stop)
        world.events.listen([WoundUp], self._note_windup)
        world.events.listen([Fell, Left], self._note_departure)

    def fight(self, plays: PartyPlay, seed: int, counts_luck: bool = False) -> FightResult:
        self._counts_luck = counts_luck
        self._take_places(plays, seed)
        world, start = self.world, self.world.tick
        first, second = self.party[0], self.foes[0]
        if seed % 2:
            first, second = second, first
        engage(world, first, second)
        if len(self.room.occupants) > 2:
            self._engage_the_idle()
        take_turn_if_ready(world, first)
        world.publish()
        self._run_until_over(start + LONGEST_FIGHT)
        return self._result(world.tick - start)

    def _take_places(self, plays: PartyPlay, seed: int) -> None:
        self._dice.seed(seed)
        self.party, self.foes = self.sandbox.fresh_sides()
        self.world, self.room = self.sandbox.world, self.sandbox.room
        self._fallen: list[Actor] = []
        self._targeted: set[Actor] = set()
        self._own, self._foes = SwingCount(), SwingCount()
        self._someone_stopped = self._someone_left = False
        for foe, play in zip(self.foes, self._foes_play, strict=True):
            adopt_play(foe, play)
        for member, play in zip(self.party, plays, strict=True):
            adopt_play(member, play)
            if play.prepared:
                self._prepare(member, play.prepared)
        self._reading.begin(self.world, self.party, self.foes, plays, seed)

    def _prepare(self, caster: Actor, spells: Iterable[str]) -> None:
        """Cast each spell once, at its usual cost and chance. They do not count as swings."""
        for spell in spells:
            if not unaffordable(caster, self.world.base.spells[spell].cost):
                resolve_spell(self.world, caster, Casting(spell, caster))
        self.world.publish()
        self._own = SwingCount()

    def _run_until_over(self, last_tick: int) -> None:
        world, run_next = self.world, self._reading.run_next
        while not (self._someone_stopped and self._is_over()):
            if not run_next(world, last_tick):
                return

    def _is_over(self) -> bool:
        """Set those who are left on each other, and tell whether the party has stopped fighting."""
        while self._someone_left:
            self._someone_left = False
            for actor in self._fallen:
                if actor.id in self.room.occupants:  # The loser of a duel is left standing.
                    leave(self.world, actor, "teleport")
            self._engage_the_idle()
            self.world.publish()
        self._someone_stopped = False
        return not any(member.combat.target for member in self.party)

    def _standing(self) -> tuple[list[Actor], list[Actor]]:
        """Return the members and the foes, summoned ones too, that are still in the room."""
        present, party = self.room.occupants, self.party
        foes = [one for one in present.values() if one not in party and not _is_bystander(one)]
        return [member for member in party if member.id in present], foes

    def _engage_the_idle(self) -> None:
        """Set whoever has no target on the leader of what is left of the other side."""
        party, foes = self._standing()
        if not (party and foes):
            return
        for member in party:
            if not member.combat.target:
                engage(self.world, member, party[0].combat.target or foes[0])
        if self._foes_join_in:
            for foe in self.foes:
                if not foe.combat.target and foe in foes:
                    engage(self.world, foe, party[0])

    def _count_swing(self, swung: Swung, scene: Scene) -> None:
        outcome, count = swung.outcome, self._own
        if swung.actor not in self.party:
            count = self._foes
            self._targeted.add(swung.target)
        count.swings += 1
        count.hits += outcome.landed
        if self._counts_luck and outcome.prospect:
            count.luck += outcome.amount - float(outcome.prospect.expected_damage())

    def _note_stop(self, fact: Disengaged, scene: Scene) -> None:
        self._someone_stopped = True

    def _note_windup(self, fact: WoundUp, scene: Scene) -> None:
        self._targeted.update(fact.windup.targets)

    def _note_departure(self, fact: Fact, scene: Scene) -> None:
        self._someone_left = True
        if isinstance(fact, Fell):
            self._fallen.append(fact.actor)

    def _ending(self, party: list[Actor], foes: list[Actor]) -> Ending:
        """Tell how the fight ended, from those who are still standing."""
        fallen = set(self._fallen)
        if not foes and fallen.issuperset(self.foes):
            return "wins"
        if fallen.issuperset(self.party):
            return "losses"
        if not foes:
            return "foe_fled"
        return "stalled" if party else "fled"

    def _foe_health_lost(self, standing: list[Actor]) -> float:
        """Return the share lost of all the foes' health together, that of summoned ones too."""
        foes = {*self.foes, *standing, *self._fallen}.difference(self.party)
        left = sum([foe.health for foe in foes.difference(self._fallen)])
        return 1 - left / sum([foe.stats.max_health for foe in foes])

    def _result(self, ticks: int) -> FightResult:
        party, foes = self._standing()
        ending = self._ending(party, foes)
        health_left = [
            one.health / one.stats.max_health for one in self.party if one not in self._fallen
        ]
        return FightResult(
            ending=ending,
            ticks=ticks,
            health_lost=1 - sum(health_left) / len(self.party),
            foe_health_lost=1 if ending == "wins" else self._foe_health_lost(foes),
            swings=self._own.swings,
            hits=self._own.hits,
            foe_swings=self._foes.swings,
            luck=self._own.luck,
            foe_luck=self._foes.luck,
            attacked=tuple([member in self._targeted for member in self.party]),
            turn_aggressions=tuple(self._reading.turn_aggressions),
        )


_shared_runner = lru_cache(maxsize=64)(FightRunner)


def _is_bystander(actor: Actor) -> bool:
    """True for a creature that was summoned, but not to fight."""
    return isinstance(actor, Creature) and actor.summoned > 0 and actor.type.protected
