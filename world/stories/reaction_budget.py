"""Limits the work that reactions do in one tick, in each room and in the whole world.

Work is counted in steps and booked in order, as in a queue: once a tick's share is taken, the next
booking falls on a later tick. So a delayed reaction is woken once, and none can jump the queue.
"""

from content.schema.values import TICKS_PER_SECOND
from world.model.entities import Room
from world.model.world import World

ROOM_STEPS_PER_TICK = 200
WORLD_STEPS_PER_TICK = 1000
LONGEST_BACKLOG = TICKS_PER_SECOND
"""A room whose booked work reaches more ticks ahead than this starts no new reaction."""
MOST_WAITING_IN_A_ROOM = 100
"""The most reactions of one room that may be paused, by a `wait` or by the budget."""
CREATURES_PER_EXTRA_STEP = 100

_OPEN_ZONES, _DRAFTS = "", "drafts"
"""The keys of the two budgets that rooms share. No room's id can be either."""


def _shared_key(room: Room) -> str:
    """Return which shared budget a room draws on. Drafts have their own, to delay no player."""
    return _DRAFTS if room.is_draft else _OPEN_ZONES


def cost_in(room: Room, steps: int) -> int:
    """Return the cost of some steps in this room. It is higher where there are many creatures.

    Many steps and conditions look at every creature in the room.
    """
    creatures = len(room.occupants) - len(room.characters)
    return steps * (1 + creatures // CREATURES_PER_EXTRA_STEP)


def _backlog(world: World, key: str, steps_per_tick: int) -> int:
    return max(0, world.stories.steps_booked.get(key, 0) // steps_per_tick - world.tick)


def room_backlog(world: World, room: Room) -> int:
    """Return the ticks until the room's own budget has space for more steps."""
    return _backlog(world, room.key, ROOM_STEPS_PER_TICK)


def ticks_until_free(world: World, room: Room) -> int:
    """Return the ticks until both the room's and the world's budgets have space."""
    return max(room_backlog(world, room), _backlog(world, _shared_key(room), WORLD_STEPS_PER_TICK))


def book_steps(world: World, room: Room, steps: int) -> int:
    """Charge steps to the room's and the world's budgets. Return the ticks until they may run."""
    delay, cost, booked = (
        ticks_until_free(world, room),
        cost_in(room, steps),
        world.stories.steps_booked,
    )
    for key, per_tick in (room.key, ROOM_STEPS_PER_TICK), (_shared_key(room), WORLD_STEPS_PER_TICK):
        booked[key] = max(booked.get(key, 0), world.tick * per_tick) + cost
    return delay
