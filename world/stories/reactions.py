"""Setting reactions off and running them.

Nothing here can loop. Only players' deeds and a creature's own fortunes set a reaction off, one
that is running is not started again, and those past a tick's budget wait for the next.
"""

from collections.abc import Iterable
from functools import partial

from content.schema.reactions import Reaction
from content.schema.values import TICKS_PER_SECOND
from world.entities import Character, Creature, Room
from world.items.inventory import check_can_carry
from world.refusal import Refusal
from world.state import World
from world.stories.facts import TooLaden
from world.stories.flags import set_mark
from world.stories.matching import Match, is_free, keyed
from world.stories.owners import Owner, source_of
from world.stories.state import NEVER, Reactor, Run
from world.stories.steps import Cue, can_touch, perform
from world.timers import Id

RUNS_PER_TICK = 200
IDLE_CHECK = 5 * TICKS_PER_SECOND

_IDLE_TALK = frozenset(("say", "echo", "tell", "wait"))


def set_off(world: World, found: Iterable[Match], room: Room, sendings: int = 0) -> None:
    """Each starts once everyone has been told of what caused it."""
    for match in found:
        world.afterwards(partial(_start, world, match, room, sendings))


def too_heavy_a_gift(world: World, match: Match) -> str | None:
    """The name of something that it would give, and that the player could not carry."""
    for step in match.reaction.do:
        if step.give and match.player:
            kind = world.item_type(step.give)
            try:
                check_can_carry(world, match.player, kind)
            except Refusal:
                return kind.definition.name
    return None


def reactor_of(world: World, owner: Owner, room: Room) -> Reactor:
    reactor = world.reactors.get(owner.id)
    if reactor is None:
        generation = owner.summoned if isinstance(owner, Creature) else 0
        reactor = Reactor(source_of(owner), room.id, generation=generation)
        world.reactors[owner.id] = reactor
    reactor.room, reactor.was_idle = room.id, False
    world.timers.start(world.tick + IDLE_CHECK, "reset", owner.id)
    return reactor


def _start(world: World, match: Match, room: Room, sendings: int) -> None:
    owner, reaction, player = match.owner, match.reaction, match.player
    if player and not (world.is_present(player) and can_touch(room, player)):
        return
    if not is_free(world, match):
        return
    if player and (gift := too_heavy_a_gift(world, match)):
        world.emit(TooLaden(player, gift))
        return
    creature = owner if isinstance(owner, Creature) else None
    run = Run(match.key, player.id if player else 0, player.room.id if player else "")
    run.sendings, run.is_personal = sendings, match.is_personal
    is_idle_talk = _IDLE_TALK.issuperset(step.action for step in reaction.do)
    run.is_ambient = match.event == "every" and is_idle_talk and not (creature and creature.target)
    if match.event == "reset":
        # It leaves nothing to be reset in turn.
        _play(world, Cue(Reactor(source_of(owner), room.id), run, room, creature, None), reaction)
        return
    reactor = reactor_of(world, owner, room)
    _spend(world, match, reactor)
    run_id = world.next_id()
    reactor.runs[run_id] = run
    # A trade is never put off, so that no checkpoint falls between its halves.
    if reaction.trades or match.event in ("give", "death") or _take_from_budget(world):
        _play_on(world, owner.id, run_id, Cue(reactor, run, room, creature, player), reaction)
    else:
        world.after(1, "reaction", (owner.id, run_id))


def _spend(world: World, match: Match, reactor: Reactor) -> None:
    """A personal `once` that trades nothing is spent at its end, so that a logout cuts no tale."""
    reaction, player = match.reaction, match.player
    if match.is_personal:
        if player and (reaction.cooldown or (reaction.is_once and reaction.trades)):
            set_mark(world, player, match.key, reaction.cooldown)
    elif reaction.cooldown:
        reactor.spent[match.key] = world.tick + reaction.cooldown
    elif reaction.once or (reaction.once is None and match.event == "health"):
        reactor.spent[match.key] = NEVER


def _take_from_budget(world: World) -> bool:
    tick, used = world.reactions_run
    used = used + 1 if tick == world.tick else 1
    world.reactions_run = world.tick, used
    return used <= RUNS_PER_TICK


def _play(world: World, cue: Cue, reaction: Reaction) -> int | None:
    """Returns the ticks of the wait that it has come to, if any."""
    run = cue.run
    for step in reaction.do[run.step :]:
        run.step += 1
        if step.wait:
            return step.wait
        perform(world, cue, step)
    return None


def _play_on(world: World, owner_id: Id, run_id: int, cue: Cue, reaction: Reaction) -> None:
    run = cue.reactor.runs.pop(run_id)  # First, so that a fault in a step ends the run.
    if ticks := _play(world, cue, reaction):
        cue.reactor.runs[run_id] = run
        world.after(ticks, "reaction", (owner_id, run_id))
    elif cue.player and run.is_personal and reaction.is_once:
        set_mark(world, cue.player, run.key, None)


def resume(world: World, owner_id: Id, run_id: int) -> None:
    """After a wait. The run ends if a builder has taken its reaction or its room away."""
    reactor = world.reactors[owner_id]
    run, (section, type_id) = reactor.runs[run_id], reactor.source
    world.timers.start(world.tick + IDLE_CHECK, "reset", owner_id)
    definition = getattr(world.catalog, section).get(type_id)
    reaction = dict(keyed(type_id, definition.reactions)).get(run.key) if definition else None
    owner = world.actors.get(owner_id) if isinstance(owner_id, int) else None
    creature = owner if isinstance(owner, Creature) else None
    room = creature.room if creature else world.rooms.get(reactor.room)
    if reaction is None or room is None:
        del reactor.runs[run_id]
    elif _take_from_budget(world):
        player = world.actors.get(run.player)
        cue = Cue(reactor, run, room, creature, player if isinstance(player, Character) else None)
        _play_on(world, owner_id, run_id, cue, reaction)
    else:
        world.after(1, "reaction", (owner_id, run_id))


def cut_short(world: World, owner_id: Id) -> None:
    if reactor := world.reactors.get(owner_id):
        for run_id in reactor.runs:
            world.timers.cancel("reaction", (owner_id, run_id))
        reactor.runs.clear()
        world.timers.start(world.tick + IDLE_CHECK, "reset", owner_id)
