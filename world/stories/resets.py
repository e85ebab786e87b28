"""Resets an idle owner of reactions: ends its phase, cancels its waits and removes its summons."""

from world.model.entities import Creature
from world.model.story_state import ReactionState
from world.model.timers import Id
from world.model.world import World
from world.stories import reaction_budget
from world.stories.phases import set_phase
from world.stories.reaction_matching import matching_reactions
from world.stories.reaction_owners import ReactionOwner
from world.stories.reactions import IDLE_CHECK, cancel_runs, start_reactions
from world.stories.summons import living_summons, remove_summons


def _owner(world: World, owner_id: Id, state: ReactionState) -> ReactionOwner | None:
    """Return the owner of reactions with this id, or None if it has died or been taken."""
    room = world.rooms.get(state.room)
    if isinstance(owner_id, str):
        return room.zone_owner if room and state.source[0] == "zones" else room
    actor = world.actors.get(owner_id)
    if isinstance(actor, Creature):
        return actor
    return room.items.get(owner_id) if room else None


def check_idle(world: World, owner_id: Id) -> None:
    """Reset the owner if it is idle at two checks in a row, or else schedule another check.

    A creature that has fought is idle once the fight is over, and anything else once the players
    have left. Two checks are needed so that stepping out and in again resets nothing.
    """
    state = world.stories.reaction_states[owner_id]
    owner = _owner(world, owner_id, state)
    fighters = living_summons(world, state)
    if isinstance(owner, Creature):
        state.room = owner.room.key
        fighters.append(owner)
    is_idle = not any(fighter.combat.target for fighter in fighters)
    if not (state.has_fought and isinstance(owner, Creature)):
        if state.runs:
            return  # The end of the wait starts this timer again.
        is_idle &= not (state.room in world.rooms and world.rooms[state.room].characters)
    room = world.rooms.get(state.room)
    if is_idle and state.was_idle and not (room and reaction_budget.room_backlog(world, room)):
        reset(world, owner_id)
    else:
        state.was_idle = is_idle
        world.after(IDLE_CHECK, "reset", owner_id)


def reset(world: World, owner_id: Id) -> None:
    """Return the owner to how it began, and start its `reset` reactions."""
    cancel_runs(world, owner_id)
    world.timers.cancel("reset", owner_id)
    state = world.stories.reaction_states.pop(owner_id)
    remove_summons(world, state)
    owner, room = _owner(world, owner_id, state), world.rooms.get(state.room)
    if isinstance(owner, Creature) and owner.phase:
        set_phase(world, owner, "")
    if owner and room:
        reaction_budget.book_steps(world, room, 1)
        start_reactions(world, matching_reactions(world, [owner], room, "reset", [None]), room)
