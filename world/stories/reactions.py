"""Setting reactions off and running them.

Nothing here can loop. Only players' deeds and a creature's own fortunes set a reaction off, one
that is running is not started again, and `world.stories.budget` limits the work of each tick.
"""

from collections.abc import Iterable
from functools import partial

from content.schema.reactions import Reaction, reactions_with_keys
from content.schema.values import TICKS_PER_SECOND
from world.model.entities import Character, Creature, Room
from world.model.story_state import NEVER, ReactionRun, ReactionState
from world.model.timers import Id
from world.model.world import World
from world.stories import budget
from world.stories.flags import set_mark
from world.stories.item_exchange import hindrance_to
from world.stories.quest_items import replace_lost
from world.stories.reaction_matching import Match, is_free
from world.stories.reaction_owners import Owner, source_of
from world.stories.steps import StepContext, can_touch, perform

IDLE_CHECK = 5 * TICKS_PER_SECOND

_IDLE_TALK = frozenset(("say", "echo", "tell", "wait"))
_FRESH_CAUSES = frozenset(("say", "talk", "ask", "give", "get", "verb", "every"))
"""The events that no `send` can bring about, and that therefore begin a new row of sends."""


def set_off(world: World, found: Iterable[Match], room: Room) -> None:
    """Start each reaction once everyone has been told of what caused it."""
    for match in found:
        if match.player and match.event in _FRESH_CAUSES:
            match.player.sends_in_a_row = 0
        world.afterwards(partial(_start, world, match, room))


def reactor_of(world: World, owner: Owner, room: Room) -> ReactionState:
    reactor = world.reactors.get(owner.id)
    if reactor is None:
        generation = owner.summoned if isinstance(owner, Creature) else 0
        reactor = ReactionState(source_of(owner), room.id, generation=generation)
        world.reactors[owner.id] = reactor
    reactor.room, reactor.was_idle = room.id, False
    world.timers.start(world.tick + IDLE_CHECK, "reset", owner.id)
    return reactor


def _is_overloaded(world: World, match: Match, room: Room) -> bool:
    """Whether the room has no space for the reaction. `every` leaves half for players' deeds."""
    if match.event == "give":  # The player has parted with the item already.
        return False
    if budget.room_backlog(world, room) > budget.LONGEST_BACKLOG:
        return True
    most = budget.MOST_WAITING_IN_A_ROOM // (2 if match.event == "every" else 1)
    if world.runs_waiting[room.id] < most:
        return False
    return budget.ticks_until_free(world, room) > 0 or any(step.wait for step in match.reaction.do)


def _start(world: World, match: Match, room: Room) -> None:
    owner, reaction, player = match.owner, match.reaction, match.player
    if player and not (world.is_present(player) and can_touch(room, player)):
        return
    if player and match.is_replacement:
        replace_lost(world, player, owner, quietly=match.event == "every")
        return
    if _is_overloaded(world, match, room) or not is_free(world, match):
        return
    if player and (hindrance := hindrance_to(world, player, reaction.price, reaction.gifts)):
        if match.event != "every":
            world.emit(hindrance)
        return
    creature = owner if isinstance(owner, Creature) else None
    run = ReactionRun(match.key, player.id if player else 0, player.room.id if player else "")
    run.room, run.is_personal = room.id, match.is_personal
    is_idle_talk = _IDLE_TALK.issuperset(step.action for step in reaction.do)
    run.is_ambient = match.event == "every" and is_idle_talk and not (creature and creature.target)
    if match.event == "reset":
        # It leaves nothing to be reset in turn.
        budget.book(world, room, len(reaction.do))
        _play(
            world,
            StepContext(ReactionState(source_of(owner), room.id), run, room, creature, None),
            reaction,
        )
        return
    reactor = reactor_of(world, owner, room)
    _spend(world, match, reactor)
    run_id, delay = world.next_id(), budget.book(world, room, _steps_ahead(run, reaction))
    # A trade is never put off, so that no checkpoint falls between its halves.
    if delay and not (reaction.trades or match.event in ("give", "death")):
        run.is_booked = True
        _pause(world, owner.id, run_id, reactor, run, delay)
    else:
        _play_on(
            world, owner.id, run_id, StepContext(reactor, run, room, creature, player), reaction
        )


def _spend(world: World, match: Match, reactor: ReactionState) -> None:
    """A personal `once` that trades nothing is spent at its end, so that a logout cuts no tale."""
    reaction, player = match.reaction, match.player
    if match.is_personal:
        if player and (reaction.cooldown or (reaction.is_once and reaction.trades)):
            set_mark(world, player, match.key, reaction.cooldown)
    elif reaction.cooldown:
        reactor.spent[match.key] = world.tick + reaction.cooldown
    elif reaction.once or (reaction.once is None and match.event == "health"):
        reactor.spent[match.key] = NEVER


def _steps_ahead(run: ReactionRun, reaction: Reaction) -> int:
    """How many steps it will play before it next pauses, counting the `wait`."""
    left = reaction.do[run.step :]
    return next((count for count, step in enumerate(left, 1) if step.wait), len(left))


def _pause(
    world: World, owner_id: Id, run_id: int, reactor: ReactionState, run: ReactionRun, ticks: int
) -> None:
    reactor.runs[run_id] = run
    world.runs_waiting[run.room] += 1
    world.after(ticks, "reaction", (owner_id, run_id))


def _unpause(world: World, reactor: ReactionState, run_id: int) -> ReactionRun:
    """Take a run off the lists of those that wait, so that a fault in a later step ends it."""
    run = reactor.runs.pop(run_id)
    world.runs_waiting[run.room] -= 1
    if world.runs_waiting[run.room] <= 0:
        del world.runs_waiting[run.room]
    return run


def _play(world: World, cue: StepContext, reaction: Reaction) -> int | None:
    """Returns the ticks of the wait that it has come to, if any."""
    run = cue.run
    for step in reaction.do[run.step :]:
        run.step += 1
        if step.wait:
            return step.wait
        perform(world, cue, step)
    return None


def _play_on(world: World, owner_id: Id, run_id: int, cue: StepContext, reaction: Reaction) -> None:
    run = cue.run
    if ticks := _play(world, cue, reaction):
        _pause(world, owner_id, run_id, cue.reactor, run, ticks)
    elif cue.player and run.is_personal and reaction.is_once:
        set_mark(world, cue.player, run.key, None)


def resume(world: World, owner_id: Id, run_id: int) -> None:
    """After a wait. The run ends if a builder has taken its reaction or its room away."""
    reactor = world.reactors[owner_id]
    run, (section, type_id) = _unpause(world, reactor, run_id), reactor.source
    world.timers.start(world.tick + IDLE_CHECK, "reset", owner_id)
    definition = getattr(world.catalog, section).get(type_id)
    reaction = (
        dict(reactions_with_keys(type_id, definition.reactions)).get(run.key)
        if definition
        else None
    )
    owner = world.actors.get(owner_id) if isinstance(owner_id, int) else None
    creature = owner if isinstance(owner, Creature) else None
    room = creature.room if creature else world.rooms.get(reactor.room)
    if reaction is None or room is None:
        return
    delay = 0 if run.is_booked else budget.book(world, room, _steps_ahead(run, reaction))
    run.is_booked = delay > 0
    if delay:
        _pause(world, owner_id, run_id, reactor, run, delay)
    else:
        player = world.actors.get(run.player)
        cue = StepContext(
            reactor, run, room, creature, player if isinstance(player, Character) else None
        )
        _play_on(world, owner_id, run_id, cue, reaction)


def cut_short(world: World, owner_id: Id) -> None:
    if reactor := world.reactors.get(owner_id):
        for run_id in list(reactor.runs):
            world.timers.cancel("reaction", (owner_id, run_id))
            _unpause(world, reactor, run_id)
        world.timers.start(world.tick + IDLE_CHECK, "reset", owner_id)
