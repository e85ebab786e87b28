"""The small world that a runner's fights take place in, and its return to how it began."""

from dataclasses import replace
from typing import NamedTuple

from combat.dice import Dice, Span
from content.catalog.catalog import Catalog, zone_of
from content.catalog.defaults import CreatureType, creature_type
from content.schema import rooms, zone
from content.schema.values import TICKS_PER_SECOND
from world.characters.groups import invite
from world.fight_state.effects import end_effect
from world.fight_state.targeting import leave_fight
from world.items.inventory import pack_of
from world.items.placement import destroy_item, make_item
from world.model.entities import Actor, Character, Spawner
from world.model.timers import Timers
from world.model.world import StoryState, World
from world.places.presence import enter, leave
from world.places.spawns import make_creature, open_room
from world.runtime.startup import start_world
from world.simulation.runner.characters import make_reference
from world.simulation.runner.teams import Contender, CreatureSpec, Team

_BETWEEN_FIGHTS = 60 * 60 * TICKS_PER_SECOND
_RING, _OUTSIDE = "ring/floor", "ring/outside"


class Matchup(NamedTuple):
    party: Team
    foes: Team


def _sandbox_catalog(catalog: Catalog, matchup: Matchup) -> Catalog:
    """The runner has the rules of the foes' zone, or else of the party's, or of the world."""
    party, foes = matchup
    creatures = (one.id for one in (*foes.members, *party.members) if isinstance(one, CreatureSpec))
    headings = (catalog.zones.get(zone_of(home)) for home in (foes.room, *creatures))
    heading = next(filter(None, headings), zone.ZoneHeading())
    is_duel = all(
        any(not isinstance(one, CreatureSpec) for one in side.members) for side in matchup
    )
    floor = rooms.RoomDef(name="The Ring", exits={"north": _OUTSIDE}, arena=is_duel)
    if foes.room:
        floor = floor.model_copy(update={"reactions": catalog.rooms[foes.room].reactions})
    return replace(
        catalog,
        heading=catalog.heading.model_copy(update={"recall": _OUTSIDE}),
        zones={zone_of(_RING): zone.ZoneHeading(rules=heading.rules)},
        rooms={_RING: floor, _OUTSIDE: rooms.RoomDef(name="Outside")},
        spawns={},
        quests={},
    )


class _Stock(NamedTuple):
    """What a creature is made from for each fight."""

    kind: CreatureType
    spawn: zone.Spawn | None


class SandboxWorld:
    def __init__(self, catalog: Catalog, matchup: Matchup, dice: Dice) -> None:
        spawned = (spawn.item for spawn in catalog.spawns.get(matchup.foes.room, ()) if spawn.item)
        furniture = [item for item in spawned if catalog.items[item].reactions]
        creatures = (
            one for side in matchup for one in side.members if isinstance(one, CreatureSpec)
        )
        reacting = [one.definition.reactions for one in creatures]
        catalog = _sandbox_catalog(catalog, matchup)
        self._has_reactions = any((*reacting, catalog.rooms[_RING].reactions, furniture))
        # With no reactions, stories would hear every swing and have nothing to do.
        self.world = world = (start_world if self._has_reactions else World)(catalog, dice)
        self.room = open_room(world, _RING)
        self._entrants = [[self._entrant(one) for one in side.members] for side in matchup]
        self._characters = {
            one: (one.aggression, one.tactics, [item.type for item in pack_of(one)])
            for side in self._entrants
            for one in side
            if isinstance(one, Character)
        }
        self._form_groups()
        for item in furniture:
            make_item(world, item, self.room, "spawn")
        self._furniture = dict(self.room.items)

    def _entrant(self, member: Contender) -> Character | _Stock:
        """A creature pays nothing, so that no win changes the winner, and it stays to be fought."""
        if not isinstance(member, CreatureSpec):
            return make_reference(self.world, member)
        bare = member.definition.model_copy(
            update={"experience": 0, "coins": Span(0, 0), "loot": ()}
        )
        kind = creature_type(member.id, bare, self.world.base)
        kind = replace(kind, wanders=False, leaves_corpse=False)
        potions = [one for one in member.gear if self.world.item_type(one).definition.potion]
        spawn = zone.Spawn.model_construct(room=_RING, gear=tuple(potions), respawn=_BETWEEN_FIGHTS)
        return _Stock(kind, spawn if potions else None)

    def _form_groups(self) -> None:
        for side in self._entrants:
            characters = [one for one in side if isinstance(one, Character)]
            for character in characters:
                character.room = self.room
            for guest in characters[1:]:
                invite(self.world, characters[0], guest)
                invite(self.world, guest, characters[0])

    def fresh_sides(self) -> list[list[Actor]]:
        """The party and the foes, all whole and in the runner. Creatures are rolled afresh."""
        world = self.world
        self._clear()
        sides = [[self._made(one) for one in side] for side in self._entrants]
        for actor in (*sides[1], *sides[0]):
            if actor.id not in world.actors:
                enter(world, actor, self.room, "teleport")
        return sides

    def _made(self, entrant: Character | _Stock) -> Actor:
        if isinstance(entrant, Character):
            return entrant
        creature = make_creature(self.world, entrant.kind)
        if entrant.spawn:
            creature.spawner = Spawner(0, entrant.spawn, self.room, {creature.id: creature})
        return creature

    def _clear(self) -> None:
        world = self.world
        for actor in list(world.actors.values()):
            # A character walks in again only if something may react to that.
            if self._has_reactions or actor.room is not self.room or actor not in self._characters:
                leave(world, actor, "teleport")
        for character in self._characters:
            self._restore(character)
        world.events.discard_pending()
        world.stories = StoryState()
        world.places.decaying.clear()
        world.ledger.moved_items.clear()
        world.timers, self.room.items = Timers(), dict(self._furniture)
        world.tick += _BETWEEN_FIGHTS

    def _restore(self, character: Character) -> None:
        """Characters are costly to make, so they are put back as they were."""
        world = self.world
        leave_fight(world, character)
        for effect_id in list(character.effects):
            end_effect(world, character, effect_id, quietly=True)
        character.aggression, character.tactics, kit = self._characters[character]
        if [item.type for item in pack_of(character)] != kit:
            for item in pack_of(character):
                destroy_item(world, item, "simulation")
            for kind in kit:
                make_item(world, kind.id, character, "simulation")
        character.aim, character.intent = "", None
        character.progress.flags = character.progress.marks = character.readiness.cooldowns = {}
        character.health, character.essence = (
            character.stats.max_health,
            character.stats.max_essence,
        )
