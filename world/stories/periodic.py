"""Runs `every` reactions and shows ambient lines. Both happen only in rooms with players."""

from collections.abc import Iterable
from functools import partial

from content.schema.values import TICKS_PER_SECOND
from world.model.entities import Actor, Character, Creature, Room, ZoneInRoom
from world.model.facts.stories import DetailShown
from world.model.world import World
from world.stories import reaction_budget
from world.stories.reaction_matching import ReactionMatch, matching_reactions
from world.stories.reaction_owners import ReactionOwner, definition_of, owners_in
from world.stories.reactions import start_reactions

AMBIENT_TICKS = 75 * TICKS_PER_SECOND
MOST_PLAYERS_TRIED = 8
CHECKS_PER_STEP = 5
"""How many triggers or players can be checked for the cost of one step of the budget."""
ROTATION = 0.618034
"""The share of a room's reaction owners by which the first to be served moves on each period.

The golden ratio spreads the turns evenly, however many owners there are.
"""


def _periods(owners: Iterable[ReactionOwner]) -> dict[int, None]:
    """Return the periods that run on the room's timers. A zone's run on each player's instead."""
    in_room = (owner for owner in owners if not isinstance(owner, ZoneInRoom))
    definitions = {id(definition): definition for definition in map(definition_of, in_room)}
    return {period: None for definition in definitions.values() for period in definition.periods}


def start_periodic(world: World, room: Room, owners: Iterable[ReactionOwner]) -> None:
    """Start one timer in the room for each period that these owners' `every` reactions use."""
    if not room.characters:
        return
    for period in _periods(owners):
        world.timers.start(world.tick + period, "every", (room.key, period))


def start_zone_periodic(world: World, player: Character) -> None:
    """Start the player's timers for the zone's `every` reactions, which follow them about."""
    if zone := player.room.zone_owner:
        for period in zone.definition.periods:
            world.timers.start(world.tick + period, "zone every", (player.id, period))


def run_zone_periodic(world: World, player_id: int, period: int) -> None:
    """Start the zone's `every` reactions of this period for one player, if they are still in it."""
    player = world.actors.get(player_id)
    if not isinstance(player, Character):
        return
    room, zone = player.room, player.room.zone_owner
    if zone is None or period not in zone.definition.periods:
        return
    delay = reaction_budget.ticks_until_free(world, room)
    world.after(delay or period, "zone every", (player_id, period))
    if not delay:
        found = matching_reactions(
            world, [zone], room, "every", [player], lambda when: when.number == period
        )
        start_reactions(world, found, room)
        world.events.afterwards(partial(_book_checks, world, room, _check_cost(zone, 1)))


def _check_cost(owner: ReactionOwner, players: int) -> int:
    checks = sum(len(reaction.when) + players for reaction in definition_of(owner).reactions)
    return 1 + checks // CHECKS_PER_STEP


def restart_periodic(world: World, creature: Creature) -> None:
    """Restart the timers of a creature's `every` reactions, to count from its fight's start."""
    for period in _periods([creature]):
        world.after(period, "every", (creature.room.key, period))


def run_periodic(world: World, room_key: str, period: int) -> None:
    """Start the room's `every` reactions of this period, up to one tick's share of the budget."""
    room = world.rooms.get(room_key)
    if room is None or not room.characters:
        return
    if delay := reaction_budget.ticks_until_free(world, room):
        world.after(delay, "every", (room_key, period))
        return
    owners = [
        owner
        for owner in owners_in(room)
        if period in definition_of(owner).periods and owner is not room.zone_owner
    ]
    if not owners:
        return
    world.after(period, "every", (room_key, period))
    everyone = list(room.characters.values())
    # Players take turns to be a reaction's `{target}`.
    first = world.tick // period % len(everyone)
    players = (everyone[first:] + everyone[:first])[:MOST_PLAYERS_TRIED]
    check_cost = step_cost = 0
    served: dict[ReactionOwner, list[ReactionMatch]] = {}
    lead = int(world.tick // period * ROTATION % 1 * len(owners))
    for owner in _fighters_first(owners[lead:] + owners[:lead]):
        foe = owner.combat.target if isinstance(owner, Creature) else None
        tried = [foe] if isinstance(foe, Character) else players
        found = matching_reactions(
            world, [owner], room, "every", tried, lambda when: when.number == period
        )
        served[owner] = found
        check_cost += _check_cost(owner, len(tried))
        step_cost += sum(len(match.reaction.do) for match in found)
        if (
            reaction_budget.cost_in(room, check_cost + step_cost)
            >= reaction_budget.ROOM_STEPS_PER_TICK
        ):
            break
    for owner in _fighters_first([owner for owner in owners if owner in served]):
        start_reactions(world, served[owner], room)
    # The cost of the checks is booked after the reactions start, so that they do not wait behind
    # it.
    world.events.afterwards(partial(_book_checks, world, room, check_cost))


def _book_checks(world: World, room: Room, steps: int) -> None:
    reaction_budget.book_steps(world, room, steps)


def _fighters_first(owners: list[ReactionOwner]) -> list[ReactionOwner]:
    return sorted(
        owners, key=lambda owner: not (isinstance(owner, Creature) and owner.combat.target)
    )


def _ambient_lines(world: World, room: Room) -> tuple[str, ...]:
    lines = room.definition.ambient
    return world.catalog.zones[room.zone].ambient if lines is None else lines


def schedule_ambience(world: World, player: Character) -> None:
    """Start showing the room's ambient lines to a player who has arrived, each line once."""
    player.room_visit.ambient_left = len(_ambient_lines(world, player.room))
    if player.room_visit.ambient_left:
        world.timers.start(world.tick + AMBIENT_TICKS, "ambient", player.id)


def show_ambient_line(world: World, player: Actor) -> None:
    """Show the player the next ambient line, unless they are fighting, and schedule another."""
    lines = _ambient_lines(world, player.room)
    if not (isinstance(player, Character) and lines and player.room_visit.ambient_left):
        return
    if player.combat.target is None:
        player.room_visit.ambient_left -= 1
        line = lines[world.tick // AMBIENT_TICKS % len(lines)]
        world.emit(DetailShown(player, line, is_ambient=True))
    world.after(AMBIENT_TICKS, "ambient", player.id)
