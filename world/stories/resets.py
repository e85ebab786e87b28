"""Resets an idle owner of reactions: ends its phase, cancels its waits and removes its summons."""

from world.model.entities import Creature
from world.model.story_state import ReactionState
from world.model.timers import Id
from world.model.world import World
from world.stories import budget
from world.stories.phases import set_phase
from world.stories.reaction_matching import matches
from world.stories.reaction_owners import Owner
from world.stories.reactions import IDLE_CHECK, cut_short, set_off
from world.stories.summons import dismiss_summons, living_summons


def _owner(world: World, owner_id: Id, reactor: ReactionState) -> Owner | None:
    """Return the room, creature or item with this id, or None if it has died or been taken."""
    room = world.rooms.get(reactor.room)
    if isinstance(owner_id, str):
        return room
    actor = world.actors.get(owner_id)
    return actor if isinstance(actor, Creature) else room.items.get(owner_id) if room else None


def check_idle(world: World, owner_id: Id) -> None:
    """Reset the owner if it is idle at two checks in a row, or else schedule another check.

    A creature that has fought is idle once the fight is over, and anything else once the players
    have left. Two checks are needed so that stepping out and in again resets nothing.
    """
    reactor = world.stories.reactors[owner_id]
    owner = _owner(world, owner_id, reactor)
    fighters = living_summons(world, reactor)
    if isinstance(owner, Creature):
        reactor.room = owner.room.id
        fighters.append(owner)
    is_idle = not any(fighter.combat.target for fighter in fighters)
    if not (reactor.has_fought and isinstance(owner, Creature)):
        if reactor.runs:
            return  # The end of the wait starts this timer again.
        is_idle &= not (reactor.room in world.rooms and world.rooms[reactor.room].characters)
    room = world.rooms.get(reactor.room)
    if is_idle and reactor.was_idle and not (room and budget.room_backlog(world, room)):
        reset(world, owner_id)
    else:
        reactor.was_idle = is_idle
        world.after(IDLE_CHECK, "reset", owner_id)


def reset(world: World, owner_id: Id) -> None:
    """Return the owner to how it began, and start its `reset` reactions."""
    cut_short(world, owner_id)
    world.timers.cancel("reset", owner_id)
    reactor = world.stories.reactors.pop(owner_id)
    dismiss_summons(world, reactor)
    owner, room = _owner(world, owner_id, reactor), world.rooms.get(reactor.room)
    if isinstance(owner, Creature) and owner.phase:
        set_phase(world, owner, "")
    if owner and room:
        budget.book_steps(world, room, 1)
        set_off(world, matches(world, [owner], room, "reset", [None]), room)
