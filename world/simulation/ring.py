"""A world of two rooms, in which the same fight is fought over and over by the game's own code.

The sides take turns to strike first. A fight ends when a side falls or flees, or in stalemate.
"""

from dataclasses import replace
from typing import NamedTuple

from combat.dice import Dice, Span
from content.catalog import Catalog, zone_of
from content.defaults import CreatureType, creature_type
from content.schema import zone
from content.schema.base import Base
from content.schema.values import TICKS_PER_SECOND
from world.clock import advance, run_next
from world.creatures.spawns import make_creature, open_room
from world.entities import Actor, Character
from world.facts import Fact, Scene
from world.fighting.engaging import engage, withdraw
from world.fighting.facts import Fell, Swung
from world.fighting.health import restore
from world.fighting.turns import take_turn_if_ready
from world.places.presence import enter, leave
from world.simulation.contenders import Contender, Specimen, make_reference
from world.simulation.results import Results
from world.startup import start_world
from world.stories.resets import reset

LONGEST_FIGHT = 5 * 60 * TICKS_PER_SECOND
"""A fight that is still going by then counts as stalled."""
_BETWEEN_FIGHTS = 60 * 60 * TICKS_PER_SECOND

_RING, _OUTSIDE = "ring/floor", "ring/outside"
_ROOMS = {
    _RING: zone.Room(name="The Ring", exits={"north": _OUTSIDE}),
    _OUTSIDE: zone.Room(name="Outside"),
}


class Bout(NamedTuple):
    """A pairing. A stated aggression or aim replaces the challenger's own, tactics and all."""

    challenger: Contender
    foe: Contender
    aggression: int | None = None
    aim: str | None = None
    allies: tuple[Contender, ...] = ()


def _unrewarding(side: Specimen, base: Base) -> CreatureType:
    """So that no win changes the winner."""
    bare = side.definition.model_copy(update={"experience": 0, "coins": Span(0, 0), "loot": ()})
    return creature_type(side.id, bare, base)


def _ring_catalog(catalog: Catalog, bout: Bout) -> Catalog:
    """The ring has the rules of the foe's zone, or else of the challenger's, or of the world."""
    homes = (zone_of(side.id) for side in (bout.foe, bout.challenger) if isinstance(side, Specimen))
    headings = (catalog.zones[home] for home in homes if home in catalog.zones)
    return replace(
        catalog,
        heading=catalog.heading.model_copy(update={"recall": _OUTSIDE}),
        zones={zone_of(_RING): next(headings, zone.ZoneHeading())},
        rooms=_ROOMS,
        spawns={},
        quests={},
    )


class Ring:
    def __init__(self, catalog: Catalog, bout: Bout, dice: Dice) -> None:
        self.results = Results()
        self.world = world = start_world(_ring_catalog(catalog, bout), dice)
        world.listeners.append(self._hear)
        self.room = open_room(world, _RING)
        self.bout = bout
        self._entrants = [
            _unrewarding(side, world.base)
            if isinstance(side, Specimen)
            else make_reference(world, side)
            for side in (bout.foe, bout.challenger, *bout.allies)
        ]
        self._fallen: list[Actor] = []

    def take_places(self) -> list[Actor]:
        """The foe, the challenger and its allies, all whole. Creatures are rolled afresh."""
        world, bout = self.world, self.bout
        actors: list[Actor] = [
            entrant if isinstance(entrant, Character) else make_creature(world, entrant)
            for entrant in self._entrants
        ]
        self._foe, challenger = actors[:2]
        if bout.aggression is not None:
            challenger.aggression = bout.aggression
            _drop_tactics(challenger, "aggression")
        if bout.aim is not None:
            challenger.aim = bout.aim
            _drop_tactics(challenger, "aim")
        for actor in actors:
            if not world.is_present(actor):
                enter(world, actor, self.room, "teleport")
        return actors

    def fight(self, times: int) -> Results:
        """Returns the results of all this ring's fights so far."""
        world = self.world
        for _ in range(times):
            foe, *party = actors = self.take_places()
            start = world.tick
            self._fight_it_out(foe, party)
            self._record(foe, party, world.tick - start)
            self._clear(actors)
        return self.results

    def _fight_it_out(self, foe: Actor, party: list[Actor]) -> None:
        world = self.world
        first, second = (foe, party[0]) if self.results.fights % 2 else (party[0], foe)
        engage(world, first, second)
        for ally in party[1:]:
            engage(world, ally, foe)
        take_turn_if_ready(world, first)
        world.publish()
        end, next_tick = world.tick + LONGEST_FIGHT, world.timers.next_tick
        while foe.target and (due := next_tick()) is not None and due <= end:
            world.tick = due
            run_next(world)

    def _hear(self, fact: Fact, scene: Scene) -> None:
        if type(fact) is Swung:
            if fact.actor is self._foe:
                self.results.foe_swings += 1
            else:
                self.results.swings += 1
                self.results.hits += fact.outcome.landed
        elif type(fact) is Fell:
            self._fallen.append(fact.actor)

    def _record(self, foe: Actor, party: list[Actor], ticks: int) -> None:
        results, fallen = self.results, self._fallen
        if foe in fallen:
            results.wins += 1
        elif len(fallen) == len(party):
            results.losses += 1
        elif foe.room is not self.room:
            results.foe_fled += 1
        elif all(actor.room is not self.room for actor in party):
            results.fled += 1
        else:
            results.stalled += 1
        left = sum([actor.health / actor.max_health for actor in party if actor not in fallen])
        lost = 1 - left / len(party)
        results.ticks += ticks
        results.health_lost_sum += lost
        results.health_lost_squares += lost * lost

    def _clear(self, actors: list[Actor]) -> None:
        """Characters are costly to make, so they are healed and wait out their timers."""
        world = self.world
        self._fallen.clear()
        for owner_id in list(world.reactors):
            reset(world, owner_id)
        for actor in actors:
            if isinstance(actor, Character):
                withdraw(world, actor)
                actor.flags = actor.marks = {}
                restore(world, actor)
            elif world.is_present(actor):
                leave(world, actor, "teleport")
        advance(world, _BETWEEN_FIGHTS)
        for actor in actors:
            if isinstance(actor, Character) and actor.room is not self.room:
                leave(world, actor, "teleport")


def _drop_tactics(actor: Actor, action: str) -> None:
    actor.tactics = tuple([tactic for tactic in actor.tactics if tactic.action != action])
