"""The live world that simulated fights take place in, and its reset between two of them."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from combat.dice import Dice, Span
from content.catalog.defaults import CreatureType, creature_type
from content.schema.values import TICKS_PER_SECOND
from content.schema.zone import Spawn
from world.characters.groups import invite
from world.fight_state.engagement import leave_fight
from world.items.placement import make_item
from world.model.entities import Actor, Character, CombatState, Creature, Readiness, Spawner
from world.model.timers import Timers
from world.model.world import World
from world.places.character_snapshot import capture_character, restore_character
from world.places.presence import enter, leave
from world.places.spawns import make_creature, open_room
from world.plugins.stored import schedule_plugin_timers
from world.rules.meters import schedule_meters
from world.runtime.startup import start_world
from world.simulation.setup.arena import FLOOR, Arena
from world.simulation.setup.characters import build_character
from world.simulation.setup.plays import CharacterBuild, CreatureSpec

FIRST_TICK = 60 * 60 * TICKS_PER_SECOND
"""Every fight starts at this tick, long after whatever a fighter might be waiting for."""
_CAUSE = "simulation"

Side = tuple[CharacterBuild | CreatureSpec, ...]


class MiddlingDice(Dice):
    """Dice that give the middle of every range, to make a typical creature."""

    def within(self, span: Span) -> int:
        return (span.low + span.high) // 2


class SandboxWorld:
    """Characters are slow to make, so they are made once and restored. Creatures are made anew."""

    def __init__(
        self,
        arena: Arena,
        sides: tuple[Side, Side],
        dice: Dice,
        add_listeners: Callable[[World], None] | None = None,
    ) -> None:
        self._arena, self._add_listeners = arena, add_listeners
        self._has_reactions = _has_reactions(arena)
        self._open_world(dice, last_id=0)
        self._sides = [[self._entrant(fighter) for fighter in side] for side in sides]
        self._snapshots = {}
        for side in self._sides:
            characters = [entrant for entrant in side if isinstance(entrant, Character)]
            for place, character in enumerate(characters):
                if any(character.name == other.name for other in characters[:place]):
                    character.name += str(place + 1)  # A boss counts its foes by their names.
                character.room = self.room
                self._snapshots[character] = capture_character(self.world, character)
            for guest in characters[1:]:
                invite(self.world, characters[0], guest)
                invite(self.world, guest, characters[0])

    def _open_world(self, dice: Dice, last_id: int) -> None:
        # With no reactions, the stories' listener would hear every swing and have nothing to do.
        make_world = start_world if self._has_reactions else World
        self.world = make_world(self._arena.catalog, dice, last_id)
        self.room = open_room(self.world, FLOOR)
        for item_id in self._arena.contents.furniture:
            make_item(self.world, item_id, self.room, _CAUSE)
        if self._add_listeners:
            self._add_listeners(self.world)

    def _entrant(self, fighter: CharacterBuild | CreatureSpec) -> Character | CreatureSpec:
        if isinstance(fighter, CharacterBuild):
            return build_character(self.world, self._arena, fighter)
        return fighter

    def fresh_sides(self) -> tuple[list[Actor], list[Actor]]:
        """Return the party and the foes, whole and in the room, as if no fight had come before."""
        self._reset()
        party, foes = self._actors(self._sides[0]), self._actors(self._sides[1])
        for actor in (*foes, *party):
            if actor.id not in self.world.actors:
                enter(self.world, actor, self.room, "teleport")
        return party, foes

    def _actors(self, side: list[Character | CreatureSpec]) -> list[Actor]:
        return [self._make_creature(one) if isinstance(one, CreatureSpec) else one for one in side]

    def _reset(self) -> None:
        world, room, characters = self.world, self.room, self._snapshots
        # The order of a room's occupants affects a fight, so all the characters stay or none does.
        may_stay = not self._has_reactions and len(room.characters) == len(characters)
        for actor in list(world.actors.values()):
            if may_stay and actor in characters:
                leave_fight(world, actor)
            else:
                leave(world, actor, "teleport")
        world.tick = FIRST_TICK
        for character in characters:
            self._restore(character)
        if self._has_reactions:
            # Reactions can change almost anything, and their fights are long enough to pay for it.
            self._open_world(world.dice, world.last_id)
            self.world.tick = FIRST_TICK
            schedule_plugin_timers(self.world)
            return
        if not may_stay:
            for character in characters:
                enter(world, character, room, "teleport")
        world.events.discard_pending()
        world.ledger.moved_items.clear()
        world.timers = Timers()
        for character in characters:
            schedule_meters(world, character)

    def _restore(self, character: Character) -> None:
        last_id = self.world.last_id
        restore_character(self.world, character, self._snapshots[character], _CAUSE)
        if self.world.last_id != last_id:  # The items that were made again have new ids.
            self._snapshots[character] = capture_character(self.world, character)
        character.intent, character.combat, character.readiness = None, CombatState(), Readiness()

    def _make_creature(self, spec: CreatureSpec) -> Creature:
        kind, spawn = _creature_to_fight(self._arena, spec)
        creature = make_creature(self.world, kind)
        if spawn:
            creature.spawner = Spawner(0, spawn, self.room, {creature.id: creature})
        return creature


def _has_reactions(arena: Arena) -> bool:
    contents = arena.contents
    owners = (contents.floor, *contents.creatures.values(), *contents.items.values())
    is_scripted = contents.zone_reactions or arena.base.registry.acts_in_fights
    return bool(is_scripted) or any(owner.reactions for owner in owners)


@lru_cache(maxsize=256)
def _creature_to_fight(arena: Arena, spec: CreatureSpec) -> tuple[CreatureType, Spawn | None]:
    """Return a type of creature that stays to be fought and leaves nothing, with its potions."""
    no_rewards = {"experience": 0, "coins": Span(0, 0), "loot": ()}
    definition = arena.catalog.creatures[spec.id].model_copy(update=no_rewards)
    kind = replace(
        creature_type(spec.id, definition, arena.base, arena.catalog.moves),
        wanders=False,
        leaves_corpse=False,
    )
    potions = tuple(item for item in spec.gear if arena.catalog.items[item].potion)
    if not potions:
        return kind, None
    return kind, Spawn.model_construct(room=FLOOR, gear=potions, respawn=FIRST_TICK)
