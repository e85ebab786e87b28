"""Starts, pauses and resumes reactions.

Reactions cannot loop. Only what players do and what happens to a creature itself can trigger one, a
running reaction is not started again, and `world.stories.reaction_budget` limits each tick's work.
"""

from collections.abc import Iterable
from functools import partial

from content.schema.reactions import Reaction, reactions_with_keys
from content.schema.values import TICKS_PER_SECOND
from world.model.entities import Character, Creature, Room
from world.model.story_state import NEVER, ReactionRun, ReactionState
from world.model.timers import Id
from world.model.world import World
from world.stories import reaction_budget
from world.stories.flags import set_mark
from world.stories.item_exchange import trade_obstacle
from world.stories.quest_items import replace_lost
from world.stories.reaction_matching import ReactionMatch, can_start
from world.stories.reaction_owners import ReactionOwner, key_of, source_of
from world.stories.steps import StepContext, can_affect, perform_step

IDLE_CHECK = 5 * TICKS_PER_SECOND

_IDLE_TALK = frozenset(("say", "echo", "tell", "wait"))
_EVENTS_THAT_RESET_SENDS = frozenset(("say", "talk", "ask", "give", "get", "verb", "every"))
"""The events that a `send` step cannot cause. Each resets a player's count of sends in a row."""


def start_reactions(world: World, found: Iterable[ReactionMatch], room: Room) -> None:
    """Queue the reactions, to start after every listener has been given the fact behind them."""
    for match in found:
        if match.player and match.event in _EVENTS_THAT_RESET_SENDS:
            match.player.room_visit.sends_in_a_row = 0
            if match.event != "every":
                match.player.room_visit.is_newly_revived = False
        world.events.afterwards(partial(_start, world, match, room))


def reaction_state_of(world: World, owner: ReactionOwner, room: Room) -> ReactionState:
    """Return the owner's reaction state, creating it if need be, and start its reset timer."""
    state = world.stories.reaction_states.get(key_of(owner))
    if state is None:
        generation = owner.summoned if isinstance(owner, Creature) else 0
        state = ReactionState(source_of(owner), room.key, generation=generation)
        world.stories.reaction_states[key_of(owner)] = state
    state.room, state.was_idle = room.key, False
    world.timers.start(world.tick + IDLE_CHECK, "reset", key_of(owner))
    return state


def _is_overloaded(world: World, match: ReactionMatch, room: Room) -> bool:
    """Return whether the room has too much work waiting to start this reaction.

    `every` reactions may fill only half of the queue, which leaves space for what players do.
    """
    if match.event == "give":  # The player has parted with the item already.
        return False
    if reaction_budget.room_backlog(world, room) > reaction_budget.LONGEST_BACKLOG:
        return True
    most = reaction_budget.MOST_WAITING_IN_A_ROOM // (2 if match.event == "every" else 1)
    if world.stories.runs_waiting[room.key] < most:
        return False
    return reaction_budget.ticks_until_free(world, room) > 0 or any(
        step.wait for step in match.reaction.do
    )


def _start(world: World, match: ReactionMatch, room: Room) -> None:
    owner, reaction, player = match.owner, match.reaction, match.player
    if player and not (world.is_present(player) and can_affect(room, player)):
        return
    if player and match.is_replacement:
        replace_lost(world, player, owner, quietly=match.event == "every")
        return
    if _is_overloaded(world, match, room) or not can_start(world, match):
        return
    if player and (obstacle := trade_obstacle(world, player, reaction.price, reaction.gifts)):
        if match.event != "every":
            world.emit(obstacle)
        return
    creature = owner if isinstance(owner, Creature) else None
    run = ReactionRun(match.key, player.id if player else 0, player.room.key if player else "")
    run.room, run.is_personal = room.key, match.is_personal
    is_idle_talk = _IDLE_TALK.issuperset(step.action for step in reaction.do)
    run.is_ambient = (
        match.event == "every" and is_idle_talk and not (creature and creature.combat.target)
    )
    if match.event == "reset":
        # A `reset` reaction gets a throwaway state, so that it leaves nothing to be reset again.
        reaction_budget.book_steps(world, room, len(reaction.do))
        _run_steps(
            world,
            StepContext(ReactionState(source_of(owner), room.key), run, room, creature, None),
            reaction,
        )
        return
    state = reaction_state_of(world, owner, room)
    _mark_used(world, match, state)
    run_id, delay = (
        world.next_id(),
        reaction_budget.book_steps(world, room, _steps_ahead(run, reaction)),
    )
    # A trade is never put off, so that no checkpoint falls between its halves.
    if delay and not (reaction.trades or match.event in ("give", "death")):
        run.is_booked = True
        _pause(world, key_of(owner), run_id, state, run, delay)
    else:
        _run_or_pause(
            world, key_of(owner), run_id, StepContext(state, run, room, creature, player), reaction
        )


def _mark_used(world: World, match: ReactionMatch, state: ReactionState) -> None:
    """Record that a reaction has started, for its `once` or its `cooldown`.

    A player's own `once` that trades nothing is recorded when it ends instead, so that logging out
    part of the way through does not use it up.
    """
    reaction, player = match.reaction, match.player
    if match.is_personal:
        if player and (reaction.cooldown or (reaction.is_once and reaction.trades)):
            set_mark(world, player, match.key, reaction.cooldown)
    elif reaction.cooldown:
        state.blocked_until[match.key] = world.tick + reaction.cooldown
    elif reaction.once or (reaction.once is None and match.event == "health"):
        state.blocked_until[match.key] = NEVER


def _steps_ahead(run: ReactionRun, reaction: Reaction) -> int:
    """Count the steps that the run will take up to and including its next `wait`."""
    left = reaction.do[run.step :]
    return next((count for count, step in enumerate(left, 1) if step.wait), len(left))


def _pause(
    world: World, owner_id: Id, run_id: int, state: ReactionState, run: ReactionRun, ticks: int
) -> None:
    state.runs[run_id] = run
    world.stories.runs_waiting[run.room] += 1
    world.after(ticks, "reaction", (owner_id, run_id))


def _unpause(world: World, state: ReactionState, run_id: int) -> ReactionRun:
    """Remove a run from those that are waiting, so that an exception in a later step ends it."""
    run = state.runs.pop(run_id)
    world.stories.runs_waiting[run.room] -= 1
    if world.stories.runs_waiting[run.room] <= 0:
        del world.stories.runs_waiting[run.room]
    return run


def _run_steps(world: World, context: StepContext, reaction: Reaction) -> int | None:
    """Run a reaction's steps up to its next `wait`. Return its ticks, or None at the end."""
    run = context.run
    for step in reaction.do[run.step :]:
        run.step += 1
        if step.wait:
            return step.wait
        perform_step(world, context, step)
    return None


def _run_or_pause(
    world: World, owner_id: Id, run_id: int, context: StepContext, reaction: Reaction
) -> None:
    run = context.run
    if ticks := _run_steps(world, context, reaction):
        _pause(world, owner_id, run_id, context.state, run, ticks)
    elif context.player and run.is_personal and reaction.is_once:
        set_mark(world, context.player, run.key, None)


def resume(world: World, owner_id: Id, run_id: int) -> None:
    """Continue a paused reaction, unless a builder has since removed it or its room."""
    state = world.stories.reaction_states[owner_id]
    run, (section, type_id) = _unpause(world, state, run_id), state.source
    world.timers.start(world.tick + IDLE_CHECK, "reset", owner_id)
    home = world.rooms.get(state.room)
    definition = getattr(world.catalog_in(home.instance if home else None), section).get(type_id)
    reaction = (
        dict(reactions_with_keys(state.source, definition.reactions, world.catalog.to_stored)).get(
            run.key
        )
        if definition
        else None
    )
    owner = world.actors.get(owner_id) if isinstance(owner_id, int) else None
    creature = owner if isinstance(owner, Creature) else None
    room = creature.room if creature else home
    if reaction is None or room is None:
        return
    delay = (
        0 if run.is_booked else reaction_budget.book_steps(world, room, _steps_ahead(run, reaction))
    )
    run.is_booked = delay > 0
    if delay:
        _pause(world, owner_id, run_id, state, run, delay)
    else:
        player = world.actors.get(run.player)
        context = StepContext(
            state, run, room, creature, player if isinstance(player, Character) else None
        )
        _run_or_pause(world, owner_id, run_id, context, reaction)


def cancel_runs(world: World, owner_id: Id) -> None:
    """Cancel all of the owner's paused reactions."""
    if state := world.stories.reaction_states.get(owner_id):
        for run_id in list(state.runs):
            world.timers.cancel("reaction", (owner_id, run_id))
            _unpause(world, state, run_id)
        world.timers.start(world.tick + IDLE_CHECK, "reset", owner_id)
