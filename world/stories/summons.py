"""Summoned creatures. Their number is limited, they give no reward, and a reset removes them."""

from contextlib import suppress

from content.schema.reactions import MOST_SUMMONS, Summon
from world.fight_state.engagement import check_may_attack, engage
from world.model.entities import Actor, Creature, Room
from world.model.refusal import Refusal
from world.model.story_state import ReactionState
from world.model.world import World
from world.places.presence import enter, remove_creature
from world.places.spawns import make_creature

MOST_IN_A_ROOM = 2 * MOST_SUMMONS
LAST_GENERATION = 2
"""A summoned creature may summon, but those that it calls may not."""


def living_summons(world: World, state: ReactionState) -> list[Creature]:
    living = map(world.actors.get, state.summons)
    return [creature for creature in living if isinstance(creature, Creature)]


def summon(world: World, state: ReactionState, room: Room, call: Summon, foe: Actor | None) -> None:
    """Create the creatures of a `summon` step, up to the limits, and set them on the foe."""
    if state.generation >= LAST_GENERATION or call.creature not in world.catalog.creatures:
        return
    state.summons = [creature.id for creature in living_summons(world, state)]
    in_room = sum(isinstance(one, Creature) and one.summoned > 0 for one in room.occupants.values())
    for _ in range(min(call.count, MOST_SUMMONS - len(state.summons), MOST_IN_A_ROOM - in_room)):
        creature = make_creature(world, world.creature_type(call.creature))
        creature.summoned = state.generation + 1
        state.summons.append(creature.id)
        enter(world, creature, room, "spawning")
        if foe and not creature.type.protected:
            with suppress(Refusal):
                check_may_attack(creature, foe)
                engage(world, creature, foe)


def remove_summons(world: World, state: ReactionState) -> None:
    for creature in living_summons(world, state):
        remove_creature(world, creature, "spawning")
    state.summons.clear()
