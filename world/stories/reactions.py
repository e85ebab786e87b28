"""Setting reactions off and running them.

Nothing here can loop. Only players' deeds and a creature's own fortunes set a reaction off, one
that is running is not started again, and those past a tick's budget wait for the next.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from content.schema.reactions import Reaction
from content.schema.values import TICKS_PER_SECOND
from content.triggers import DEEDS, Event, Trigger
from world.abilities import obstacle
from world.entities import Character, Creature, Room
from world.items.inventory import check_can_carry
from world.refusal import Refusal
from world.state import World
from world.stories.facts import TooLaden
from world.stories.flags import is_marked, set_mark
from world.stories.owners import Owner, definition_of, source_of
from world.stories.requirements import all_hold
from world.stories.state import NEVER, Reactor, Run, Source
from world.stories.steps import Cue, can_touch, perform
from world.stories.trades import carries_all
from world.timers import Subject

RUNS_PER_TICK = 200
MOST_SET_OFF_AT_ONCE = 10
MOST_RUNS_OF_AN_OWNER = 20
IDLE_CHECK = 5 * TICKS_PER_SECOND

_IDLE_TALK = frozenset(("say", "echo", "tell", "wait"))


class Match(NamedTuple):
    owner: Owner
    reaction: Reaction
    key: str
    event: Event
    player: Character | None

    @property
    def is_personal(self) -> bool:
        """Its `once` and its `cooldown` are kept for each player, and outlast a reset."""
        return self.event in DEEDS or self.reaction.gives


def _keyed(type_id: str, reactions: Sequence[Reaction]) -> Iterator[tuple[str, Reaction]]:
    """A key survives changes to the steps and to the order, so an edit pays no one again."""
    seen: Counter[str] = Counter()
    for reaction in reactions:
        seen[reaction.signature] += 1
        yield f"{type_id} {reaction.signature} {seen[reaction.signature]}", reaction


def matches(
    world: World,
    owners: Iterable[Owner],
    room: Room,
    event: Event,
    players: Sequence[Character | None],
    fits: Callable[[Trigger], bool] = bool,
) -> list[Match]:
    """The reactions that would run, each for the first of the players of whom it holds.

    All are judged before any runs, so a pair can turn a flag on and off. Of several creatures or
    items of one type, only the first answers a player.
    """
    found: list[Match] = []
    answered: set[Source] = set()
    for owner in owners:
        source, reactions = source_of(owner), definition_of(owner).reactions
        creature = owner if isinstance(owner, Creature) else None
        is_wanted = [
            any(trigger.event == event and fits(trigger) for trigger in reaction.when)
            for reaction in reactions
        ]
        if not any(is_wanted) or source in answered:
            continue
        if event in DEEDS:
            if creature and obstacle(creature, "acting"):
                continue
            answered.add(source)
        for (key, reaction), wanted in zip(_keyed(source[1], reactions), is_wanted, strict=True):
            for player in players if wanted else ():
                match = Match(owner, reaction, key, event, player)
                if _is_free(world, match) and all_hold(
                    world, reaction.conditions, room, player, creature
                ):
                    found.append(match)
                    break
    return found[:MOST_SET_OFF_AT_ONCE]


def _is_free(world: World, match: Match) -> bool:
    """It is not spent or running, and the player has what it takes."""
    player, reactor = match.player, world.reactors.get(match.owner.id)
    if match.reaction.trades and not (player and carries_all(player, match.reaction.price)):
        return False
    if player and match.is_personal and is_marked(world, player, match.key):
        return False
    if reactor is None:
        return True
    if not match.is_personal and reactor.spent.get(match.key, 0) > world.tick:
        return False
    return len(reactor.runs) < MOST_RUNS_OF_AN_OWNER and not any(
        run.key == match.key and (not match.is_personal or (player and run.player == player.id))
        for run in reactor.runs.values()
    )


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
    if not _is_free(world, match):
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
        world.after(1, "reaction", owner.id, run_id)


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


def _play_on(world: World, owner_id: Subject, run_id: int, cue: Cue, reaction: Reaction) -> None:
    run = cue.reactor.runs.pop(run_id)  # First, so that a fault in a step ends the run.
    if ticks := _play(world, cue, reaction):
        cue.reactor.runs[run_id] = run
        world.after(ticks, "reaction", owner_id, run_id)
    elif cue.player and run.is_personal and reaction.is_once:
        set_mark(world, cue.player, run.key, None)


def resume(world: World, owner_id: Subject, run_id: int) -> None:
    """After a wait. The run ends if a builder has taken its reaction or its room away."""
    reactor = world.reactors[owner_id]
    run, (section, type_id) = reactor.runs[run_id], reactor.source
    world.timers.start(world.tick + IDLE_CHECK, "reset", owner_id)
    definition = getattr(world.catalog, section).get(type_id)
    reaction = dict(_keyed(type_id, definition.reactions)).get(run.key) if definition else None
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
        world.after(1, "reaction", owner_id, run_id)


def cut_short(world: World, owner_id: Subject) -> None:
    if reactor := world.reactors.get(owner_id):
        for run_id in reactor.runs:
            world.timers.cancel("reaction", owner_id, run_id)
        reactor.runs.clear()
        world.timers.start(world.tick + IDLE_CHECK, "reset", owner_id)
