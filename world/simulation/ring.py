"""A world of two rooms, in which the same fight is fought over and over by the game's own code.

The sides take turns to strike first. A fight ends when a side has fallen or fled, or in stalemate.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple

from combat.dice import Dice, Span
from content.catalog import Catalog, zone_of
from content.defaults import CreatureType, creature_type
from content.schema import zone
from content.schema.values import TICKS_PER_SECOND
from world.characters.groups import invite
from world.clock import run_next
from world.creatures.spawns import make_creature, open_room
from world.entities import Actor, Character, Creature, Spawner
from world.facts import Fact, Scene
from world.fighting.effects import end_effect
from world.fighting.engaging import engage, withdraw
from world.fighting.facts import Disengaged, Fell, Swung, WoundUp
from world.fighting.turns import take_turn_if_ready
from world.items.placement import destroy_item, make_item
from world.places.facts import Left
from world.places.presence import enter, leave
from world.simulation.attention import Attention
from world.simulation.contenders import Contender, Specimen, Team
from world.simulation.plans import Plan
from world.simulation.references import make_reference
from world.simulation.results import Ending, Fight, Results
from world.startup import start_world
from world.timers import Timers

LONGEST_FIGHT = 5 * 60 * TICKS_PER_SECOND
"""A fight that is still going by then counts as stalled."""
_BETWEEN_FIGHTS = 60 * 60 * TICKS_PER_SECOND

_RING, _OUTSIDE = "ring/floor", "ring/outside"
_TARGET, _LANDED, _ROLL = map(attrgetter, ("target", "outcome.landed", "outcome.steps.roll"))


class Bout(NamedTuple):
    party: Team
    foes: Team


def _ring_catalog(catalog: Catalog, bout: Bout) -> Catalog:
    """The ring has the rules of the foes' zone, or else of the party's, or of the world."""
    party, foes = bout
    creatures = (one.id for one in (*foes.members, *party.members) if isinstance(one, Specimen))
    headings = (catalog.zones.get(zone_of(home)) for home in (foes.room, *creatures))
    heading = next(filter(None, headings), zone.ZoneHeading())
    is_duel = all(any(not isinstance(one, Specimen) for one in side.members) for side in bout)
    floor = zone.Room(name="The Ring", exits={"north": _OUTSIDE}, arena=is_duel)
    if foes.room:
        floor = floor.model_copy(update={"reactions": catalog.rooms[foes.room].reactions})
    return replace(
        catalog,
        heading=catalog.heading.model_copy(update={"recall": _OUTSIDE}),
        zones={zone_of(_RING): zone.ZoneHeading(rules=heading.rules)},
        rooms={_RING: floor, _OUTSIDE: zone.Room(name="Outside")},
        spawns={},
        quests={},
    )


class _Stock(NamedTuple):
    """What a creature is made from for each fight."""

    kind: CreatureType
    spawn: zone.Spawn | None


class Ring:
    def __init__(self, catalog: Catalog, bout: Bout, dice: Dice) -> None:
        self.world = world = start_world(_ring_catalog(catalog, bout), dice)
        world.listeners.append(self._hear)
        self.room = open_room(world, _RING)
        self.bout, self.fights = bout, 0
        self.attacked: Counter[int] = Counter()
        """By place in the party, the fights in which it was swung at or had a wind-up to fear."""
        self.party: list[Actor] = []
        self.foes: list[Actor] = []
        self._entrants = [[self._entrant(one) for one in side.members] for side in bout]
        self._characters = {
            one: (one.aggression, one.tactics, frozenset(one.items))
            for side in self._entrants
            for one in side
            if isinstance(one, Character)
        }
        self._attention = Attention(world)
        self._fallen: set[Actor] = set()
        self._targeted: set[Actor] = set()
        self._swings: list[Swung] = []
        self._foe_swings: list[Swung] = []
        self._is_lull = self._has_parted = False
        self._furnish(catalog)

    def _entrant(self, member: Contender) -> Character | _Stock:
        """A creature pays nothing, so that no win changes the winner, and it stays to be fought."""
        if not isinstance(member, Specimen):
            return make_reference(self.world, member)
        bare = member.definition.model_copy(
            update={"experience": 0, "coins": Span(0, 0), "loot": ()}
        )
        kind = replace(creature_type(member.id, bare, self.world.base), wanders=False)
        potions = [one for one in member.gear if self.world.item_type(one).definition.potion]
        spawn = zone.Spawn.model_construct(room=_RING, gear=tuple(potions), respawn=_BETWEEN_FIGHTS)
        return _Stock(kind, spawn if potions else None)

    def _furnish(self, catalog: Catalog) -> None:
        world = self.world
        for spawn in catalog.spawns.get(self.bout.foes.room, ()):
            if spawn.item and catalog.items[spawn.item].reactions:
                make_item(world, spawn.item, self.room, "spawn")
        self._furniture = dict(self.room.items)
        for side in self._entrants:
            characters = [one for one in side if isinstance(one, Character)]
            for character in characters:
                character.room = self.room
            for guest in characters[1:]:
                invite(world, characters[0], guest)
                invite(world, guest, characters[0])

    def _made(self, entrant: Character | _Stock) -> Actor:
        if isinstance(entrant, Character):
            entrant.aggression, entrant.tactics, _ = self._characters[entrant]
            entrant.aim = ""
            return entrant
        creature = make_creature(self.world, entrant.kind)
        if entrant.spawn:
            creature.spawner = Spawner(0, entrant.spawn, self.room, {creature.id: creature})
        return creature

    def take_places(self, plans: Sequence[Plan] = ()) -> None:
        """Everyone is whole, and creatures are rolled afresh. The plans are the party's."""
        world = self.world
        self._clear()
        self.party, self.foes = [[self._made(one) for one in side] for side in self._entrants]
        for member, plan in zip(self.party, plans, strict=False):
            if plan.aggression is not None:
                member.aggression = plan.aggression
            if plan.aim is not None:
                member.aim = plan.aim
            member.tactics = plan.tactics_given(member.tactics)
        self._attention.begin(self.party, plans)
        for actor in (*self.foes, *self.party):
            enter(world, actor, self.room, "teleport")

    def fight(self, times: int, plans: Sequence[Plan] = ()) -> Results:
        results = Results()
        for _ in range(times):
            results.add(self.fight_once(plans))
        return results

    def fight_once(self, plans: Sequence[Plan] = ()) -> Fight:
        world = self.world
        self.take_places(plans)
        start, leaders = world.tick, (self.party[0], self.foes[0])
        first, second = reversed(leaders) if self.fights % 2 else leaders
        self.fights += 1
        engage(world, first, second)
        self._close_ranks()
        take_turn_if_ready(world, first)
        world.publish()
        self._fight_it_out(start + LONGEST_FIGHT)
        return self._record(world.tick - start)

    def _fight_it_out(self, end: int) -> None:
        world, next_tick, unread = self.world, self.world.timers.next_tick, self._attention.unread
        while not (self._is_lull and self._is_over()):
            due = next_tick() or end + 1
            if unread and unread[0][0] <= due:
                self._attention.read_next()
            elif due <= end:
                world.tick = due
                run_next(world)
            else:
                return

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
        return not any(member.target for member in self.party)

    def _standing(self) -> tuple[list[Actor], list[Actor]]:
        """The party and the foes, summoned ones too, that are still in the ring."""
        present, party = self.room.occupants, self.party
        foes = [one for one in present.values() if one not in party and not _is_bystander(one)]
        return [member for member in party if member.id in present], foes

    def _close_ranks(self) -> None:
        """Whoever is idle takes on the leader of what is left of the other side."""
        party, foes = self._standing()
        if not (party and foes):
            return
        for member in party:
            if not member.target:
                engage(self.world, member, party[0].target or foes[0])
        for foe in () if self.bout.foes.room else self.foes:
            if not foe.target and foe in foes:
                engage(self.world, foe, party[0])

    def _hear(self, fact: Fact, scene: Scene) -> None:
        if type(fact) is Swung:
            if fact.actor in self.party:
                self._swings.append(fact)
            else:
                self._foe_swings.append(fact)
                if self._attention.players:
                    self._attention.show_blow(fact)
            return
        if type(fact) is Disengaged:
            self._is_lull = True
        elif type(fact) is Fell:
            self._fallen.add(fact.actor)
            self._has_parted = True
        elif type(fact) is Left:
            self._has_parted = True
        elif type(fact) is WoundUp:
            self._targeted.update(fact.windup.targets)
        if self._attention.players:
            self._attention.show(fact)

    def _ending(self) -> Ending:
        party, foes = self._standing()
        if not foes and self._fallen.issuperset(self.foes):
            return "wins"
        if self._fallen.issuperset(self.party):
            return "losses"
        return "foe_fled" if not foes else "stalled" if party else "fled"

    def _health_lost(self, side: list[Actor]) -> float:
        left = [one.health / one.max_health for one in side if one not in self._fallen]
        return 1 - sum(left) / len(side)

    def _record(self, ticks: int) -> Fight:
        swings, foe_swings = self._swings, self._foe_swings
        self._targeted.update(map(_TARGET, foe_swings))
        for place, member in enumerate(self.party):
            self.attacked[place] += member in self._targeted
        average = self.room.rules.average_roll
        return Fight(
            self._ending(),
            ticks,
            self._health_lost(self.party),
            self._health_lost(self.foes),
            len(swings),
            sum(map(_LANDED, swings)),
            len(foe_swings),
            sum(map(_ROLL, swings)) - average * len(swings),
            sum(map(_ROLL, foe_swings)) - average * len(foe_swings),
        )

    def _clear(self) -> None:
        """Characters are costly to make, so they are put back as they were."""
        world = self.world
        for actor in list(world.actors.values()):
            leave(world, actor, "teleport")
        for character, (_, _, kit) in self._characters.items():
            withdraw(world, character)
            for effect_id in list(character.effects):
                end_effect(world, character, effect_id, quietly=True)
            for item_id in character.items.keys() - kit:
                destroy_item(world, character.items[item_id], "ring")
            character.flags = character.marks = character.cooldowns = {}
            character.health, character.essence = character.max_health, character.max_essence
        world.unheard.clear()
        world.reactors.clear()
        world.decaying.clear()
        world.moved_items.clear()
        world.timers, world.flags, self.room.items = Timers(), {}, dict(self._furniture)
        world.tick += _BETWEEN_FIGHTS
        self._fallen, self._targeted = set(), set()
        self._swings, self._foe_swings = [], []
        self._is_lull = self._has_parted = False


def _is_bystander(actor: Actor) -> bool:
    """Summoned, but not to fight."""
    return isinstance(actor, Creature) and actor.summoned > 0 and actor.type.protected
